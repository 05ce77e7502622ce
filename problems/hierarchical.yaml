title: Five towns, merged
teaches: Average linkage on a matrix of distances, and a cut by height
intro: The table gives the distances by road between five towns, in kilometres.
task: hierarchical
distances:
  A: []
  B: [17]
  C: [4, 15]
  D: [9, 20, 11]
  E: [22, 7, 18, 28]
rules: {linkage: average}
cut: 12
ask: {pair: 1, height: 1, link: 1, count: 1, cluster: 1/5}
