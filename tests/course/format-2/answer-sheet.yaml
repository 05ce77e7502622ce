# A paper of edition 2: answer sheet
# Type each answer after its colon, and leave the rest of the line as it is.
# Numbers may be exact, like 22/7 or sqrt(11), or rounded to 3 decimal places.
# Write a point as (x, y), a cluster by its number, and members as {P, Q}.

# Question 1. Iteration 1: centroid of cluster 1
q1.iter1.centroid.C1:
# Question 1. Iteration 1: centroid of cluster 2
q1.iter1.centroid.C2:

# Question 1. Final members of cluster 1
q1.members.C1:
# Question 1. WCSS
q1.wcss:

# Question 1. Part (c), the number of the line with the mistake
q1.part.c.line:
# Question 1. Part (c), what that line should come to
q1.part.c.value:

# Question 1. Part (d), your choice
q1.part.d:

# Question 2. Merge 1: the two clusters that merge
q2.merge1.pair:
# Question 2. Merge 1: height of the merge
q2.merge1.height:
# Question 2. Merge 1: entry 1 of the new cluster's row
q2.merge1.link.1:
# Question 2. Merge 1: entry 2 of the new cluster's row
q2.merge1.link.2:

# Question 2. Merge 2: the two clusters that merge
q2.merge2.pair:
# Question 2. Merge 2: height of the merge
q2.merge2.height:
# Question 2. Merge 2: entry 1 of the new cluster's row
q2.merge2.link.1:

# Question 2. Merge 3: the two clusters that merge
q2.merge3.pair:
# Question 2. Merge 3: height of the merge
q2.merge3.height:

# Question 3. Members of cluster 1
q3.members.C1:
# Question 3. Members of cluster 2
q3.members.C2:

# End of the sheet (873939e8)
