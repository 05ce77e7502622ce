"""DBSCAN, arranged for the solution and its figures."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from tutor.documents.figures.frame import Frame, frame_for, placeable
from tutor.documents.figures.scatter import scatter
from tutor.documents.language import N_, gettext
from tutor.documents.tree.drawing import Drawing, Ellipse, Lines, Marker, Markers, Shape, Style, cluster_colour
from tutor.exercise.clustering.kinds import LISTED_MEMBERS, PAIR_DISTANCE
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.names import Names
from tutor.exercise.steps.step import Step
from tutor.exercise.task_interface.slide import INPUT, OUTCOME, Badge, Lesson, Scene, Slide
from tutor.exercise.tasks.dbscan import steps
from tutor.maths.engine.distances import distance_named
from tutor.maths.exact.real import Real, sqrt

_RING, _CROSS = Marker(radius=7.5), Marker((((-7, -7), (7, 7)), ((7, -7), (-7, 7))))
_SIGNS = {steps.CORE: (N_("Core point"), _RING), steps.NOISE: (N_("Noise"), _CROSS)}


class DensityStory:
    def __init__(self, derivation: Derivation) -> None:
        self._problem, self._found = derivation.problem, derivation.findings
        self.distances = derivation.at(steps.MEASURING, PAIR_DISTANCE)
        self.neighbours = derivation.at(steps.MEASURING, steps.NEIGHBOURS)
        self.types = derivation.at(steps.TYPING, steps.TYPE)
        self.members = [step for step in derivation.at(steps.JOINING, LISTED_MEMBERS) if step.value]
        self._distance = distance_named(self._problem.rules.distance)
        self.has_discs = len(self._problem.features) in (1, 2) and self._distance.ball is not None

    def of_type(self, type: str) -> list[int]:
        return [index for index, each in enumerate(self._found.types) if each == type]

    def indices(self, labels: Sequence[str]) -> list[int]:
        return list(map(self._problem.labels.index, labels))

    def lengths_from(self, step: Step) -> list[tuple[int, Real]]:
        """Each other point of the step's neighbourhood, with its distance."""
        others = [index for index in range(len(self._problem.labels)) if index != step.point]
        pairs = zip(others, step.working.options)  # type: ignore[union-attr]
        return [(other, length) for other, length in pairs if self._problem.labels[other] in step.value]

    def cores_near(self, index: int) -> list[int]:
        return [core for core in self.of_type(steps.CORE) if self._problem.labels[core] in self.neighbours[index].value]

    def shared(self, cluster: int | None = None) -> list[int]:
        """The border points that two clusters reach; or those of them that this one reaches."""
        fringes = [reach.fringe for reach in self._found.reaches]
        own = self._problem.labels if cluster is None else fringes[cluster]
        return sorted(self.indices([label for label in own if sum(label in fringe for fringe in fringes) > 1]))

    @cached_property
    def _radius(self) -> Real:
        eps = placeable([self._problem.own.eps])[0]
        return placeable([sqrt(eps)])[0] if self._distance.is_squared else eps

    @cached_property
    def frame(self) -> Frame | None:
        problem, names = self._problem, Names(self._problem)
        if not problem.points:
            return None
        titles = [names.feature(feature) for feature in range(len(problem.features))]
        corners = [[x + side * self._radius for x in point] for point in problem.points for side in (-1, 1)]
        return frame_for(
            problem.points, titles, list(map(placeable, corners)) * self.has_discs, to_scale=self.has_discs
        )

    def discs(self, points: Sequence[int], labels: Sequence[int | None] = ()) -> tuple[Shape, ...]:
        """Everything within ε of each point: the distance's own shape on a plane, or a stretch of a line."""
        frame, ball, shapes = self.frame, self._distance.ball, list[Shape]()
        for index in points if frame and self.has_discs else ():
            assert frame and ball
            point, style = (
                self._problem.points[index],
                Style(cluster_colour(labels[index] if labels else None), width=0.7, dash=(3, 2)),
            )
            x, y = frame.at(point)
            reach = frame.at(placeable([point[0] + self._radius, *point[1:]]))[0] - x
            if frame.y and ball != "round":
                corners = [(x + across * reach, y + up * reach) for across, up in ball]
                shapes.append(Lines(((*corners, corners[0]),), style))
            else:
                shapes.append(Ellipse((x, y), (reach, reach if frame.y else 10), style))
        return tuple(shapes)

    def _badges(self, known: int | None = None) -> tuple[Badge, ...]:
        marked = {type: tuple(at for at in self.of_type(type) if known is None or at < known) for type in _SIGNS}
        return tuple(
            Badge(gettext(words), marked[type], sign, Style(width=0.9))
            for type, (words, sign) in _SIGNS.items()
            if marked[type]
        )

    def plot(self) -> Drawing:
        frame, problem, labels = self.frame, self._problem, self._found.labels
        assert frame
        over = [
            Markers(tuple(frame.at(problem.points[at]) for at in b.points), b.marker, b.style) for b in self._badges()
        ]
        names = list(map(Names(problem).label, problem.labels))
        return scatter(
            frame, problem.points, names, clusters=labels, under=self.discs(self.of_type(steps.CORE), labels), over=over
        )

    def lesson(self) -> Lesson:
        return Lesson(list(self._slides()), self.frame if self.has_discs else None)

    def _slides(self) -> Iterator[Slide]:
        labels, cores = self._found.labels, self.of_type(steps.CORE)
        yield Slide(INPUT, "problem_slide", (), Scene())
        for index, step in enumerate(self.neighbours):
            scene = Scene(ringed=self.indices(sorted(step.value)), shapes=self.discs([index]))
            yield Slide(steps.MEASURING, "neighbours_slide", (step,), scene)
        for index, step in enumerate(self.types):
            scene = Scene(ringed=[index], badges=self._badges(index + 1), shapes=self.discs([index]))
            yield Slide(steps.TYPING, "type_slide", (step,), scene)
        for cluster, step in enumerate(self.members):
            so_far = tuple(label if label is not None and label <= cluster else None for label in labels)
            own = self.discs([core for core in cores if labels[core] == cluster], labels)
            yield Slide(steps.JOINING, "members_slide", (step,), Scene(so_far, badges=self._badges(), shapes=own))
        yield Slide(OUTCOME, "result_slide", (), Scene(labels, badges=self._badges(), shapes=self.discs(cores, labels)))
