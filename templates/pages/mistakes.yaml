# Each named mistake: its title, and the end of a sentence that begins with the student's working and "that".
# Its `weight` says what it costs (docs/marking.md), and `frequent: true` puts it in a scheme.
# With `absurd: true`, its results are on the wrong scale, so what follows from them earns less.
rounding:
  title: Rounding
  says: is nearly right, but has too few places or is rounded wrongly
  weight: small
swapped-clusters:
  title: Clusters swapped
  says: belongs with a different cluster's number
  weight: small
miscopied:
  title: Number miscopied
  says: is worked from a number that was copied wrongly from the sheet
  weight: small
miscounted:
  title: Miscounted
  says: is a little more or less than the true count
  weight: method
wrong-choice:
  title: Wrong choice
  says: is not what the rule gives from these values
  weight: method
stray-point:
  title: One point wrong
  says: has one point too many or too few
  weight: method
greatest-not-range:
  title: Greatest value for the range
  says: is the greatest value, but the range is the greatest less the least
  weight: detail
  frequent: true
sample-deviation:
  title: Divided by n − 1
  says: divides by one less than the number of points, but this problem divides by the number itself
  weight: detail
  frequent: true
population-deviation:
  title: Divided by n
  says: divides by the number of points, but this problem divides by one less
  weight: detail
  frequent: true
variance-not-deviation:
  title: Variance for standard deviation
  says: is the variance, and still needs its square root
  weight: detail
  frequent: true
not-shifted:
  title: Nothing subtracted
  says: divides each value without first subtracting the least value or the mean
  weight: method
arithmetic:
  title: Slip in the arithmetic
  says: is not what the working comes to, though the working is right
  weight: arithmetic
