# Each named mistake: its title, and the end of a sentence that begins with the student's working and "that".
# `frequent: true` puts it first in a scheme, and among the options of a multiple choice.
rounding:
  title: Rounding
  says: is nearly right, but is cut short or rounded the wrong way
swapped-clusters:
  title: Clusters swapped
  says: belongs with a different cluster's number
miscopied:
  title: Number miscopied
  says: is worked from a number that was copied wrongly from the sheet
