squared-cost:
  title: Distances squared in the cost
  says: squares each distance, as the WCSS does, but the cost adds them as they are
  weight: detail
  frequent: true
not-reassigned:
  title: Points not reassigned after a swap
  says: keeps each point in its old cluster, but after a swap every point goes to its nearest medoid
  weight: method
  frequent: true
change-in-cost:
  title: Change given for the cost
  says: is the change in the cost, but the sheet asks for the whole cost after the swap
  weight: detail
greatest-cost:
  title: Greatest cost chosen
  says: gives the greatest cost, but BUILD takes the least
  weight: method
first-swap:
  title: First good swap taken
  says: takes the first swap that lowers the cost, but PAM takes the best of them all
  weight: method
  frequent: true
needless-swap:
  title: Swap that does not help
  says: makes a swap that does not lower the cost, where PAM stops
  weight: method
