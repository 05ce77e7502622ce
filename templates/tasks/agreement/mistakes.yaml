rows-for-columns:
  title: Table turned round
  says: is the count with the cluster and the class the other way round
  weight: detail
pairs-counted-twice:
  title: Pairs counted twice
  says: counts each pair in both orders, and still needs halving
  weight: detail
  frequent: true
largest-in-each-class:
  title: Largest in each class
  says: takes the largest count of each class, but purity takes the largest of each cluster
  weight: method
  frequent: true
purities-averaged:
  title: Purities averaged
  says: averages the clusters' own purities as equals, but each point should count once
  weight: detail
pairs-apart-left-out:
  title: Pairs apart left out
  says: leaves out the pairs that are apart in both, on which clusters and classes also agree
  weight: method
  frequent: true
over-all-pairs:
  title: Divided by all the pairs
  says: divides by all the pairs, not by those that are together in either
  weight: method
shared-pairs-counted-twice:
  title: Shared pairs counted twice
  says: divides by P + Q, which counts twice the pairs that are together in both
  weight: detail
not-adjusted:
  title: Not adjusted
  says: is the Rand index before chance agreement is taken away
  weight: method
