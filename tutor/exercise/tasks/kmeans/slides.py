"""The slides of a K-Means run."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from operator import ne
from typing import Any, NamedTuple

from tutor.documents.language import N_, gettext
from tutor.exercise.clustering.run import starting_places
from tutor.exercise.clustering.slides import new_point_slides
from tutor.exercise.clustering.steps import braced_scatter, clusters_of
from tutor.exercise.clustering.story import CentreUpdate
from tutor.exercise.steps.ids import Stage
from tutor.exercise.steps.step import Working
from tutor.exercise.task_interface.slide import (
    ASSIGNING,
    INPUT,
    MEASURING,
    OUTCOME,
    Chart,
    Lesson,
    Ray,
    Reading,
    Scene,
    Slide,
    rays_to_centroids,
)
from tutor.exercise.tasks.kmeans.starts import is_seeded
from tutor.exercise.tasks.kmeans.story import Episode, RunStory
from tutor.maths.engine.loop import Centroids, Labels, Run
from tutor.maths.exact.working import Least
from tutor.problem.model import Problem

_CHOOSING, _STARTING = Stage("k", N_("Choose K")), Stage("start", N_("Start"))
_UPDATING, _REPEATING = Stage("update", N_("Update")), Stage("repeat", N_("Repeat"))
_MOST_SUMMARISED = 100
_FEWEST_SUMMARISED = 4
_LABELS_READ = 1_000_000
"""The most points × iterations to summarise: each iteration shown reads every point's cluster."""


class Summary(NamedTuple):
    """One iteration on data too large to work."""

    number: int
    labels: Labels
    before: Centroids
    after: Centroids
    moves: int | None
    """How many points changed cluster, or None for the first assignment."""
    wcss: Fraction
    skipped: int
    """How many iterations are left out before this one."""


def run_lesson(story: RunStory) -> Lesson:
    walk, run, hidden = _SlideBuilder(story), story.derivation.findings.run, story.problem.hidden
    walk.begin()
    if run and story.derivation.summarised:
        for summary in _summaries(story.problem, run):
            walk.summarise(summary, run)
    else:
        for episode in story.episodes:
            walk.iterate(episode)
    walk.end()
    return Lesson(
        walk.slides,
        chart=Chart(gettext("WCSS"), gettext("Iteration"), walk.readings) if run else None,
        overview=story.network_diagram() if "network" not in hidden else None,
        flow_chart=story.flow_chart() if "flowchart" not in hidden else None,
    )


def _summaries(problem: Problem, run: Run) -> Iterator[Summary]:
    count, shown = len(run.iterations), 0
    most = max(_FEWEST_SUMMARISED, min(_MOST_SUMMARISED, _LABELS_READ // len(problem.points)))
    for number in [*range(1, min(count, most)), count]:
        iteration, last = run.iterations[number - 1], run.iterations[number - 2] if number > 1 else None
        labels, placed = iteration.labels, last.labels if last else problem.start.partition
        moves = sum(map(ne, placed, labels)) if placed else None
        before = last.centroids if last else run.start
        yield Summary(number, labels, before, iteration.centroids, moves, iteration.wcss, number - shown - 1)
        shown = number


def _nearest_pick(working: Working) -> int:
    lengths = [part.evaluate() for part in working.parts] if isinstance(working, Least) else [0]
    return lengths.index(min(lengths))


class _SlideBuilder:
    """Builds a run's slides in order, carrying the clusters, centroids and boundaries on from each to the next."""

    def __init__(self, story: RunStory) -> None:
        self.story, self.problem, self.found = story, story.problem, story.derivation.findings
        self.slides: list[Slide] = []
        self.readings: list[Reading] = []
        self.scene, self.number = Scene(has_trails=True), 0
        self._scores: list[Fraction] = []
        """The WCSS after each change so far in this iteration."""

    def add(self, stage: Stage, macro: str, *arguments: Any, **passing: Any) -> None:
        title = gettext("Iteration {number}").format(number=self.number) if self.number else ""
        count = len(self.readings) + len(self._scores)
        # The flow chart's last box says that the clusters are final.
        is_lit = stage != OUTCOME or bool(self.found.run and self.found.run.converged)
        scene = replace(self.scene, **passing)
        self.slides.append(Slide(stage, macro, arguments, scene, None, title, count - 1 if count else None, is_lit))

    def change(self, **lasting: Any) -> None:
        self.scene = replace(self.scene, **lasting)

    def weigh(self) -> Fraction | None:
        """Records and returns the WCSS of the scene as it stands; None if some point has no cluster."""
        if None in self.scene.labels:
            return None
        self._scores.append(
            braced_scatter(clusters_of(self.problem, self.scene.labels, self.scene.centroids)).evaluate()
        )
        return self._scores[-1]

    def close_iteration(self) -> None:
        """Adds this iteration's readings of the WCSS to the chart, evenly spaced."""
        for done, score in enumerate(self._scores, 1):
            share = Fraction(done, len(self._scores))
            when = gettext("after iteration {number}") if share == 1 else gettext("in iteration {number}")
            self.readings.append(Reading(self.number - 1 + share, score, when.format(number=self.number)))
        self._scores = []

    def begin(self) -> None:
        picks, start = self.found.picks, self.found.start
        self.add(INPUT, "data_slide")
        self.add(_CHOOSING, "k_slide")
        if is_seeded(self.problem) and not self.story.derivation.summarised:
            self.add(_STARTING, "first_pick_slide", centroids=start[:1], ringed=picks[:1])
            for count, pick in enumerate(self.story.picks, 2):
                chosen = picks[count - 1]
                rays = tuple(
                    Ray(point, _nearest_pick(step.working), None, step.value, point == chosen)
                    for point, step in enumerate(pick.distances)
                    if step.value
                )
                self.add(_STARTING, "pick_slide", pick, centroids=start[:count], rays=rays, ringed=[chosen])
        self.change(labels=starting_places(self.problem, picks), centroids=start)
        self.add(_STARTING, "start_slide", has_spokes=bool(self.problem.start.partition))

    def end(self) -> None:
        self.number = 0
        if self.found.run:
            self.add(OUTCOME, "result_slide")
            for macro in ("tightness_slide", "objective_slide"):
                self.add(OUTCOME, macro, has_regions=False, has_spokes=True)
        else:
            self.add(OUTCOME, "picks_slide", ringed=self.found.picks)
        self.slides += new_point_slides(self.story.derivation, self.slides[-1])
        if "comparison" not in self.problem.hidden:
            self.add(OUTCOME, "comparison_slide")

    def iterate(self, episode: Episode) -> None:
        self.number = episode.number
        is_batch = self.problem.rules.mode == "batch"
        (self.all_at_once if is_batch else self.one_by_one)(episode)
        if episode.refounders:
            self.change(labels=episode.labels)
            self.add(ASSIGNING, "refounding_slide", episode, self.weigh(), ringed=episode.refounders)
        has_changed = episode.moved or episode.is_adding
        if (is_batch and has_changed) or episode.refounders or self.scene.centroids != episode.after:
            for update in episode.updates:
                self.update(update)
        else:
            self.weigh()
            self.add(_UPDATING, "after_pass_slide" if has_changed else "no_update_slide", episode, has_spokes=True)
        self.close_iteration()
        self.add(_REPEATING, "repeat_slide", episode, ringed=episode.moved)

    def update(self, update: CentreUpdate) -> None:
        centroids, cluster = self.scene.centroids, update.cluster
        self.change(centroids=(*centroids[:cluster], update.step.value, *centroids[cluster + 1 :]))
        self.weigh()
        self.add(_UPDATING, "update_slide", update, self.number == 1 and cluster == 0, cluster=cluster, has_spokes=True)

    def all_at_once(self, episode: Episode) -> None:
        for visit in episode.visits:
            is_first, rays = self.number == 1 and visit is episode.visits[0], rays_to_centroids(visit.distances)
            self.add(MEASURING, "distances_slide", visit, is_first, rays=rays, ringed=[visit.point])
        labels = tuple(visit.assignment.value for visit in episode.visits)
        self.change(labels=labels, has_regions=True)
        moved = [visit.point for visit in episode.visits if visit.was not in (None, visit.assignment.value)]
        self.add(ASSIGNING, "assigned_slide", episode, labels, self.weigh(), ringed=moved, has_spokes=True)

    def one_by_one(self, episode: Episode) -> None:
        for visit in episode.visits:
            rays, point, cluster = rays_to_centroids(visit.distances), visit.point, visit.assignment.value
            is_first = self.number == 1 and visit is episode.visits[0]
            self.add(MEASURING, "distances_slide", visit, is_first, rays=rays, ringed=[point])
            self.change(labels=(*self.scene.labels[:point], cluster, *self.scene.labels[point + 1 :]), has_regions=True)
            if visit.was != cluster:
                self.weigh()
            self.add(ASSIGNING, "assignment_slide", visit, self.number == 1, rays=(rays[cluster],), ringed=[point])
            for update in visit.updates:
                self.update(update)

    def summarise(self, summary: Summary, run: Run) -> None:
        self.number = summary.number
        if summary.skipped:
            self.change(labels=run.iterations[summary.number - 2].labels, centroids=summary.before)
            self.readings.append(
                Reading(
                    Fraction(summary.number - 1),
                    run.iterations[summary.number - 2].wcss,
                    gettext("after iteration {number}").format(number=summary.number - 1),
                )
            )
        rays = tuple(Ray(0, cluster) for cluster in range(self.problem.k))
        self.add(MEASURING, "many_distances_slide", summary, rays=rays, ringed=[0])
        # In sequential mode the centroids move during the pass, so no one boundary made these clusters.
        self.change(labels=summary.labels, has_regions=self.problem.rules.mode == "batch")
        self.add(ASSIGNING, "many_assignments_slide", summary)
        self.change(centroids=summary.after, has_regions=True)
        self._scores = [summary.wcss]
        self.close_iteration()
        self.add(_UPDATING, "many_updates_slide", summary)
        self.add(_REPEATING, "many_repeat_slide", summary)
