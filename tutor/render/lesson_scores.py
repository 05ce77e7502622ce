"""The slides of the tasks that score clusters: sums of squares, the elbow and silhouettes."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from tutor.clustering.steps import braced_scatter, clusters_of
from tutor.render.lesson_slides import Ray, Reading, Scene, Slide, Tour, ray, rays_of
from tutor.render.story import Story
from tutor.steps.derivation import Derivation


def wcss_tour(derivation: Derivation) -> Tour:
    return Tour(list(_wcss_slides(derivation)))


def _wcss_slides(derivation: Derivation) -> Iterator[Slide]:
    story, partition = Story(derivation), derivation.problem.start.partition
    given = Scene(partition, derivation.start)
    scored = Scene(derivation.labels, derivation.centroids, has_spokes=True)
    yield Slide("input", "problem_set", given)
    if derivation.summarised:
        yield Slide("wcss", "many_sums", replace(scored, has_regions=not partition))
    else:
        if partition:
            for update in story.updates("result", 0, partition):
                known = derivation.centroids[: update.cluster + 1]
                yield Slide("centroids", "centre", replace(scored, centroids=known, cluster=update.cluster), update)
        else:
            visits = story.visits("result", 0)
            for visit in visits:
                yield Slide("distance", "distances", replace(given, rays=rays_of(visit), ringed=[visit.point]), visit)
            yield Slide("assignment", "nearest", replace(scored, has_regions=True), visits)
        for group in story.parts(derivation.labels):
            yield Slide("wcss", "cluster_sum", replace(scored, cluster=group.cluster), group)
        yield Slide("wcss", "total_sum", scored)
    if "tss" in derivation.steps:
        yield Slide("split", "split", scored)


def elbow_tour(derivation: Derivation) -> Tour:
    problem, story = derivation.problem, Story(derivation)
    slides = [Slide("input", "problem_set", Scene()), Slide("method", "method", Scene())]
    scenes, works_every_k = {}, not problem.is_too_long(len(problem.ks))
    for position, row in enumerate(derivation.curve):
        scenes[row.k] = Scene(row.labels, row.centroids, has_regions=True, has_spokes=True, reading=position)
        groups = []
        if works_every_k or (row.k in problem.asked_ks and not derivation.summarised):
            groups = story.terms(braced_scatter(clusters_of(problem, row.labels, row.centroids)), row.labels)
        slides.append(Slide("each_k", "best_clusters", scenes[row.k], groups, row.k))
    chosen = derivation.values["elbow"] or problem.k
    slides.append(Slide("elbow", "elbow", scenes[chosen], None, chosen))
    return Tour(slides, [Reading(Fraction(row.k), row.wcss) for row in derivation.curve])


def silhouette_tour(derivation: Derivation) -> Tour:
    labels = derivation.labels
    distances = Story(derivation).steps("result", 0, "distance")
    slides = [Slide("input", "problem_set", Scene(labels))]
    for point in range(len(labels) - 1):
        steps = [step for step in distances if step.point == point]
        scene = Scene(labels, rays=tuple(ray(step, False) for step in steps), ringed=[point])
        slides.append(Slide("distance", "pair_distances", scene, steps))
    for point, cluster in enumerate(labels):
        lengths = {s.other if s.point == point else s.point: s.value for s in distances if point in (s.point, s.other)}
        rays = tuple(Ray(point, None, to, length, labels[to or 0] == cluster) for to, length in lengths.items())
        slides.append(Slide("silhouette", "silhouette", Scene(labels, rays=rays, ringed=[point]), point))
    return Tour([*slides, Slide("result", "mean_silhouette", Scene(labels))])
