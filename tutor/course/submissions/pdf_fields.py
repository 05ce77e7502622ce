"""A question's id as the name of a PDF form field, and back.

In a PDF the periods of a name separate nested fields. So no part may be empty, and a field that holds an answer,
such as `wcss`, cannot also hold other fields, such as `wcss.C1`. A part that would break either rule is padded.
"""

from collections.abc import Collection, Iterable

CODE_KEY = "SheetCode"
"""The property of the file that holds the sheet's code."""
_PAD = "¤"


def field_paths(ids: Collection[str]) -> dict[str, tuple[str, ...]]:
    """The path of each id's field: the names of its ancestors, and then its own."""
    paths = {id: tuple(part or _PAD for part in id.split(".")) for id in ids}
    parents = {path[:depth] for path in paths.values() for depth in range(len(path))}
    return {id: (*path[:-1], path[-1] + _PAD) if path in parents else path for id, path in paths.items()}


def field_id(path: Iterable[str]) -> str:
    return ".".join(part.rstrip(_PAD) for part in path)
