"""The slides of scoring given clusters or centroids."""

from collections.abc import Iterator
from dataclasses import replace

from tutor.documents.language import N_
from tutor.exercise.clustering.slides import new_point_slides
from tutor.exercise.clustering.story import ClusterStory
from tutor.exercise.steps.ids import Stage
from tutor.exercise.task_interface.slide import ASSIGNING, INPUT, MEASURING, OUTCOME, Scene, Slide, rays_to_centroids
from tutor.exercise.tasks.wcss.steps import SCORING, TSS, WITHIN

_SUMMING, _SPLITTING = Stage("wcss", N_("WCSS")), Stage("split", N_("Within and between"))


def score_slides(story: ClusterStory) -> Iterator[Slide]:
    derivation, partition = story.derivation, story.problem.start.partition
    labels, centroids, _ = derivation.findings
    given, scored = Scene(partition, () if partition else centroids), Scene(labels, centroids, has_spokes=True)
    yield Slide(INPUT, "problem_slide", (partition,), given)
    if derivation.summarised:
        yield Slide(_SUMMING, "many_sums_slide", (), replace(scored, has_regions=not partition))
    else:
        if partition:
            stage = Stage("centroids", N_("Medoids") if story.problem.rules.update == "medoid" else N_("Centroids"))
            for cluster, step in enumerate(story.centroid_steps(SCORING)):
                scene = replace(scored, centroids=centroids[: cluster + 1], cluster=cluster)
                yield Slide(stage, "centre_slide", (step,), scene)
        else:
            visits = story.visits(SCORING)
            for visit in visits:
                scene = replace(given, rays=rays_to_centroids(visit.distances), ringed=[visit.point])
                yield Slide(MEASURING, "distances_slide", (visit, visit.point == 0), scene)
            yield Slide(ASSIGNING, "nearest_slide", (visits, labels), replace(scored, has_regions=True))
        for step in derivation.at(SCORING, WITHIN):
            yield Slide(_SUMMING, "cluster_sum_slide", (step,), replace(scored, cluster=step.cluster))
        yield Slide(_SUMMING, "total_slide", (), scored)
    if derivation.at(SCORING, TSS):
        yield Slide(_SPLITTING, "split_slide", (), scored)
    yield from new_point_slides(derivation, Slide(OUTCOME, "", (), scored))
