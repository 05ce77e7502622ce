title: Clustering examination
teaches: A 20-mark exam, with written, multiple-choice and find-the-error parts
course: Data Mining
instructions: Answer **all** questions, and show your working. Calculators are allowed.
anonymous: true
features: [Visits, Spend]
points: {A: [1, 3], B: [3, 3], C: [2, 6], D: [7, 4], E: [9, 6], F: [8, 8]}
show: {rules: false}
questions:
  - intro: A shop describes six customers by two features. Distances are Euclidean, and a centroid is the mean of its cluster.
    start: {points: [A, C]}
    parts:
      - {ask: iter1.cluster, marks: 2, text: Assign each customer to the nearer starting centroid.}
      - {ask: iter1.centroid, marks: 2, text: Give the centroids after the first update.}
      - {ask: members, marks: 2, text: Carry on until no customer changes cluster. Give the final clusters.}
      - {ask: wcss, marks: 2, text: Find the within-cluster sum of squares of those clusters.}
      - text: Explain why K-Means always stops.
        marks: 2
        answer: |
          - Neither step raises the WCSS, and a change of clusters lowers it (1 mark).
          - There are only finitely many ways to cluster the points, so none can come round again (1 mark).
  - intro: A second analyst clusters the same customers, with Manhattan distance.
    start: {centroids: [[0, 3], [6, 9]]}
    rules: {distance: manhattan, iterations: 1}
    parts:
      - {ask: [iter1.distance.A, iter1.distance.B, iter1.distance.D], marks: 2, as: find-the-error}
      - {ask: iter1.centroid.C2, marks: 1, as: choice, text: Where is $C_2$ after one update?}
      - {text: Multiplying one feature by 100 can never change the clusters., answer: false, marks: 1}
  - task: elbow
    intro: Six parcels are weighed, in kilograms.
    features: [Weight]
    points: [2, 3, 7, 21, 24, 27]
    k: 1..4
    ask_k: 1..2
    parts:
      - {ask: k1.wcss, marks: 1.5, text: Find the WCSS with all the parcels in one cluster.}
      - {ask: k2.wcss, marks: 2, text: Find the WCSS for $K = 2$.}
      - {ask: elbow, marks: 1, text: At which $K$ does the curve flatten?, lines: 0}
      - text: Why is the $K$ with the lowest WCSS not the one to choose?
        marks: 1.5
        lines: 3
        answer: The least WCSS never rises as $K$ grows, and is 0 when each point is its own cluster, which says nothing of the data.
