"""A kind of step, defined once for the sheet, the marker, the hints and the exports."""

from dataclasses import dataclass

from tutor.answers.shape import AnswerShape


@dataclass(frozen=True, eq=False)
class Kind:
    """A kind of step. Its texts are messages, with the fields of `Names.words` and these, of the step.

    {point} and {other} are points, {cluster} is the cluster's number, {sub} the same as a subscript, {centroid} its
    centroid's symbol, {start} the point that it starts on, and {tag} the step's tag. {ordinal} is the tag, or else the
    cluster's number, as a word.
    """

    name: str
    """What `ask` calls it. Kinds may share a name, and are then marked as one."""
    shape: AnswerShape
    question: str
    """The words that ask for it, which stand alone and give away no answer."""
    symbol: str = ""
    """The left-hand side of its line of working."""
    column: str = ""
    """Its column's title, where it is about a point or a cluster."""
    id: str = ""
    """Its name within an id, where that is not `name`."""
    told_as: str = ""
    """What the names of the macros that tell it open with, where that is not `name`."""
    is_symmetric: bool = False
    """Whether its two points may be named in either order."""
    request: str = ""
    """What a part says that asks several of these and has no words of its own."""
    is_for_parts: bool = False
    """Whether only a part can ask it, since a whole sheet's boxes would give it away."""
    is_by_name: bool = False
    """Whether a part asks it only by its own name, and not by the start of its id."""
    counts_rounds: bool = False
    """Whether its value is the number of the last round, which a heading must then not show."""
    bounds: tuple[int | None, int | None] = (0, None)
    """The least and the most that such a number can be. A wrong answer beyond them is absurd."""
    is_among_data: bool = False
    """Whether such a point is absurd outside the range of the data."""
    needs: str = ""
    """A key of the problem file without which there is no such step."""
