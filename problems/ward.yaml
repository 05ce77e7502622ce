title: Ward's method
teaches: Merging by the least rise in WCSS
task: hierarchical
points: {A: [1, 1], B: [7, 5], C: [3, 1], D: [2, 4], E: [7, 8]}
rules: {linkage: ward}
k: 2
