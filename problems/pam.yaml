title: Swapping medoids
teaches: PAM's table of swap costs, in Manhattan distance
task: pam
points: {A: [1, 2], B: [2, 4], C: [4, 5], D: [8, 1], E: [9, 3], F: [12, 4]}
start: {points: [A, E]}
rules: {distance: manhattan}
