"""The interactive lesson, as one self-contained HTML file."""

from collections.abc import Iterator
from functools import cache, partial

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from tutor.documents.language import current, in_its_language
from tutor.documents.printers.html_templates import render
from tutor.documents.printers.svg import elements, to_svg
from tutor.documents.tree.flow import blocks
from tutor.documents.tree.nodes import Block, Blocks, Equation, Figure, Group, Paragraph, walk
from tutor.documents.wording.macros import TEMPLATES
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.tasks import NO_TASK, task_named
from tutor.pages.lesson.chart import plotted_chart
from tutor.pages.lesson.plot import MOST_REGIONS, LessonPlot, draws_regions
from tutor.pages.maths import ProblemMaths
from tutor.pages.template_context import solved

_CONCLUSION = "conclusion"
_PLAIN = ("whole", "turn")


@cache
def _asset(name: str) -> Markup:
    return Markup((TEMPLATES / "lesson" / name).read_text(encoding="utf-8"))


def _unwrapped(content: Blocks) -> Iterator[Block]:
    """The blocks, taken out of the groups that only hold them together on paper."""
    for block in content:
        yield from _unwrapped(block.blocks) if isinstance(block, Group) and block.role in _PLAIN else (block,)


def concluded(content: Blocks) -> Blocks:
    """A slide's blocks with their conclusion marked: the last paragraph, line or note, unless the wording marks one."""
    if any(isinstance(block, Group) and block.role == _CONCLUSION for block in walk(content)):
        return content
    parts = list(_unwrapped(content))
    at = max(at for at, block in enumerate(parts) if not isinstance(block, Figure))
    last = parts[at]
    if isinstance(last, Paragraph | Equation) or (isinstance(last, Group) and last.role in ("note", "warning")):
        parts[at] = Group(_CONCLUSION, (last,))
    return tuple(parts)


def lesson_files(derivation: Derivation) -> dict[str, str]:
    """The HTML of each lesson, by its file name. Each question of a paper that has a task has its own."""
    worked = (one for one in derivation.each if one.problem.task != NO_TASK)
    return {"-".join(filter(None, ["lesson", one.problem.prefix])) + ".html": lesson(one) for one in worked}


@in_its_language
def lesson(derivation: Derivation) -> str:
    problem, maths = derivation.problem, ProblemMaths(derivation.problem)
    plan = task_named(problem.task).lesson(derivation)
    if problem.scale:
        first, *rest = plan.slides
        plan = plan._replace(slides=[first, first._replace(macro="worked_scaling", arguments=()), *rest])
    tell = solved(derivation, "lesson", draws_regions=partial(draws_regions, problem))
    board = LessonPlot(problem, maths, plan) if problem.points and any(slide.scene for slide in plan.slides) else None
    context = {
        "problem": problem,
        "language": current().code,
        "maths": maths,
        "names": maths.names,
        "lesson": plan,
        "texts": [concluded(blocks(tell[slide.macro](*slide.arguments))) for slide in plan.slides],
        "drawings": list(dict.fromkeys(slide.drawing for slide in plan.slides if slide.drawing)),
        "board": board,
        "scenes": htmlsafe_json_dumps(board and board.script_data(), separators=(",", ":"), ensure_ascii=False),
        "chart": plan.chart and plotted_chart(plan.chart),
        "most_regions": MOST_REGIONS,
        "draws_regions": partial(draws_regions, problem),
        "asset": _asset,
        "svg": lambda drawing: Markup(to_svg(drawing)),
        "elements": lambda shapes: Markup(elements(shapes)),
    }
    return render("lesson/lesson.html", context)
