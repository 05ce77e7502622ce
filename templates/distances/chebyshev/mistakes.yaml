manhattan-for-chebyshev:
  title: Differences added
  says: adds the sizes of the differences, but Chebyshev distance takes only the greatest
  weight: detail
  quotes: terms
  frequent: true
euclidean-for-chebyshev:
  title: Euclidean for Chebyshev
  says: squares the differences and takes a root, but Chebyshev distance takes only the greatest size
  weight: detail
  frequent: true
squared-for-chebyshev:
  title: Squared distance for Chebyshev
  says: adds the squares of the differences, but Chebyshev distance takes only the greatest size
  weight: detail
least-difference:
  title: Least difference taken
  says: takes the least of the differences, but Chebyshev distance takes the greatest
  weight: detail
  quotes: terms
