"""Who a sheet or a mark belongs to."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Literal
from unicodedata import normalize

from tutor.documents.language import gettext

Identity = Literal[
    "email", "username", "id_number", "canvas_id", "sis_id", "participant", "section", "groups", "brightspace"
]
"""What a roster may record of a student besides id and name. `participant` is the number by which one Moodle
assignment knows them. `brightspace` says only that they came from its export."""

_PLAIN_FILE_NAME = re.compile(r"(?!(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))[a-z0-9][a-z0-9_@.+-]{0,79}", re.I | re.A)
_STRUCK_THROUGH = str.maketrans("łøđı", "lodi")
"""Letters that Unicode does not part from their marks."""


def folded(text: str) -> str:
    """An id or a name without its letter case, accent encoding and spare spaces."""
    return " ".join(normalize("NFC", text).casefold().split())


def unaccented(text: str) -> str:
    """The text without accents or letter case, for finding a name however it is typed."""
    return re.sub("[\u0300-\u036f]", "", normalize("NFKD", text).casefold()).translate(_STRUCK_THROUGH)


@dataclass(frozen=True)
class Student:
    id: str
    name: str = ""
    identity: Mapping[Identity, str] = field(default_factory=dict)
    """What else the roster or the LMS knows them by."""

    @property
    def key(self) -> str:
        return folded(self.id)

    @property
    def aliases(self) -> list[str]:
        """What else picks out this one student, folded like `key`."""
        shared = ("participant", "section", "groups", "brightspace")
        return [folded(value) for kind, value in self.identity.items() if kind not in shared]

    @property
    def groups(self) -> list[str]:
        listed = self.identity.get("groups") or self.identity.get("section", "")
        return [group.strip() for group in listed.split(",") if group.strip()]

    @property
    def label(self) -> str:
        return f"{self.name} ({self.id})" if self.name else gettext("Student {id}").format(id=self.id)

    @property
    def file_name(self) -> str:
        """A name for the student's files: the id if that is safe on every system, or else a safe form of it."""
        if _PLAIN_FILE_NAME.fullmatch(self.id):
            return self.id
        return f"_{re.sub(r'[^A-Za-z0-9]+', '-', self.id)[:40].strip('-')}-{sha256(self.id.encode()).hexdigest()[:10]}"


def numbered(count: int) -> tuple[Student, ...]:
    """Stand-ins with the ids 1 to `count`, for a set with no roster."""
    return tuple(Student(str(number)) for number in range(1, count + 1))
