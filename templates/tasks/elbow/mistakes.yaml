lowest-wcss:
  title: Lowest WCSS
  says: has the lowest WCSS, as the largest K always does, but the elbow is where the fall flattens
  weight: method
  frequent: true
largest-drop:
  title: Largest drop
  says: follows the largest drop, but the elbow compares the drop in with the drop out
  weight: method
  frequent: true
