"""The interactive lesson, as one self-contained HTML file."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from tutor.pages.documents import render, solved
from tutor.problem.model import Task
from tutor.render.lesson_board import MOST_REGIONS, Board, chart
from tutor.render.lesson_run import run_tour
from tutor.render.lesson_scores import elbow_tour, silhouette_tour, wcss_tour
from tutor.render.lesson_slides import Tour
from tutor.steps.derivation import Derivation

TOURS: dict[Task, Callable[[Derivation], Tour]] = {
    "kmeans": run_tour,
    "wcss": wcss_tour,
    "elbow": elbow_tour,
    "silhouette": silhouette_tour,
}


@cache
def _asset(name: str) -> Markup:
    return Markup((files("tutor.templates") / "lesson" / name).read_text(encoding="utf-8"))


def lesson(derivation: Derivation) -> str:
    context, tour = solved(derivation, "screen"), TOURS[derivation.problem.task](derivation)
    board = Board(derivation.problem, context["maths"], tour)
    own = {
        "tour": tour,
        "board": board,
        "scenes": htmlsafe_json_dumps(board.script_data(), separators=(",", ":"), ensure_ascii=False),
        "chart": chart,
        "asset": _asset,
        "most_regions": MOST_REGIONS,
    }
    return render("lesson/lesson.html", context | own)
