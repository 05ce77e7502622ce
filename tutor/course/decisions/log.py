"""`marks/decisions.sqlite`, which holds a set's decisions. It has a lock of its own, so a save waits for no marking."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from tutor.course.decisions.record import Change, Decision, Decisions, Slot
from tutor.course.sets.folders import MARKS
from tutor.errors import InputError

LOG_FILE = "decisions.sqlite"

_FORMAT = 3
_TABLES = (
    "CREATE TABLE changes (number INTEGER PRIMARY KEY, time TEXT, who TEXT, decisions TEXT, undoes INTEGER)",
    "CREATE TABLE lines (lines TEXT)",
    f"PRAGMA user_version = {_FORMAT}",
)
_WAIT_SECONDS = 20


def now() -> str:
    return datetime.now().isoformat(timespec="seconds")


class Transaction:
    """A write to the decision log, during which nobody else can change the decisions."""

    def __init__(self, connection: sqlite3.Connection, decisions: Decisions) -> None:
        self._connection, self.decisions = connection, decisions

    def decide(self, who: str, values: Mapping[Slot, Any], undoes: int | None = None) -> Change | None:
        """Record the values that differ from those in force, and return that change. None if none differs."""
        made = (Decision(slot, self.decisions.in_force.get(slot), value) for slot, value in values.items())
        new = tuple(decision for decision in made if decision.before != decision.after)
        return self.append(who, new, undoes) if new else None

    def append(self, who: str, decisions: tuple[Decision, ...], undoes: int | None = None, time: str = "") -> Change:
        row = (len(self.decisions.changes) + 1, time or now(), who, json.dumps(decisions), undoes)
        self._connection.execute("INSERT INTO changes VALUES (?, ?, ?, ?, ?)", row)
        self.decisions = self.decisions.after([_change(row)])
        return self.decisions.changes[-1]

    def keep_lines(self, lines: Mapping[Slot, Any]) -> None:
        self._connection.execute("DELETE FROM lines")
        self._connection.execute("INSERT INTO lines VALUES (?)", [json.dumps(list(lines.items()))])


class DecisionLog:
    """The stored decisions of one class set, which threads and programs may share."""

    def __init__(self, folder: Path) -> None:
        self.path, self._known = folder / MARKS / LOG_FILE, Decisions()

    def read(self) -> Decisions:
        """The set's decisions. The same object is returned for as long as nothing changes."""
        if not self.path.exists():
            self._known = Decisions() if self._known.changes else self._known
            return self._known
        with self._connected() as connection:
            return self._read(connection)

    def lines(self) -> dict[Slot, Any]:
        """What `overrides.csv` said when it was last read."""
        if not self.path.exists():
            return {}
        with self._connected() as connection:
            rows = connection.execute("SELECT lines FROM lines") if self._has_tables(connection) else ()
            return {Slot(*slot): value for (lines,) in rows for slot, value in json.loads(lines)}

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        self.path.parent.mkdir(exist_ok=True)
        with self._connected() as connection:
            connection.execute("BEGIN IMMEDIATE")
            for statement in () if self._has_tables(connection) else _TABLES:
                connection.execute(statement)
            yield Transaction(connection, self._read(connection))
            connection.execute("COMMIT")

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, _WAIT_SECONDS, isolation_level=None)) as connection:
                yield connection
        except sqlite3.OperationalError as error:
            raise InputError(f"cannot be used ({error}), so nothing was changed.", self.path) from error
        except sqlite3.DatabaseError as error:
            raise InputError("is damaged. Put back a copy of it.", self.path) from error

    def _has_tables(self, connection: sqlite3.Connection) -> bool:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > _FORMAT:
            raise InputError(f"has format {version}, which needs a later release of kmeans-tutor.", self.path)
        return bool(version)

    def _read(self, connection: sqlite3.Connection) -> Decisions:
        """The decisions, brought up to date by reading only the new rows, unless the file has been replaced."""

        def since(number: int) -> list[Change]:
            query = "SELECT * FROM changes WHERE number >= ? ORDER BY number"
            return list(map(_change, connection.execute(query, [number]).fetchall()))

        known = self._known
        rows = since(len(known.changes)) if self._has_tables(connection) else []
        if not known.changes:
            known = known.after(rows)
        elif rows[:1] == [known.changes[-1]]:
            known = known.after(rows[1:])
        else:
            known = Decisions().after(since(0) if self._has_tables(connection) else [])
        self._known = known
        return known


def _change(row: tuple[Any, ...]) -> Change:
    number, time, who, decisions, undoes = row
    made = tuple(Decision(Slot(*slot), before, after) for slot, before, after in json.loads(decisions))
    return Change(number, time, who, made, undoes)
