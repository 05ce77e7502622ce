"""How fast typed answers are read and judged, on one core: `python benchmarks/answers.py`.

Every answer in a round is distinct, and nothing caches answers.
"""

import random
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from math import isqrt
from time import process_time

from tutor import limits
from tutor.answers import shapes
from tutor.answers.answer import Context, Unreadable
from tutor.answers.precision import Precision
from tutor.maths.exact.decimals import decimal_text
from tutor.maths.exact.real import sqrt
from tutor.maths.exact.values import Value

Case = tuple[str, str, Value]

EACH = 500
ROUNDS = 3
CONTEXT = Context(tuple("ABCDEFGHIJKL"), features=2, clusters=EACH)
PRIMES = [n for n in range(2, 4000) if all(n % d for d in range(2, isqrt(n) + 1))]


def worked_distance(n: int) -> Case:
    square = (n - 1) ** 2 + 49
    working = f"d(A, C₂) = √[(1 − {n})² + (2 − 9)²] = √[{square - 49} + 49] = √{square}"
    return f"{working} ≈ {decimal_text(sqrt(square), 3)}", "number", sqrt(square)


def members(n: int) -> Case:
    labels = [label for place, label in enumerate(CONTEXT.labels) if n >> place & 1]
    return "{" + ",".join(labels) + "}", "members", frozenset(labels)


KINDS: dict[str, Callable[[int], Case]] = {
    "decimal": lambda n: (decimal_text(sqrt(n), 3), "number", sqrt(n)),
    "fraction": lambda n: (f"{n}/7", "number", Fraction(n, 7)),
    "root": lambda n: (f"3√{n}", "number", sqrt(9 * n)),
    "LaTeX": lambda n: (rf"\frac{{\sqrt{{{n}}}}}{{3}}", "number", sqrt(n) / 3),
    "worked chain": worked_distance,
    "point": lambda n: (f"({n}/3, {n}.5)", "point", (Fraction(n, 3), n + Fraction(1, 2))),
    "cluster": lambda n: (f"Cluster {n}", "cluster", n - 1),
    "members": members,
}

COSTLY = {
    "longest sum": "1+" * 999 + "1",
    "many roots": "+".join(f"√{p}" for p in PRIMES[:340]),
    "power of a sum": "(" + "+".join(f"√{p}" for p in PRIMES[:12]) + ")^100",
    "many quotients": "+".join(f"1/(1+√{p})" for p in PRIMES[:160]),
    "one over quotients": "1/(" + "+".join(f"1/(1+√{p})" for p in PRIMES[:6]) + ")",
    "long roots": "+".join(f"√(9^99*7^99*{p}+1)" for p in PRIMES[:100]),
    "long fractions": "+".join(["7^99/9^99*9^99/7^99"] * 100),
    "high roots": "+".join(f"{p}^(1/99)" for p in PRIMES[:150]),
    "tower": "9^9^9",
}


def answers_a_second(cases: list[Case]) -> float:
    start = process_time()
    verdicts = {
        getattr(shapes, shape.upper()).read(text, CONTEXT).judge([expected], Precision(3))
        for text, shape, expected in cases
    }
    seconds = process_time() - start
    assert verdicts == {"correct"} and len({text for text, _, _ in cases}) == len(cases)
    return len(cases) / seconds


def milliseconds(text: str) -> float:
    assert len(text) <= limits.ANSWER_LENGTH
    start = process_time()
    with suppress(Unreadable):
        shapes.NUMBER.read(text, CONTEXT).judge([sqrt(98)], Precision(3))
    return 1000 * (process_time() - start)


def start_up_milliseconds() -> float:
    script = (
        "from time import process_time as now; import tutor.maths.exact.values; start = now();"
        "from tutor.answers.verifying import verify; verify('7√2', 10); print(1000 * (now() - start))"
    )
    return float(subprocess.check_output([sys.executable, "-c", script]))


def main() -> None:
    by_kind = {kind: [make(n) for n in range(1, EACH + 1)] for kind, make in KINDS.items()}
    by_kind["all, shuffled"] = random.Random(0).sample(
        [case for cases in by_kind.values() for case in cases], EACH * len(KINDS)
    )
    for kind, cases in by_kind.items():
        print(f"{kind:20}{max(answers_a_second(cases) for _ in range(ROUNDS)):8,.0f} answers a second")
    for name, text in COSTLY.items():
        print(f"{name:20}{min(milliseconds(text) for _ in range(ROUNDS)):8.1f} ms")
    print(f"{'import, first answer':20}{min(start_up_milliseconds() for _ in range(ROUNDS)):8.1f} ms")


if __name__ == "__main__":
    main()
