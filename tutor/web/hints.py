"""What hints are made from. `templates/web/hints.html` words them."""

from markupsafe import Markup

from tutor.document.notation import Chain, Notation
from tutor.engine.elbow import Drop, drops
from tutor.engine.loop import Labels
from tutor.exact.working import Expr, Rounded
from tutor.pages.maths import Maths
from tutor.problem.model import Kind
from tutor.render.story import Story, Terms, Update, Visit
from tutor.steps.derivation import Derivation
from tutor.steps.step import Step


class Clues:
    def __init__(self, derivation: Derivation, maths: Maths, step: Step) -> None:
        self._derivation = derivation
        self._story = Story(derivation)
        self._maths = maths
        self._step = step

    def formula(self, name: str, top: str, bottom: str = "") -> Markup:
        """A formula in words, which may be a fraction."""

        def write(notation: Notation) -> Chain:
            return [
                ("=", notation.fraction(notation.text(top), notation.text(bottom)) if bottom else notation.text(top))
            ]

        return self._maths.equation(name, write)

    def put_in(self, name: str, expr: Expr) -> Markup:
        """A line with its numbers put in, and not worked out."""
        line = expr.parts[0] if isinstance(expr, Rounded) else expr
        return self._maths.equation(name, lambda notation: [("=", notation.expression(line))])

    def beside(self, kind: Kind) -> list[Step]:
        """The steps of one kind in the same stage."""
        return self._derivation.at(self._step.stage, kind)

    def labels(self) -> Labels:
        """The clusters that a sum, or a centroid outside an iteration, is taken over."""
        derivation, stage = self._derivation, self._step.stage
        if stage.name == "k":
            return next(row.labels for row in derivation.curve if row.k == stage.number)
        return derivation.problem.start.partition if stage.name == "start" else derivation.labels

    def visit(self) -> Visit:
        stage = self._step.stage
        is_run = stage.name == "iteration"
        visits = self._story.episodes()[stage.number - 1].visits if is_run else self._story.visits(*stage)
        return next(visit for visit in visits if visit.point == self._step.point)

    def update(self) -> Update | None:
        """None for a centroid that is not worked out from one cluster's members."""
        step, stage = self._step, self._step.stage
        if step.id == "mean" or not isinstance(step.working, Expr):
            return None
        if step.point is not None:
            updates = self.visit().updates
        elif stage.name == "iteration":
            updates = self._story.episodes()[stage.number - 1].updates
        else:
            updates = self._story.updates(stage.name, stage.number, self.labels())
        return next((update for update in updates if update.step is step), None)

    def groups(self) -> list[Terms]:
        """The terms of a sum of squares; none where it only adds earlier answers."""
        step = self._step
        if self._derivation.problem.task == "wcss":
            return [] if step.cluster is None else [self._story.parts(self.labels())[step.cluster]]
        assert isinstance(step.working, Expr)
        return self._story.terms(step.working, self.labels())

    def drops(self) -> list[Drop]:
        derivation = self._derivation
        curve = {row.k: row.wcss for row in derivation.curve}
        return [drop for drop in drops(curve, len(derivation.problem.points)) if drop.considered]
