counted-itself:
  title: Point counted itself
  says: counts the point's own distance of 0 among the others
  weight: detail
  frequent: true
nearest-neighbour:
  title: Nearest single point
  says: measures to the nearest single point, not the mean over the nearest cluster
  weight: method
  frequent: true
not-nearest-cluster:
  title: Not the nearest cluster
  says: is the mean distance to a cluster that is not the nearest
  weight: method
all-other-points:
  title: All other clusters pooled
  says: averages over every other cluster, not just the nearest
  weight: method
swapped-a-and-b:
  title: a and b swapped
  says: takes a − b, but the silhouette has b − a
  weight: detail
  frequent: true
divided-by-smaller:
  title: Divided by the smaller
  says: divides by the smaller of a and b, not the larger
  weight: detail
not-scaled:
  title: Not divided
  says: is b − a before dividing by the larger of the two
  weight: method
  absurd: true
mean-of-clusters:
  title: Clusters averaged
  says: averages the clusters' means, but each point should count once
  weight: detail
