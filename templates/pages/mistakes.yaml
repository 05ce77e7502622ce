# Each named mistake: its title, and the end of a sentence that begins with the student's working and "that".
rounding:
  title: Rounding
  says: is nearly right, but is cut short or rounded the wrong way
