"""A problem as it is being written. The file itself changes only when the lecturer saves."""

import json
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from tutor import limits
from tutor.course.grades.editing import Conflict
from tutor.files.output import write_files
from tutor.files.text import decode, read_bytes
from tutor.interfaces.desk.folder import DESK_FOLDER, DeskFolder


class ProblemDraft(NamedTuple):
    text: str
    base: str
    """The digest of the file that it started from."""

    @property
    def digest(self) -> str:
        return _digest(self.text)


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def draft_path(folder: DeskFolder, problem: Path) -> Path:
    return folder.inside(DESK_FOLDER, "drafts", f"{problem.name}.json")


class ProblemFile:
    def __init__(self, folder: DeskFolder, path: Path) -> None:
        self.path, self._draft = path, draft_path(folder, path)

    @property
    def saved(self) -> ProblemDraft:
        text = decode(read_bytes(self.path, limits.YAML_BYTES), self.path).text.replace("\r\n", "\n")
        return ProblemDraft(text, _digest(text))

    @property
    def has_draft(self) -> bool:
        return self._draft.is_file()

    @property
    def draft(self) -> ProblemDraft:
        return ProblemDraft(*json.loads(self._draft.read_bytes())) if self.has_draft else self.saved

    def unseen_draft(self, draft: ProblemDraft, seen: str) -> ProblemDraft | None:
        """The draft that this one would replace, unless it is the one whose digest its writer last saw."""
        kept = self.draft
        return kept if self.has_draft and kept.digest not in (seen, draft.digest) else None

    def keep(self, draft: ProblemDraft) -> None:
        if draft.text == self.saved.text:
            self._draft.unlink(missing_ok=True)
        else:
            write_files(self._draft.parent, {self._draft.name: json.dumps(draft)})

    def save(self, draft: ProblemDraft, overwrite: bool = False) -> None:
        self.keep(draft)
        if not overwrite and draft.base != self.saved.base and draft.text != self.saved.text:
            raise Conflict("The file has been changed elsewhere since you began. Your version is kept as a draft.")
        write_files(self.path.parent, {self.path.name: draft.text})
        self._draft.unlink(missing_ok=True)
