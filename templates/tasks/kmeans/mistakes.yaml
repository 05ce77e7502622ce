not-nearest-centre:
  title: Not the nearest pick
  says: measures to an earlier pick that is not the nearest one
stopped-early:
  title: Stopped early
  says: comes from an earlier iteration
  frequent: true
unsquared-probability:
  title: Distance not squared
  says: shares the probability by distance, but k-means++ uses its square
  frequent: true
squared-twice:
  title: Squared twice
  says: squares a distance that is already squared
not-normalised:
  title: Not divided by the total
  says: is the point's share before dividing by the total
likeliest-point:
  title: Likeliest point
  says: is the likeliest point, but the random number decides the pick
nearest-point:
  title: Nearest point
  says: is the nearest point, but the rule picks the farthest
last-iteration-left-out:
  title: Last iteration not counted
  says: leaves out the last iteration, which shows that no point changes cluster
  frequent: true
