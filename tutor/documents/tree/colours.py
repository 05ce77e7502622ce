"""The colours of a page in every format. The stylesheets and Word's styles name them as `$INK` or `$chosen_shade`."""

from collections.abc import Callable
from string import Template

INK, PAPER = "#1b1f24", "#ffffff"
QUIET = "#4c5866"
ACCENT, ACCENT_SHADE = "#16456b", "#eef3f8"
WARNING, WARNING_SHADE = "#9a4a00", "#fdf3e7"
DARK_RULE, RULE, HEADING_RULE, FAINT_RULE = "#6c7b8a", "#9aa7b4", "#b9c6d2", "#d5dde5"

CELL_SHADES = {
    "chosen": "#e3ecf4",
    "unused": "#e4e8ec",
    "follows": ACCENT_SHADE,
    "incorrect": "#fdeceb",
    "unreadable": WARNING_SHADE,
}
VERDICT_INKS = {"correct": "#17643a", "follows": ACCENT, "incorrect": "#a1241b", "unreadable": "#854000"}

_BY_NAME = {
    **{name: value for name, value in globals().items() if name.isupper() and isinstance(value, str)},
    **{f"{role}_shade": colour for role, colour in CELL_SHADES.items()},
    **{f"{role}_ink": colour for role, colour in VERDICT_INKS.items()},
}


def with_colours(styles: str, spell: Callable[[str], str] = str) -> str:
    """The text of a file of styles with each `$name` replaced by its colour, as `spell` writes that."""
    return Template(styles).substitute({name: spell(colour) for name, colour in _BY_NAME.items()})
