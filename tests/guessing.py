"""Rules by which a student could pick an option, or a line of working, without looking at the data."""

import re
from collections import Counter
from fractions import Fraction as F
from math import floor

from tutor.documents.printers.text import plain
from tutor.documents.tree.maths import linear_chain
from tutor.documents.tree.nodes import Equation, Items, Paragraph
from tutor.pages.layout import lay_out


def numbers(value):
    return [floor(x * 10**6) / 10**6 for x in (value if isinstance(value, tuple) else (value,))]


def overlap(one, other):
    return len(set(one) & set(other))


def text_scores(texts):
    """What can be seen of each, as a number by which they can be put in order."""
    tokens = [re.findall(r"\w+|\S", text) for text in texts]
    signs = [frozenset(re.findall(r"[^\w\s]|²", text)) for text in texts]
    return {
        "place": list(range(len(texts))),
        "length": list(map(len, texts)),
        "likeness of text": [sum(overlap(one, other) for other in tokens) - len(set(one)) for one in tokens],
        "likeness of signs": list(map(signs.count, signs)),
    }


def value_scores(values):
    if isinstance(values[0], frozenset):
        flat = [frozenset().union(*[x if isinstance(x, frozenset) else {x} for x in value]) for value in values]
        return {
            "size": list(map(len, flat)),
            "likeness": [sum(len(one & other) for other in flat) - len(one) for one in flat],
            "shared clusters": [sum(len(one & other) for other in values) - len(one) for one in values],
            "first label": [min(one, default="") for one in flat],
            "last label": [max(one, default="") for one in flat],
        }
    if isinstance(values[0], str):
        return {"name": values}
    rows = list(map(numbers, values))
    gaps = [sorted(sum(abs(x - y) for x, y in zip(one, other)) for other in rows) for one in rows]
    tuples = [value if isinstance(value, tuple) else (value,) for value in values]
    return {f"coordinate {at}": list(column) for at, column in enumerate(zip(*rows))} | {
        "sum": list(map(sum, rows)),
        "distance from the rest": [round(sum(each), 4) for each in gaps],
        "distance from the nearest": [round(each[1], 4) for each in gaps],
        "shared coordinates": [sum(x == y for other in rows for x, y in zip(one, other)) for one in rows],
        "denominator": [sum(getattr(x, "denominator", 1000) for x in one) for one in tuples],
    }


def credit(scores, right):
    """For each rule "take the least, the second least, …", its chance of being right. Equal scores are drawn by lot."""
    for name, each in scores.items():
        alike, below = each.count(each[right]), sum(score < each[right] for score in each)
        yield from ((f"{name}: {rank + 1} of {len(each)}", F(1, alike)) for rank in range(below, below + alike))


def questions_to_guess(derivation):
    """Each choice and each line to find: its id, the scores of what is on offer, and the place of the right one."""
    for section in lay_out(derivation):
        steps = [derivation.steps[gap.id] for gap in section.gaps]
        lists = [block for block in section.blocks if isinstance(block, Items)]
        for step, listed in zip(steps, lists):
            scores = text_scores(list(map(plain, listed.items)))
            own = {"place": scores["place"]} if section.part.part.choices else scores | value_scores(step.offered)
            yield step.id, own, step.offered.index(step.value)
        if section.part and section.part.planted and len(steps) > 1:
            shown = (
                f"{block.name} {linear_chain(block.chain)}" if isinstance(block, Equation) else plain(block.content)
                for block in section.blocks
                if isinstance(block, Equation | Paragraph)
            )
            lines = [line.partition(" ")[2] for line in shown if re.match(r"\(\d+\) ", line)]
            yield steps[0].id, text_scores(lines), int(steps[0].value) - 1


def best_guesses(derivations):
    """For each box, the rule that does best over these sheets, and by how much of the marks it beats chance."""
    earned, chance = {}, Counter()
    for derivation in derivations:
        for id, scores, right in questions_to_guess(derivation):
            earned.setdefault(id, Counter()).update(dict(credit(scores, right)))
            chance[id] += F(1, len(scores["place"]))
    best = {id: rules.most_common(1)[0] for id, rules in earned.items()}
    return {id: (rule, (total - chance[id]) / len(derivations)) for id, (rule, total) in best.items()}
