"""What wording calls to show a problem's mathematics."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tutor.documents.printers.text import plain
from tutor.documents.tree.flow import Flow, inlines
from tutor.documents.tree.maths import Chain, Form, Piece, Radical, Stacked, Words, subscript
from tutor.documents.tree.nodes import Equation, Inline, Inlines, Math
from tutor.documents.tree.notation import LONGEST_EXACT, Notation, braced, joined
from tutor.exercise.steps.names import Names
from tutor.exercise.steps.step import Choice, Step, Working
from tutor.maths.exact.decimals import exact_places
from tutor.maths.exact.real import Point, Real
from tutor.maths.exact.working import Expr, Rounded
from tutor.problem.model import Problem

_FITS_IN_A_CELL = 50
_FITS_IN_A_COLUMN = 6


def _prefers_decimals(problem: Problem) -> bool:
    """Whether working is in decimals, as for decimal data or rounded centroids. Whole data and thirds get fractions."""
    problem = problem.as_set
    sample = [
        *problem.distances,
        *problem.points[:1000],
        *problem.start.centroids,
        problem.weights and problem.weights[:1000],
    ]
    places = {exact_places(x) for numbers in sample if numbers for x in numbers}
    return problem.rules.carry == "rounded" or (None not in places and not places <= {0})


def _text(words: Any) -> str:
    return plain(inlines(words))


def _words(words: Any) -> Form:
    return (Words(_text(words)),)


def _ends(chain: Chain) -> Chain:
    return chain if len(chain) < 3 else (chain[0], chain[-1])


class _Symbols(NamedTuple):
    """What a distance's wording writes its formula with: a letter for each of the two points."""

    features: int
    letters: tuple[str, str]

    def each(self, term: str, between: str) -> str:
        """The term for each feature, with the two coordinates in its fields. Of many, the middle ones are dots."""
        count = self.features
        numbers = [""] if count == 1 else [subscript(n) for n in range(1, count + 1) if n <= 2 or n == count]
        terms = [term.format(*(letter + n for letter in self.letters)) for n in numbers]
        return between.join([*terms[:2], *["…"] * (count > 3), *terms[2:]])

    def root(self, body: str) -> Radical:
        return Radical((body,))


class ProblemMaths:
    def __init__(self, problem: Problem) -> None:
        self.notation = Notation(problem.rules.places, _prefers_decimals(problem))
        self.names = Names(problem)
        self.problem = problem

    def line(self, name: Any, expr: Expr, formula: Any = ()) -> Equation:
        """A worked line, which may open with its formula in symbols."""
        return Equation(_text(name), (("=", _words(formula)),) * bool(formula) + self.notation.worked(expr))

    def step(self, step: Step, formula: Any = ()) -> Equation:
        assert isinstance(step.working, Expr)
        return self.line(self.names.symbol(step), step.working, formula)

    def put_in(self, name: Any, expr: Expr) -> Equation:
        """A line with its numbers put in, and not worked out."""
        line = expr.parts[0] if isinstance(expr, Rounded) else expr
        return Equation(_text(name), (("=", self.notation.expression(line)),))

    def formula(self, name: Any, top: Any, bottom: Any = ()) -> Equation:
        """A formula in words or symbols, which may be a fraction."""
        return Equation(_text(name), (("=", (Stacked(_words(top), _words(bottom)),) if bottom else _words(top)),))

    def result(self, name: Any, value: Real | Point) -> Equation:
        return Equation(_text(name), self.notation.value(value))

    def exact(self, value: Real | Point) -> Math:
        """The value in one form alone: the exact one, unless it is too long."""
        return Math(self.notation.value(value)[:1])

    def as_typed(self, value: Real) -> Math:
        """A number that the lecturer gave, which stays a decimal even beside whole data."""
        return Math(Notation(self.problem.rules.places, decimals=True).value(value)[:1])

    def named(self, name: str, value: Real | Point) -> Math:
        """`C₁ = (1, 2)`, as one piece that no line break parts."""
        sign, form = self.notation.value(value)[0]
        return Math((("=", (Words(f"{name}\u00a0{sign}\u00a0"), *form)),))

    def value(self, value: Real | Point, longest: int = LONGEST_EXACT) -> Math:
        """The value in its exact form, then its rounded one."""
        return Math(_ends(self.notation.value(value, longest)))

    def equal_to(self, value: Real | Point) -> Inlines:
        """The value with the sign that leads to it, to follow a name."""
        shown = self.cell(value)
        return ("= ", shown) if shown.chain[0][0] == "=" else (shown,)

    def cell(self, value: Real | Point) -> Math:
        return self.value(value, _FITS_IN_A_CELL)

    def brief(self, value: Real) -> Math:
        """The value in its exact form if that is short, and rounded if not."""
        return Math(self.notation.value(value, _FITS_IN_A_COLUMN)[:1])

    def decimal(self, value: Real | Point) -> Math:
        return Math(self.notation.value(value)[-1:])

    def answer(self, step: Step, value: Any) -> Inline:
        """An answer to the step, as it is printed."""
        return self.cell(value) if step.is_measured else step.shape.shown(value, self.names)

    def working(self, step: Step, working: Working) -> Inline:
        """Any step's working, run into a sentence."""
        return Math(self.notation.worked(working)) if isinstance(working, Expr) else self.answer(step, working.value)

    def lead(self, choice: Choice, largest: bool = False) -> tuple[str, bool] | None:
        """The winning option set against the runner-up, and whether that took more places than usual."""
        best = max if largest else min
        winner = best(choice.options)
        others = [option for option in choice.options if option != winner]
        if not others:
            return None
        one, other, is_close = self.notation.told_apart(winner, best(others))
        return f"{one}\u00a0{'>' if largest else '<'}\u00a0{other}", is_close

    def term(self, index: int, cluster: int) -> str:
        """One point's term in a sum of squares."""
        difference = f"{self.names.point(index)} − {self.names.centroid(cluster)}"
        square = f"({difference})²" if len(self.problem.features) == 1 else f"‖{difference}‖²"
        return f"w{square}" if self.problem.weights else square

    def braces(self, name: str, groups: Sequence[Any]) -> Equation:
        """A sum of squares in symbols, with each cluster's terms under a brace."""

        def terms(group: Any) -> Form:
            named = [(Words(self.term(index, group.cluster).replace(" ", "\u00a0")),) for index in group.members]
            return braced(joined(named if len(named) <= 6 else [*named[:2], ("…",), named[-1]], " + "), group.cluster)

        return Equation(name, (("=", joined(map(terms, groups), " + ")),))

    def distance_formula(self, other: str) -> Flow:
        """The distance from X to `other` in symbols, with other letters where x₁ or μ₁ names a point or a centroid."""
        count = len(self.problem.features)
        is_taken = count > 1 and (other == other.lower() or any(self.names.label(x) != x for x in self.problem.labels))
        symbols = _Symbols(count, ("p", "q") if is_taken else ("x", other.lower()))
        ends = f"({symbols.each('{0}', ', ')}), ({symbols.each('{1}', ', ')})" if is_taken else f"X, {other}"

        def line(body: Piece) -> Equation:
            return Equation(f"{self.names.d}({ends})", (("=", (body,)),))

        return self.names.of_distance.formula(line, symbols)
