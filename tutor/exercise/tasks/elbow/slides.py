"""The slides of the elbow method: the best clusters for each K, then the curve."""

from fractions import Fraction

from tutor.documents.language import N_, gettext
from tutor.exercise.clustering.steps import braced_scatter, clusters_of, memberships
from tutor.exercise.steps.ids import Stage
from tutor.exercise.task_interface.slide import INPUT, Chart, Lesson, Reading, Scene, Slide
from tutor.exercise.tasks.elbow.story import CurveStory

_METHOD, _EACH_K, _ELBOW = Stage("method", N_("Method")), Stage("each_k", N_("Each K")), Stage("elbow", N_("Elbow"))


def curve_lesson(story: CurveStory) -> Lesson:
    problem, found = story.problem, story.derivation.findings
    slides = [Slide(INPUT, "problem_slide", scene=Scene()), Slide(_METHOD, "method_slide", scene=Scene())]
    readings, works_every_k = [], not (story.derivation.summarised or problem.is_too_long(len(problem.ks)))
    for at, row in enumerate(found.curve):
        terms = []
        if works_every_k or row in story.worked:
            working = braced_scatter(clusters_of(problem, row.labels, row.centroids))
            terms = story.terms_of(working, memberships(problem, row.labels, range(row.k)))
        scene = Scene(row.labels, row.centroids, has_regions=True, has_spokes=True)
        arguments = (row, found.curve[at - 1] if at else None, terms)
        slides.append(Slide(_EACH_K, "k_slide", arguments, scene, round=f"K = {row.k}", reading=at))
        remark = gettext("elbow") if row.k == found.elbow else ""
        readings.append(Reading(Fraction(row.k), row.wcss, gettext("at K = {k}").format(k=row.k), remark))
    chosen = slides[2 + found.curve.index(found.shown)]._replace(stage=_ELBOW, arguments=())
    slides += [chosen._replace(macro=macro, scene=None) for macro in ("curve_slide", "elbow_slide")]
    slides += [chosen._replace(macro="chosen_slide")] if found.elbow else []
    return Lesson(slides, chart=Chart(gettext("WCSS"), gettext("Number of clusters, K"), readings, is_subject=True))
