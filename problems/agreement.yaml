title: Clusters against species
teaches: Purity and the Rand, Jaccard and adjusted Rand indices
intro: Twelve plants of three known species were put into three clusters.
task: agreement
classes: [[A, B, D, G, K], [C, E, H, L], [F, I, J]]
start: {partition: [[A, B, C, D, G], [E, F, H, L], [I, J, K]]}
