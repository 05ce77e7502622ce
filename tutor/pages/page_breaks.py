"""Where the pages of a paper may end."""

from collections.abc import Iterator
from itertools import pairwise

from tutor.documents.printers.heights import lines_of
from tutor.documents.tree.nodes import Block, Blocks, Group, Heading, PageBreak

_LINES_ON_A_PAGE = 34


def paged(paper: Blocks, new_pages: bool) -> Iterator[Block]:
    """The blocks with each question on a new page, or else with its opening on the same page as its first part."""
    starts = [at for at, block in enumerate(paper) if isinstance(block, Heading) and block.level == 2]
    yield from paper[: starts[0]]
    for start, end in pairwise([*starts, len(paper)]):
        question = paper[start:end]
        if new_pages:
            yield from (*[PageBreak()] * (start != starts[0]), *question)
        else:
            yield from _opening_kept(question)


def _opening_kept(question: Blocks) -> Blocks:
    end = next((at for at, block in enumerate(question, 1) if isinstance(block, Group) and block.id), 0)
    opening = Group("opening", question[:end])
    # What is too tall for any page would be moved to the next all the same, and leave this one empty.
    return (opening, *question[end:]) if 0 < lines_of(opening) <= _LINES_ON_A_PAGE else question
