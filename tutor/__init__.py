"""An exact-arithmetic K-Means tutor. `docs/python.md` describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tutor.answers.verifying import verify
    from tutor.errors import InputError
    from tutor.interfaces.api import check, solve
    from tutor.loading.load import load
    from tutor.maths.engine.kmeans import kmeans

__all__ = ["InputError", "check", "kmeans", "load", "solve", "verify"]

_HOMES = {
    "InputError": "tutor.errors",
    "check": "tutor.interfaces.api",
    "kmeans": "tutor.maths.engine.kmeans",
    "load": "tutor.loading.load",
    "solve": "tutor.interfaces.api",
    "verify": "tutor.answers.verifying",
}


def __getattr__(name: str) -> Any:
    """Each name is imported on first use, so that the command line pays only for what it runs."""
    if name not in _HOMES:
        raise AttributeError(f"module 'tutor' has no attribute '{name}'")
    globals()[name] = value = getattr(import_module(_HOMES[name]), name)
    return value


def __dir__() -> list[str]:
    return __all__
