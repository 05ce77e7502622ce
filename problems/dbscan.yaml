title: Trees in a park
teaches: DBSCAN, with core, border and noise points
task: dbscan
points: {A: [1, 1], B: [2, 2], C: [3, 1], D: [2, 4], E: [7, 6], F: [8, 7], G: [8, 5], H: [9, 1]}
eps: 2
min_points: 3
