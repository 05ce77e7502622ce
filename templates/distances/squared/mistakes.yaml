took-root:
  title: Square root taken
  says: takes a root, but this problem uses squared distances
  weight: detail
  frequent: true
