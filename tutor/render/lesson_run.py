"""The slides of a K-Means run."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from operator import ne
from typing import Any, NamedTuple

from tutor.clustering.run import starting_places
from tutor.clustering.steps import braced_scatter, clusters_of
from tutor.engine.loop import Centroids, Labels, Placed, Run
from tutor.exact.working import Least
from tutor.render.lesson_slides import Ray, Reading, Scene, Slide, Tour, rays_of
from tutor.render.story import Episode, Story, Update
from tutor.steps.derivation import Derivation
from tutor.steps.step import Working

_MOST_SUMMARISED = 100
_FEWEST_SUMMARISED = 4
_LABELS_READ = 1_000_000
"""Each iteration shown reads every point's cluster, so large data shows fewer of them."""


class Summary(NamedTuple):
    """One iteration on data too large to work."""

    labels: Labels
    before: Centroids
    after: Centroids
    moves: int | None
    """How many points changed cluster, or None for the first assignment."""
    wcss: Fraction
    skipped: int
    """How many iterations are left out before this one."""


def run_tour(derivation: Derivation) -> Tour:
    walk, run = _Walk(derivation), derivation.run
    walk.begin()
    if run and derivation.summarised:
        for number, summary in _summaries(derivation, run):
            walk.summarise(number, summary)
    elif run:
        for episode in walk.story.episodes():
            walk.iterate(episode)
    if run:
        walk.number = 0
        walk.add("result", "result", run)
        walk.add("result", "tightness", run, has_regions=False, has_spokes=True)
    if "comparison" in derivation.problem.extras:
        walk.add("result", "comparison")
    return Tour(walk.slides, walk.readings)


def _summaries(derivation: Derivation, run: Run) -> Iterator[tuple[int, Summary]]:
    problem, count = derivation.problem, len(run.iterations)
    most = max(_FEWEST_SUMMARISED, min(_MOST_SUMMARISED, _LABELS_READ // len(problem.points)))
    shown = 0
    for number in [*range(1, min(count, most)), count]:
        iteration, last = run.iterations[number - 1], run.iterations[number - 2] if number > 1 else None
        labels, placed = iteration.labels, last.labels if last else problem.start.partition
        moves = sum(map(ne, placed, labels)) if placed else None
        before = last.centroids if last else run.start
        yield number, Summary(labels, before, iteration.centroids, moves, iteration.wcss, number - shown - 1)
        shown = number


def _nearest_pick(working: Working) -> int:
    lengths = [part.evaluate() for part in working.parts] if isinstance(working, Least) else [0]
    return lengths.index(min(lengths))


class _Walk:
    """Carries the clusters, centroids and boundaries on from slide to slide."""

    def __init__(self, derivation: Derivation) -> None:
        self.derivation, self.problem, self.story = derivation, derivation.problem, Story(derivation)
        self.slides: list[Slide] = []
        self.readings: list[Reading] = []
        self.scene, self.number = Scene(), 0

    def add(self, stage: str, topic: str, subject: Any = None, **passing: Any) -> None:
        self.slides.append(Slide(stage, topic, replace(self.scene, **passing), subject, self.number))

    def change(self, **lasting: Any) -> None:
        self.scene = replace(self.scene, **lasting)

    def read(self, at: Fraction, wcss: Fraction) -> None:
        self.change(reading=len(self.readings))
        self.readings.append(Reading(at, wcss))

    def weigh(self, share: Fraction) -> None:
        """Read the WCSS of the scene as it stands, this share of the way through the iteration."""
        clusters = clusters_of(self.problem, self.scene.labels, self.scene.centroids)
        self.read(self.number - 1 + share, braced_scatter(clusters).evaluate())

    def move(self, update: Update) -> None:
        centroids = list(self.scene.centroids)
        centroids[update.cluster] = update.step.value
        self.change(centroids=tuple(centroids))

    def begin(self) -> None:
        derivation, partition = self.derivation, self.problem.start.partition
        self.add("input", "data")
        self.add("k", "choose_k")
        if derivation.is_seeded:
            self.seed()
        self.change(labels=starting_places(self.problem, derivation.picks), centroids=derivation.start)
        self.add("start", "start", has_spokes=bool(partition))

    def seed(self) -> None:
        picks, start = self.derivation.picks, self.derivation.start
        for number, pick in enumerate(picks, 1):
            rays = tuple(
                Ray(point, _nearest_pick(step.working), None, step.value, point == pick)
                for point, step in enumerate(self.story.steps("seed", number, "distance"))
                if step.value
            )
            self.add("start", "pick", number, centroids=start[:number], rays=rays, ringed=[pick])

    def iterate(self, episode: Episode) -> None:
        self.number = episode.number
        is_batch = self.problem.rules.mode == "batch"
        (self.all_at_once if is_batch else self.one_by_one)(episode)
        if episode.refounders:
            self.change(labels=episode.labels)
            self.add("assignment", "refounding", episode, ringed=episode.refounders)
        has_changed = episode.moved or episode.is_adding
        if (is_batch and has_changed) or episode.refounders or self.scene.centroids != episode.after:
            self.update(episode, weighs_each=is_batch and not episode.refounders)
        else:
            self.read(Fraction(episode.number), episode.wcss)
            self.add("update", "after_pass" if has_changed else "no_update", episode, has_spokes=True)
        self.add("repeat", "repeat", episode, ringed=episode.moved)

    def update(self, episode: Episode, weighs_each: bool) -> None:
        k = len(episode.updates)
        for done, update in enumerate(episode.updates, 1):
            self.move(update)
            if done == k:
                self.read(Fraction(episode.number), episode.wcss)
            elif weighs_each:
                self.weigh(Fraction(k + done, 2 * k))
            self.add("update", "update", update, cluster=update.cluster, has_spokes=True)

    def all_at_once(self, episode: Episode) -> None:
        for visit in episode.visits:
            self.add("distance", "distances", visit, rays=rays_of(visit), ringed=[visit.point])
        labels = tuple(visit.assignment.value for visit in episode.visits)
        self.change(labels=labels, has_regions=True)
        self.weigh(Fraction(1, 2))
        moved = [visit.point for visit in episode.visits if visit.was not in (None, visit.assignment.value)]
        self.add("assignment", "assignments", episode, ringed=moved, has_spokes=True)

    def one_by_one(self, episode: Episode) -> None:
        for visit in episode.visits:
            rays, point = rays_of(visit), visit.point
            self.add("distance", "distances", visit, rays=rays, ringed=[point])
            labels: Placed = (*self.scene.labels[:point], visit.assignment.value, *self.scene.labels[point + 1 :])
            self.change(labels=labels, has_regions=True)
            self.add("assignment", "assignment", visit, rays=(rays[visit.assignment.value],), ringed=[point])
            for update in visit.updates:
                self.move(update)
                self.add("update", "update", update, cluster=update.cluster, has_spokes=True)

    def summarise(self, number: int, summary: Summary) -> None:
        self.number = number
        if summary.skipped:
            assert self.derivation.run
            self.change(labels=self.derivation.run.iterations[number - 2].labels, centroids=summary.before)
        rays = tuple(Ray(0, cluster, None, None, False) for cluster in range(self.problem.k))
        self.add("distance", "many_distances", summary, rays=rays, ringed=[0])
        # In sequential mode the centroids move during the pass, so no one boundary made these clusters.
        self.change(labels=summary.labels, has_regions=self.problem.rules.mode == "batch")
        self.add("assignment", "many_assignments", summary)
        self.change(centroids=summary.after, has_regions=True)
        self.read(Fraction(number), summary.wcss)
        self.add("update", "many_updates", summary)
        self.add("repeat", "many_repeat", summary)
