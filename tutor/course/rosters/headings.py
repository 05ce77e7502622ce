"""What rosters and forms call their columns."""

import re

from tutor.files.tables.table import DataTable, fold

_HEADINGS = {
    "id": "id, student id, your student id, your id, student number, student no, student #, matriculation number, "
    "matrikelnummer, roll no, roll number, registration number, candidate number, user id, sid, id1, id2",
    "id_number": "id number, id-nummer, numéro d'identification, número de id, org defined id",
    "brightspace": "end-of-line indicator",
    "sis_id": "sis user id",
    "username": "username, sis login id, login id, login, anmeldename, nom d'utilisateur, nombre de usuario",
    "email": "email, email address, e-mail, e-mail address",
    "name": "name, student, student name, full name, your name, vollständiger name, nom complet, nombre completo, "
    "nome completo",
    "first_name": "first name, given name, forename, vorname, prénom, nombre, nome, voornaam",
    "last_name": "last name, surname, family name, nachname, nom, nom de famille, apellido(s), apellidos, cognome, "
    "sobrenome, achternaam",
    "section": "section",
    "groups": "groups, group, tutorial group, gruppen, gruppe, groupes, groupe, grupos, grupo, gruppi, groepen",
    "code": "sheet, code, sheet code",
    "time": "timestamp, completion time, submitted, submitted at, zeitstempel, horodateur, marca temporal, "
    "carimbo de data/hora",
    "form": "score, total score, start time, total points, quiz feedback, last modified time, grade posted time",
}
ID_KINDS = ("id", "id_number", "sis_id", "email", "username")
_MARKING_COLUMN = re.compile(r"(?:Points|Feedback) - .*|.*\[(?:Score|Feedback)\]", re.IGNORECASE | re.DOTALL)
_ADDRESS = re.compile(r"[^@\s]+@[^@\s]+\.[^@\s]+")


def _plain(title: str) -> str:
    return fold(title).replace("-", "").rstrip(".:?*")


_KINDS = {_plain(title): kind for kind, titles in _HEADINGS.items() for title in titles.split(", ")}


def kind_of(title: str) -> str | None:
    return _KINDS.get(_plain(title))


def is_address(cell: str) -> bool:
    return len(cell) < 300 and _ADDRESS.fullmatch(cell) is not None


def columns_of(table: DataTable, kind: str) -> list[int]:
    """The indices of the columns of this kind. Email addresses are also known by their look, as headings vary."""
    found = [index for index, title in enumerate(table.header) if kind_of(title) == kind]
    if kind == "email" and not found:
        return [index for index, cells in enumerate(table.columns) if any(cells) and _are_addresses(cells)]
    return found


def _are_addresses(cells: tuple[str, ...]) -> bool:
    return all(map(is_address, filter(None, cells)))


def is_form_column(title: str) -> bool:
    """Whether a column says who answered, when, or what the form awarded."""
    return kind_of(title) is not None or _MARKING_COLUMN.fullmatch(title) is not None
