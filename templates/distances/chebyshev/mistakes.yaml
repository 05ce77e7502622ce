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
least-difference:
  title: Least difference taken
  says: takes the least of the differences, but Chebyshev distance takes the greatest
  weight: detail
  quotes: terms
