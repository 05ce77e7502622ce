euclidean:
  title: Euclidean distance
  says: squares the differences and takes a root, but Manhattan distance only adds their sizes
  weight: detail
  frequent: true
squared:
  title: Squared distance
  says: squares the differences, but Manhattan distance only adds their sizes
  weight: detail
