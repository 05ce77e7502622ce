mean-of-centroids:
  title: Centroids averaged
  says: averages the centroids as equals, though their clusters differ in size
  weight: detail
ignored-sizes:
  title: Cluster sizes left out
  says: counts each centroid once, not once for each of its members
  weight: method
  frequent: true
