"""A paper's questions, one after another, with what they share said once."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from tutor.documents.tree.flow import blocks, items_of
from tutor.documents.tree.nodes import Block, Blocks, Group, Heading, Inline, Inlines
from tutor.documents.wording.macros import Wording
from tutor.exercise.steps.derivation import Derivation
from tutor.pages.template_context import AlreadySaid, setting, usual_rules

Binding = Callable[..., Wording]
"""A function that binds a question's wording, such as `setting` or `solved`."""


def _shared_rules(paper: Derivation, tellers: list[Wording]) -> list[Inlines]:
    """The rules that several questions print, and that no question has in another form under the same heading."""
    rules = [items_of(tell.all_rules()) for tell in tellers]
    printed = Counter(rule for one, own in zip(paper.each, rules) for rule in _printed(one, own))
    forms = Counter(rule[0] for rule in {rule for own in rules for rule in own})
    return [rule for rule, count in printed.items() if count > 1 and forms[rule[0]] == 1]


def _changed_rules(paper: Derivation, tellers: list[Wording]) -> set[Inline]:
    usual = (items_of(usual_rules(one, one.problem.as_set)) for one in paper.each)
    return {rule[0] for tell, own in zip(tellers, usual) for rule in items_of(tell.all_rules()) if rule not in own}


def _printed(question: Derivation, rules: list[Inlines]) -> list[Inlines]:
    """The rules that a question prints. The last, on how to round, is stated even with the box switched off."""
    return rules[-1:] if "rules" in question.problem.hidden else rules


def _demoted(block: Block) -> Block:
    if isinstance(block, Group):
        return replace(block, blocks=tuple(map(_demoted, block.blocks)))
    return replace(block, level=3 if block.level == 2 else 4) if isinstance(block, Heading) else block


def each_question(
    derivation: Derivation, bind: Binding, tell_one: Callable[[Wording], Any], with_rules: bool = True
) -> Blocks:
    """What `tell_one` gives for each question of a paper, under its heading; or for a lone problem, as it is."""
    if not derivation.within:
        return blocks(tell_one(bind(derivation)))
    settings = list(map(setting, derivation.each))
    shared, data = _shared_rules(derivation, settings), [tell.data() for tell in settings]
    changed = _changed_rules(derivation, settings) if any("rules" in q.problem.hidden for q in derivation.each) else ()
    told = list(blocks(settings[0].rules_box(shared, is_shared=True)) if with_rules else ())
    for at, one in enumerate(derivation.each):
        first = data.index(data[at])
        tell = bind(one, said=AlreadySaid(shared, first + 1 if data[at] and first < at else 0, changed))
        told += [*blocks(tell.question_heading()), *map(_demoted, blocks(tell_one(tell)))]
    return tuple(told)
