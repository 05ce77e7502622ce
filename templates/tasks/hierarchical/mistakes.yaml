single-linkage:
  title: Single linkage used
  says: goes by the two nearest points of the clusters, which is single linkage
  weight: method
  frequent: true
complete-linkage:
  title: Complete linkage used
  says: goes by the two farthest points of the clusters, which is complete linkage
  weight: method
  frequent: true
average-linkage:
  title: Average linkage used
  says: goes by the mean over all pairs of points, which is average linkage
  weight: method
centroid-linkage:
  title: Centroid linkage used
  says: goes by the distance between the centroids, which is not the mean of the distances
  weight: method
average-of-averages:
  title: Average of averages
  says: gives the two old entries equal weight, though more points stand behind one of them
  weight: detail
  frequent: true
ward-without-sizes:
  title: Sizes left out of Ward's cost
  says: goes by the squared distance between the centroids alone, without the factor for the clusters' sizes
  weight: method
  frequent: true
ward-as-root:
  title: Ward's height as a distance
  says: is the root of twice the rise, as some libraries give it, but the height here is the rise in WCSS itself
  weight: detail
farthest-pair:
  title: Farthest clusters merged
  says: has the greatest entry in the matrix, but the least one merges, whatever the linkage
  weight: method
merge-at-the-cut:
  title: Merge at the cut undone
  says: undoes a merge at exactly the height of the cut, which is kept
  weight: detail
counted-merges:
  title: Merges counted for clusters
  says: counts the merges above the cut, but the clusters are one more than those
  weight: detail
