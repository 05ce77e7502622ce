# A K-Means problem. Only the points and k are required. To use a line such as #seed: 0, remove its "#".
title: Six cafés
features: [East, North]
points: {A: [1, 1], B: [1, 3], C: [4, 2], D: [7, 6], E: [8, 8], F: [9, 4]}   # exact as typed: 0.1, -2, 5/3
k: 2
start: {points: [A, C]}   # or {centroids: [[1, 1], [5, 5]]}, or {partition: [[A, D], [B, C, E, F]]},
                          # or {rule: first}; the rule may also be farthest-first, k-means++ or random

#intro: A paragraph that sets the scene.
#task: kmeans            # or wcss, elbow, silhouette
#weights: {A: 2}         # 1 where none is given
#seed: 0                 # for everything random
rules:
  #distance: euclidean   # or squared, manhattan, chebyshev
  #update: mean          # or median, medoid
  #mode: batch           # or sequential
  #ties: first           # or last, stay
  #empty: keep           # or farthest, zero
  #iterations: 2         # stop after this many
  #places: 3             # decimals shown
  #carry: exact          # or rounded
#ask: {distance: 1, cluster: 1, centroid: 2, members: 1, wcss: 3}   # what is asked, and the marks for each
#marking: {detail: 1/4, round_to: 1/2}   # what each weight of mistake costs: see docs/marking.md
#follow_through: true    # or false, or a share of the mark such as 1/2
#show: {network: true, comparison: true, flowchart: true}
#paper: a4               # or letter
#vary: {range: [0, 12]}  # for a different sheet for each student
