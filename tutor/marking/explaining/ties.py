"""A student who settled a tie the other way, in a step that has no answer on their sheet."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import takewhile

from tutor.marking.explaining.faults import slips
from tutor.marking.explaining.following import Following
from tutor.marking.explaining.method import Method
from tutor.marking.rounding.carried import Lookup
from tutor.steps.step import Choice

_MOST_ROUTES = 100
_MOST_STEPS = 20_000
"""Over all the routes tried, since a grid of points has more than could be."""


def along_best_route(start: Following, tried: Callable[[Method], Following]) -> Following:
    """The route through the ties that leaves the fewest slips. Routes that fit better are explored first."""
    best = start
    waiting = [(start, _other_routes(start))]
    for _ in range(min(_MOST_ROUTES, _MOST_STEPS // len(start.own) + 2)):
        method = None
        while waiting and not (method := next(waiting[0][1], None)):
            del waiting[0]
        if method is None or not slips(best):
            break
        following = tried(method)
        best = min(best, following, key=lambda each: len(slips(each)))
        waiting.append((following, _other_routes(following)))
        waiting.sort(key=lambda entry: len(slips(entry[0])))
    return best


def _other_routes(following: Following) -> Iterator[Method]:
    """Each leaves this one at a tie after its last departure from the key, and before its last slip."""
    method, wrong = following.method, slips(following)
    ids = list(takewhile(lambda id: id != wrong[-1].step.id, following.own)) if wrong else []
    departures = [at for at, id in enumerate(ids) if id in method.ties]
    for id in ids[max(departures, default=-1) + 1 :]:
        step = following.own[id]
        if id not in following.script.answers and isinstance(step.working, Choice) and step.working.tied:
            for other in step.alternatives(Lookup(following.own)):
                if other.evaluate() != step.value:
                    yield replace(method, ties={**method.ties, id: other.evaluate()})
