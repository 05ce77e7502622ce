title: Height and weight
teaches: Z-scores, whose roots drop out of every squared distance
features: [Height, Weight]
points: {A: [160, 60], B: [160, 70], C: [180, 70], D: [180, 80]}
scale: z-score
start: {points: [A, D]}
rules: {distance: squared}
ask: [scale, scaled, cluster, centroid, wcss]
