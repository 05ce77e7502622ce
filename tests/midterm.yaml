title: Clustering test
course: CS 101
date: 3 May 2027
instructions: Answer **every** question, with $k = 2$.
anonymous: true
points: {A: [1, 2], B: [2, 1], C: [2, 3], D: [8, 9], E: [9, 8], F: [8, 7]}
questions:
  - start: {points: [A, B]}
    show: {rules: false}
    parts:
      - {ask: iter1.centroid, marks: 4, text: Where are the centres after one round?}
      - {ask: iterations, marks: 1}
      - {ask: members, marks: 2}
      - {text: "Why does the run end?", marks: 3, answer: "Only finitely many partitions exist.", lines: 4}
  - start: {points: [A, D]}
    parts:
      - {ask: wcss, marks: 2, as: choice}
      - {ask: iter1.distance, marks: 2, as: find-the-error}
      - {text: "Which run is tighter?", choices: [The first, The second, Neither], answer: Neither, marks: 1}
  - problem: number-line
    total: 5
