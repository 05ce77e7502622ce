"""The shapes of answer that are a small whole number: which cluster, and which K."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from tutor.answers.answer import ONE_ANSWER, Answer, Context, Unreadable, Verdict
from tutor.answers.characters import plain, trimmed
from tutor.answers.precision import Precision
from tutor.answers.shape import AnswerShape, Dropdown, PointNames
from tutor.documents.language import N_, gettext
from tutor.maths.exact.values import Value
from tutor.problem.model import Problem

_SPELLED = {
    word: number
    for words in (
        "one two three four five six seven eight nine ten eleven twelve",
        "first second third fourth fifth sixth seventh eighth ninth tenth",
        "i ii iii iv v vi vii viii ix",
    )
    for number, word in enumerate(words.split(), 1)
}
_NUMBER = rf"(?:(?<![\d.])\d{{1,9}}(?:\.0+|st|nd|rd|th)?(?![\d.]\d|\d)|\b(?:{'|'.join(_SPELLED)})\b)"
_DOUBT = r"\b(?:or|not|never|either|neither|both|maybe|between|except|unless)\b|n't|[≠∉±!]"

_CLUSTER = r"(?:cl[uú]sters?|clust|centroid|cent(?:er|re)|group|class|mean|cl|mu|[ckgmsμс])"
_NAMED = rf"(?<![^\W\d]){_CLUSTER}[ .-]?(?:no\.? ?|number |# ?)?\(?{_NUMBER}\)?"
_WHICH = (
    rf"(?:the )?(?:cluster (?:of )?)?{_NAMED}'?"
    rf"|(?:the |no\.? ?|number |# ?)?{_NUMBER}(?: (?:cluster|centroid|cent(?:er|re)|group|one))?"
)
_LEADS_TO = r"[→=:∈]|\b(?:so|to|in|into|is|joins?|with|stays|remains|still|therefore|hence)\b"
_REASON = (
    r",? (?:because|since|as(?! well)|than) .*| is (?:the )?(?:closer|closest|nearer|nearest)"
    r"| ?\((?:[^()]|\([^()]*\))*\)"
)

_ABOUT_A_CLUSTER = (
    rf"{_CLUSTER}|{'|'.join(_SPELLED)}|[a-z]|st|nd|rd|th|so|to|in|into|is|are|joins?|with|stays?|remains?|still"
    r"|therefore|hence|thus|it|its|the|an|this|point|answer|ans|and|as|of|by|for|than|from|then|now|new|same|again"
    r"|(?:re)?assign(?:ed|ment)?|goes|go|belongs?|moves?|moved|put|choose|pick|be|should|will|we|has|member"
    r"|clos(?:er|est)|near(?:er|est)|small(?:er|est)|low(?:er|est)|short(?:er|est)|less|least|first|min|argmin"
    r"|dist(?:ances?)?|sqrt|vs|tied?|rule|equal|index|number(?:ed)?|unchanged|because|since|was"
)

_NO_ELBOW = r"(?:there is |there's )?(?:none|null|no(?: clear| obvious)? elbow(?: point)?|no)"
_ABOUT_K = (
    r"\b(?:the|an?|elbow|knee|point|is|occurs|lies|appears|at|in|when|best|optimal|optimum|value|number|of|answer|so"
    r"|i|we|would|should|be|choose|pick|use|clusters?|groups?|k(?:opt)?)(?![a-z])\^?\*?"
)


@dataclass(frozen=True)
class Count(Answer):
    number: int | None
    text: str

    def judge(self, accepted: Sequence[Value], precision: Precision) -> Verdict:
        return "correct" if self.number in accepted else "incorrect"

    def value(self, near: Value) -> Value:
        return self.number

    def shown(self, near: Value) -> str:
        return self.text


class ClusterShape(AnswerShape):
    """A cluster's number, counted from 0."""

    name, is_guessable, is_ordered = "cluster", True, True
    in_sentence = N_("cluster {number}")

    def read_english(self, typed: str, context: Context) -> Count:
        text = _folded(typed)
        if re.search(_DOUBT, text):
            raise Unreadable(ONE_ANSWER)
        number = _cluster_in(text, context)
        if number is None:
            if context.clusters:
                raise Unreadable(
                    "This does not name one cluster. Type its number from 1 to {k}, such as 1 or C1.",
                    k=context.clusters,
                )
            raise Unreadable("This does not name one cluster. Type its number, such as 1 or C1.")
        return Count(number - 1, f"cluster {number}")

    def text(self, value: int, labels: Sequence[str]) -> str:
        return str(value + 1)

    def shown(self, value: int, names: PointNames) -> str:
        return str(value + 1)

    def translated(self, read_as: str) -> str:
        return read_as.removeprefix("cluster ")

    def how_to_type(self, features: int) -> str:
        return N_("Type the cluster's number.")

    def candidates(self, problem: Problem, options: Sequence[str], count: int) -> Sequence[int]:
        return range(problem.k or min(len(problem.labels), count))

    def lms_choices(self, box: Dropdown) -> dict[str, Any]:
        # Moodle refuses a list of one.
        count = max(2, box.problem.k if max(box.right) < box.problem.k else len(box.labels))
        return {gettext("Cluster {number}").format(number=cluster + 1): cluster for cluster in range(count)}


class KShape(AnswerShape):
    """A number of clusters, or None for no elbow."""

    name, is_guessable, is_ordered = "k", True, True

    def read_english(self, typed: str, context: Context) -> Count:
        text = re.sub(r",? (?:because|since|where) .*", "", _folded(typed))
        rest = re.sub(rf"{_ABOUT_K}|[=:→(),]", " ", text).strip()
        if re.fullmatch(_NO_ELBOW, text) or rest in ("none", "null"):
            return Count(None, "no elbow")
        if not re.fullmatch(_NUMBER, rest):
            raise Unreadable("This does not give one K. Type a whole number such as 3, or 'none' if there is no elbow.")
        number = _numbers_in(rest)[0]
        return Count(number, f"K = {number}")

    def shown(self, value: int | None, names: PointNames) -> str:
        return gettext("no elbow") if value is None else f"K = {value}"

    def translated(self, read_as: str) -> str:
        return gettext(read_as)

    def how_to_type(self, features: int) -> str:
        return N_("Type a whole number.")

    def candidates(self, problem: Problem, options: Sequence[str], count: int) -> Sequence[int]:
        return problem.ks if len(problem.ks) > 1 else range(1, len(problem.labels) + 1)

    def lms_choices(self, box: Dropdown) -> dict[str, Any]:
        ks = box.problem.ks if len(box.problem.ks) > 1 and box.key in box.problem.ks else range(1, len(box.labels) + 1)
        return {self.shown(k, box.names): k for k in (*ks, *box.right)}


def _folded(text: str) -> str:
    text = re.sub(r"[_{}\[\]]", "", trimmed(plain(text)).casefold())
    return text[1:-1].strip() if re.fullmatch(r"\([^()]*\)", text) else text


def _numbers_in(text: str) -> list[int]:
    found = re.findall(_NUMBER, text)
    return [_SPELLED.get(number) or int(re.split(r"\D", number)[0]) for number in found]


def _cluster_in(text: str, context: Context) -> int | None:
    """The cluster that ends a sentence such as `0 < 9.899, so A joins cluster 1`, if no other is put forward."""
    if re.fullmatch(_WHICH, text):
        return _numbers_in(text)[0]
    sentence = re.fullmatch(rf"(?:(.{{0,200}})(?:{_LEADS_TO}) ?)??({_WHICH})({_REASON})?", text)
    if not sentence:
        return None
    lead, which, reason = sentence.groups("")
    number = _numbers_in(which)[0]
    lead = re.sub(r"\bd2?\([^()]*\)|\bfrom .*", "", lead)
    labels = {_folded(label) for label in context.labels}
    if not _is_known(lead + reason * ("(" in reason[:2]), labels):
        return None
    rivals = [name for name in re.findall(_NAMED, lead) if name not in labels]
    if "(" in reason[:2]:
        rivals += re.findall(rf"{_NAMED}|(?<=\(){_NUMBER}(?=\))", reason)
    is_bare = re.fullmatch(_NUMBER, which) and "→" not in text
    if is_bare and re.fullmatch(_NUMBER, lead.strip()) and lead.strip() not in labels:
        rivals.append(lead)
    return number if all(_numbers_in(name)[0] == number for name in rivals) else None


def _is_known(text: str, labels: Collection[str]) -> bool:
    """Whether every word is a label or a usual word about clusters. Any other might deny the answer beside it."""
    in_labels = {word for label in labels for word in re.findall(r"[^\W\d]+", label)}
    return all(word in in_labels or re.fullmatch(_ABOUT_A_CLUSTER, word) for word in re.findall(r"[^\W\d]+", text))
