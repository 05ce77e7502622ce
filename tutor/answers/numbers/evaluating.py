"""Evaluating a syntax tree, to give the chain of numbers or points that it states."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cmp_to_key, reduce
from typing import TypeAlias

from lark import Token, Tree

from tutor import limits
from tutor.answers.answer import Unreadable
from tutor.answers.numbers.arithmetic import Calculator, NoValue
from tutor.answers.numbers.claims import Claim
from tutor.answers.numbers.numerals import read_numeral
from tutor.answers.numbers.syntax import TOO_DEEP, Node
from tutor.documents.language import N_
from tutor.maths.exact.real import ZERO, Real

Vector: TypeAlias = tuple[Claim, ...]
"""The coordinates of a point. A number is a vector of one."""

_LEVELS_IN_A_BRACKET = 7
_MISMATCH = N_("This mixes points and numbers in a way that has no value. Type the result alone.")


def _worked(value: Real, *sources: Claim) -> Claim:
    places, approximate = None, False
    for source in sources:
        if source.places and (places is None or source.places < places):
            places = source.places
        approximate |= source.approximate
    return Claim(value, places, approximate=approximate)


def _number(vector: Vector) -> Claim:
    if len(vector) != 1:
        raise NoValue(_MISMATCH)
    return vector[0]


def _split(items: Sequence[Node], links: str) -> list[list[Node]]:
    pieces: list[list[Node]] = [[]]
    for item in items:
        if isinstance(item, Token) and item.type == "LINK" and item in links:
            pieces.append([])
        else:
            pieces[-1].append(item)
    return pieces


def _is_whole_point(part: list[Node]) -> bool:
    first = part[0]
    return (
        len(part) == 1 and isinstance(first, Tree) and first.data == "group" and len(_split(first.children, ",;")) > 1
    )


class Evaluation:
    """One way of valuing a tree. With `tight`, a/b(c) is a/(bc); `divides_a_product` says whether that came up."""

    def __init__(self, arithmetic: Calculator, tight: bool = False) -> None:
        self._arithmetic = arithmetic
        self._tight = tight
        self._depth = 0
        self.divides_a_product = False

    def chain(self, items: Sequence[Node]) -> list[Vector]:
        """The parts between equals signs. Chains inside the coordinates of a point give a part for each step."""
        if len(items) == 1:
            only = items[0]
            if isinstance(only, Tree) and only.data == "group":
                return self.chain(only.children[1:-1])
            return [self._value(only)]
        parts, coordinates = _split(items, "="), _split(items, ",;")
        widths = {len(_split(part, ",;")) for part in parts}
        if len(parts) > 1 and (len(widths) == 1 or any(map(_is_whole_point, parts))):
            return [vector for part in parts for vector in self.chain(part)]
        chains = [[_number(vector) for vector in self.chain(coordinate)] for coordinate in coordinates]
        steps = max(map(len, chains))
        self._arithmetic.spend(steps * len(chains) * 20)
        return [tuple(chain[min(step, len(chain) - 1)] for chain in chains) for step in range(steps)]

    def _value(self, node: Node) -> Vector:
        if isinstance(node, Token):
            claim = read_numeral(node)
            self._arithmetic.checked(claim.value)
            return (claim,)
        self._depth += 1
        if self._depth > _LEVELS_IN_A_BRACKET * limits.ANSWER_NESTING:
            raise Unreadable(TOO_DEEP, most=limits.ANSWER_NESTING)
        vector: Vector = getattr(self, f"_{node.data}")(*node.children)
        self._depth -= 1
        return vector

    def _arguments(self, items: Sequence[Node]) -> list[Vector]:
        if "=" in items[1::2]:
            raise Unreadable("An equals sign is inside a calculation. Type each step in full, with = between them.")
        return [self._value(item) for item in items[::2]]

    def _group(self, *items: Node) -> Vector:
        vectors = self._arguments(items[1:-1])
        return vectors[0] if len(vectors) == 1 else tuple(map(_number, vectors))

    def _signed(self, sign: Token, operand: Node) -> Vector:
        vector = self._value(operand)
        return tuple(map(self._negated, vector)) if sign == "-" else vector

    def _sum(self, first: Node, *rest: Node) -> Vector:
        terms = (self._signed(sign, term) for sign, term in zip(rest[::2], rest[1::2]) if isinstance(sign, Token))
        return self._total([self._value(first), *terms])

    def _product(self, first: Node, *rest: Node) -> Vector:
        result = self._value(first)
        for operator, factor in zip(rest[::2], rest[1::2]):
            if operator == "*":
                result = self._times(result, self._value(factor))
                continue
            if isinstance(factor, Tree) and factor.data == "beside":
                self.divides_a_product = True
                if not self._tight:
                    divisor, *others = map(self._value, factor.children)
                    result = reduce(self._times, others, self._over(result, divisor))
                    continue
            result = self._over(result, self._value(factor))
        return result

    def _beside(self, *factors: Node) -> Vector:
        return reduce(self._times, map(self._value, factors))

    def _fraction(self, top: Node, bottom: Node) -> Vector:
        return self._over(self._value(top), self._value(bottom))

    def _power(self, base: Node, exponent: Node) -> Vector:
        return self._raised(_number(self._value(base)), _number(self._value(exponent)))

    def _root(self, sign: Token, radicand: Node) -> Vector:
        return (self._rooted(_number(self._value(radicand)), int(sign[2:] or 2)),)

    def _call(self, name: Token, group: Tree[Token]) -> Vector:
        vectors = self._arguments(group.children[1:-1])
        if name == "abs":
            return (self._length(vectors[0] if len(vectors) == 1 else tuple(map(_number, vectors))),)
        if len(vectors) == 1:
            vectors = [(claim,) for claim in vectors[0]]
        if len(vectors) < 2 or (name == "pow" and len(vectors) > 2):
            raise Unreadable("Type {name} with a comma and a space between its values, as in {name}(3, 2).", name=name)
        if name in ("sum", "mean"):
            total = self._total(vectors)
            return total if name == "sum" else self._over(total, (Claim(Fraction(len(vectors))),))
        claims = tuple(map(_number, vectors))
        if name == "pow":
            return self._raised(*claims)
        if name == "hypot":
            return (self._length(claims),)
        ordered = sorted((claim.value for claim in claims), key=cmp_to_key(self._arithmetic.order))
        if name == "median":
            middle = self._arithmetic.add(ordered[len(ordered) // 2], ordered[(len(ordered) - 1) // 2])
            return (_worked(self._arithmetic.multiply(middle, Fraction(1, 2)), *claims),)
        chosen = ordered[0 if name == "min" else -1]
        return (_worked(chosen, *(claim for claim in claims if claim.value is chosen or claim.approximate)),)

    def _negated(self, claim: Claim) -> Claim:
        dots = None if claim.before_dots is None else -claim.before_dots
        return Claim(self._arithmetic.negated(claim.value), claim.places, claim.plain, dots, claim.approximate)

    def _total(self, vectors: list[Vector]) -> Vector:
        if len(set(map(len, vectors))) > 1:
            raise NoValue(_MISMATCH)
        return tuple(_worked(self._arithmetic.total([term.value for term in terms]), *terms) for terms in zip(*vectors))

    def _times(self, left: Vector, right: Vector) -> Vector:
        return self._scaled(self._arithmetic.multiply, *((left, right) if len(right) == 1 else (right, left)))

    def _over(self, top: Vector, bottom: Vector) -> Vector:
        return self._scaled(self._arithmetic.divide, top, bottom)

    @staticmethod
    def _scaled(operation: Callable[[Real, Real], Real], vector: Vector, by: Vector) -> Vector:
        scale = _number(by)
        return tuple(_worked(operation(claim.value, scale.value), claim, scale) for claim in vector)

    def _raised(self, base: Claim, exponent: Claim) -> Vector:
        if not isinstance(exponent.value, Fraction) or exponent.approximate:
            raise Unreadable("An exponent must be a whole number or a fraction. Type the value without it.")
        # A decimal in the exponent is not a rounded one: 98^0.5 is exact.
        power = _worked(self._arithmetic.power(base.value, exponent.value.numerator), base)
        return (power if exponent.value.denominator == 1 else self._rooted(power, exponent.value.denominator),)

    def _rooted(self, claim: Claim, degree: int) -> Claim:
        root, approximate = self._arithmetic.root(claim.value, degree)
        return _worked(root, claim, Claim(root, approximate=approximate))

    def _length(self, vector: Vector) -> Claim:
        if len(vector) == 1:
            return self._negated(vector[0]) if self._arithmetic.order(vector[0].value, ZERO) < 0 else vector[0]
        return self._rooted(_number(self._total([self._times((each,), (each,)) for each in vector])), 2)
