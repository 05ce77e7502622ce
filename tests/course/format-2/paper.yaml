title: A paper of edition 2
questions:
  - points: {A: [1, 2], B: [2, 1], C: [2, 3], D: [8, 9], E: [9, 8], F: [8, 7]}
    start: {points: [A, B]}
    parts:
      - {ask: iter1.centroid, marks: 2}
      - {ask: [members.C1, wcss], as: choice}
      - {ask: [iter1.distance.C, iter1.distance.D], as: find-the-error}
      - {text: "Which may raise the least WCSS?", choices: [Raising K, Adding a point, Moving the origin], answer: B}
  - task: hierarchical
    distances: {A: [], B: [9], C: [3, 7], D: [6, 5, 8]}
    rules: {linkage: average}
  - problem: dbscan
    ask: [members]
