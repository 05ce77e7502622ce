# Each named mistake: its title, and the end of a sentence that begins with the student's working and "that".
# `frequent: true` puts it first in a scheme.
rounding:
  title: Rounding
  says: is nearly right, but is cut short or rounded the wrong way
swapped-clusters:
  title: Clusters swapped
  says: belongs with a different cluster's number
miscopied:
  title: Number miscopied
  says: is worked from a number that was copied wrongly from the sheet
miscounted:
  title: Miscounted
  says: is a little more or less than the true count
wrong-choice:
  title: Wrong choice
  says: is not what the rule gives from these values
stray-point:
  title: One point wrong
  says: has one point too many or too few
greatest-not-range:
  title: Greatest value for the range
  says: is the greatest value, but the range is the greatest less the least
sample-deviation:
  title: Divided by n − 1
  says: divides by one less than the number of points, but this problem divides by the number itself
population-deviation:
  title: Divided by n
  says: divides by the number of points, but this problem divides by one less
variance-not-deviation:
  title: Variance for standard deviation
  says: is the variance, and still needs its square root
not-shifted:
  title: Nothing subtracted
  says: divides each value without first subtracting the least value or the mean
arithmetic:
  title: Slip in the arithmetic
  says: is not what the working comes to, though the working is right
