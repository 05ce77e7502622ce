title: Homework on starting points
teaches: A homework of two runs on the same points, which end differently
instructions: Hand in your answers with your working. Take $K = 2$ throughout.
points: {A: [2, 0], B: [1, 4], C: [7, 1], D: [7, 5], E: [9, 2]}
questions:
  - start: {points: [A, C]}
    parts:
      - {ask: iter1.distance, marks: 3}
      - {ask: iter1.cluster, marks: 1, lines: 0}
      - {ask: iter1.centroid, marks: 2}
      - {ask: wcss, marks: 2, text: Carry on until the run stops. What is its WCSS?}
  - start: {centroids: [[4, 0], [4, 6]]}
    parts:
      - {ask: members, marks: 3}
      - {ask: iterations, marks: 1, lines: 0}
      - {ask: wcss, marks: 2, text: What is the WCSS of this run?}
      - {text: Which run ends with the tighter clusters?, choices: [The first, The second, Neither], answer: The first, marks: 1}
  - parts:
      - text: Give two ways to make it less likely that K-Means ends in a poor clustering.
        marks: 2
        answer: |
          One mark each, for any two of:

          - run it from several starts, and keep the lowest WCSS;
          - spread the starting points out, as k-means++ does;
          - scale the features, so that one does not swamp the rest.
