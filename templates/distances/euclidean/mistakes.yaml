no-root:
  title: No square root
  says: is the squared distance, and still needs its square root
  weight: detail
  quotes: terms
  frequent: true
unsquared-differences:
  title: Differences not squared
  says: takes the root of the differences without squaring them first
  weight: detail
