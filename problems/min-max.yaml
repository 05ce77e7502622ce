title: Flats for rent
teaches: Min-max scaling before a run, and a new point put in a final cluster
intro: Five flats are described by their number of rooms and their monthly rent.
features: [Rooms, Rent]
points: {A: [1, 600], B: [2, 1000], C: [4, 700], D: [5, 1100], E: [5, 1400]}
scale: min-max
start: {points: [A, E]}
rules: {distance: squared}
classify: {P: [4, 1300]}
