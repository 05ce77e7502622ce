"""Every shape that an answer can have. Each is defined beside the code that reads it."""

from tutor.answers.clusters.counts import ClusterShape, KShape
from tutor.answers.clusters.members import LabelShape, MembersShape
from tutor.answers.clusters.pairs import PairShape
from tutor.answers.numbers.quantities import NumberShape, PointShape
from tutor.answers.options import OptionShape, WrittenShape

NUMBER = NumberShape()
POINT = PointShape()
CLUSTER = ClusterShape()
MEMBERS = MembersShape()
PAIR = PairShape()
LABEL = LabelShape()
K = KShape()
OPTION = OptionShape()
WRITTEN = WrittenShape()
