not-nearest-centre:
  title: Not the nearest pick
  says: measures to an earlier pick that is not the nearest one
  weight: method
stopped-early:
  title: Stopped early
  says: comes from an earlier iteration
  weight: method
  frequent: true
unsquared-probability:
  title: Distance not squared
  says: shares the probability by distance, but k-means++ uses its square
  weight: detail
  frequent: true
squared-twice:
  title: Squared twice
  says: squares a distance that is already squared
  weight: detail
not-normalised:
  title: Not divided by the total
  says: is the point's share before dividing by the total
  weight: method
  absurd: true
likeliest-point:
  title: Likeliest point
  says: is the likeliest point, but the random number decides the pick
  weight: method
  frequent: true
nearest-point:
  title: Nearest point
  says: is the nearest point, but the rule picks the farthest
  weight: method
last-iteration-left-out:
  title: Last iteration not counted
  says: leaves out the last iteration, which shows that no point changes cluster
  weight: detail
  frequent: true
