left-itself-out:
  title: Point not counting itself
  says: leaves the point out of its own neighbourhood, but a point counts itself
  weight: detail
  frequent: true
exactly-eps-left-out:
  title: Distance of exactly ε left out
  says: leaves out a point at exactly ε, which is within the neighbourhood
  weight: detail
  frequent: true
squared-against-eps:
  title: Squared distance set against ε
  says: compares squared distances with ε, and not the distances themselves
  weight: detail
border-as-noise:
  title: Border point called noise
  says: overlooks the core point in its neighbourhood
  weight: method
  frequent: true
near-any-point:
  title: Near a point that is not core
  says: takes any neighbour to be enough, but a border point needs a core point near it
  weight: method
core-points-only:
  title: Border points left out
  says: has the core points alone, but their border points belong to the cluster too
  weight: method
  frequent: true
joined-by-a-border:
  title: Clusters joined by a border point
  says: goes on through a border point, but only core points carry a cluster further
  weight: method
