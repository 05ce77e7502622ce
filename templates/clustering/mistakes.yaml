manhattan:
  title: Manhattan distance
  says: adds the differences without squaring them
  weight: detail
  quotes: terms
  frequent: true
signed-differences:
  title: Signs kept
  says: keeps the signs of the differences, but a distance uses their sizes
  weight: detail
squared-the-sum:
  title: Sum squared
  says: adds the differences first and squares after, but each must be squared before adding
  weight: method
added-coordinates:
  title: Coordinates added
  says: adds the coordinates where they should be subtracted
  weight: method
other-centroid:
  title: Wrong centroid
  says: is the distance to a different centroid
  weight: method
swapped-coordinates:
  title: Coordinates swapped
  says: has the two coordinates the wrong way round
  weight: detail
stale-centroids:
  title: Old centroid used
  says: uses a centroid from before the latest update
  weight: method
  frequent: true
farthest-centroid:
  title: Farthest centroid
  says: goes with the largest distance, but a point joins the nearest centroid
  weight: method
tie-rule:
  title: Tie settled the other way
  says: is one side of a tie, but the rule on the sheet settles it another way
  weight: detail
sum-not-mean:
  title: Sum not divided
  says: adds the values but does not divide by how many there are
  weight: method
  absurd: true
  frequent: true
divided-by-n:
  title: Divided by all the points
  says: divides by the number of points in the whole data, not by the cluster's size
  weight: method
  absurd: true
  frequent: true
divided-by-k:
  title: Divided by K
  says: divides by the number of clusters, not by the cluster's size
  weight: method
  absurd: true
divided-by-count:
  title: Divided by the count
  says: divides by the number of members, not by their total weight
  weight: detail
old-centroid-in-mean:
  title: Old centroid averaged in
  says: counts the old centroid as if it were a member
  weight: detail
median-not-mean:
  title: Median for mean
  says: takes the middle value, but this problem uses the mean
  weight: method
mean-not-median:
  title: Mean for median
  says: takes the mean, but this problem uses the median
  weight: method
  frequent: true
mean-not-medoid:
  title: Mean for medoid
  says: takes the mean, but a medoid is one of the members
  weight: method
  frequent: true
ignored-weights:
  title: Weights left out
  says: leaves out the weights
  weight: method
  frequent: true
empty-to-zero:
  title: Empty cluster set to zero
  says: sends an empty cluster to zero, which is not the rule on the sheet
  weight: detail
unsquared-wcss:
  title: Distances not squared
  says: adds the distances themselves, but WCSS adds their squares
  weight: detail
  frequent: true
mean-wcss:
  title: WCSS averaged
  says: averages the squared distances, but WCSS is their sum
  weight: detail
root-of-wcss:
  title: Root of WCSS
  says: takes a square root at the end, but WCSS has none
  weight: detail
one-cluster-only:
  title: One cluster only
  says: is the share of just one cluster
  weight: method
new-point-not-scaled:
  title: New point not scaled
  says: is nearest to the new point as it is given, but it must first be scaled as the data was
  weight: method
  frequent: true
