title: Tutorial on K-Means
teaches: A tutorial sheet of four short exercises
instructions: Work in pairs, and compare your answers after each question.
questions:
  - problem: first-steps
    parts:
      - {ask: iter1.distance, marks: 2}
      - {ask: iter*.centroid, marks: 3, text: Give the centroids after each iteration.}
  - problem: sums-of-squares
    total: 4
  - problem: number-line
    total: 5
  - problem: kmeans-plus-plus
    parts:
      - {ask: seed2.probability, marks: 3, text: Give each point's probability of being the second pick.}
      - {ask: seed2.pick, marks: 1, lines: 0}
