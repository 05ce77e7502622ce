"""An exact-arithmetic K-Means tutor. `docs/python.md` describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tutor.api import check, solve
    from tutor.engine.kmeans import kmeans
    from tutor.errors import InputError
    from tutor.marking.reader import verify
    from tutor.problem.load import load

__all__ = ["InputError", "check", "kmeans", "load", "solve", "verify"]

_HOMES = {
    "InputError": "tutor.errors",
    "check": "tutor.api",
    "kmeans": "tutor.engine.kmeans",
    "load": "tutor.problem.load",
    "solve": "tutor.api",
    "verify": "tutor.marking.reader",
}


def __getattr__(name: str) -> Any:
    """Each name is imported on first use, so that the command line pays only for what it runs."""
    if name not in _HOMES:
        raise AttributeError(f"module 'tutor' has no attribute '{name}'")
    globals()[name] = value = getattr(import_module(_HOMES[name]), name)
    return value


def __dir__() -> list[str]:
    return __all__
