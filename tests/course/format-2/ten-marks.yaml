points: {A: [9, 6], B: [6, 9], C: [9, 10], D: [4, 4], E: [1, 2], F: [4, 3], G: [4, 7]}
start: {points: [F, B]}
rules: {distance: squared}
parts: [{ask: iter1.cluster, marks: 3}, {ask: iter1.centroid, marks: 3}, {ask: wcss, marks: 4}]
