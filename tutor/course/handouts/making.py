"""Making a class set, or bringing one up to date: what `tutor build` does for a class."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice
from pathlib import Path

from tutor.course.decisions.log import DecisionLog
from tutor.course.decisions.policy import decide_policy, policy_changes, policy_of, under_policy, with_edits
from tutor.course.decisions.record import DESK
from tutor.course.decisions.upgrading import PROBLEM_FILE, upgrade
from tutor.course.handouts.building import Built, write_set
from tutor.course.rosters.roster import Roster
from tutor.course.rosters.student import Student, folded, numbered
from tutor.course.sets.allocation import MATCHED_VERSIONS, draw_set
from tutor.course.sets.class_set import ClassSet, read_set
from tutor.course.sets.confirming import confirm_set
from tutor.course.sets.folders import MARKS, locked
from tutor.course.sets.manifest import is_set
from tutor.course.sets.revising import POLICY, changed_keys, changed_parts, revised, with_choices_as_dealt
from tutor.course.submissions.record import RECORD_FILE, read_record
from tutor.errors import InputError, counted, first_few, quoted, suggestion
from tutor.exercise.tasks import derive
from tutor.maths.engine.kmeans import EngineName
from tutor.pages.documents import USUAL
from tutor.pages.remarks import remarks_on, remarks_on_variants
from tutor.parallel import Progress, unwatched
from tutor.problem.model import Problem
from tutor.problem.policy import as_continued, stored_policy
from tutor.variants import kept_hazards
from tutor.variants.versions import shared_marks, shared_results

_HOW_TO_FORCE = "Choose another folder with -o, or add --force"
_REORDERED = (
    "The choices keep the order that these sheets have, since students answer by letter. "
    "For the new order, make a new class."
)


@dataclass(frozen=True)
class Request:
    """The options for making or updating a class set. What is left as None stays as the set has it."""

    roster: Roster | None = None
    variants: int | None = None
    """With a roster, how many versions to deal round it. Without, how many numbered sheets."""
    seed: int | None = None
    leave_out: Sequence[str] | None = None
    """Ids or addresses of those on the roster who get no sheet."""
    spares: int | None = None
    """How many unnamed copies to put at the end of `print.pdf`."""
    documents: Collection[str] = USUAL
    formats: Collection[str] = ("html", "pdf")
    engine: EngineName | None = None
    force: bool = False


def make_set(
    problem: Problem,
    folder: Path,
    request: Request,
    progress: Progress = unwatched,
    on_wait: Callable[[], None] = lambda: None,
) -> Built:
    """Make or update the class set in `folder`. `progress` counts the sheets drawn, and then again those written."""
    with locked(folder, on_wait):
        log = DecisionLog(folder)
        if is_set(folder):
            upgrade(log, folder, read_record(folder / MARKS / RECORD_FILE))
        found = read_set(folder) if is_set(folder) or not (request.roster or request.variants) else None
        students, has_roster = _listed(request, found)
        students, left_out = _split_left_out(students, request.leave_out, found)
        versions = (request.roster and request.variants) or (found.versions if found and has_roster else 0)
        earlier = found and _set_to_extend(found, problem, request, has_roster, versions, folder)
        is_reordered = bool(earlier and with_choices_as_dealt(problem, earlier.problem) != problem)
        problem, seed = earlier.problem if earlier else problem, request.seed
        drawn = draw_set(
            problem, students, earlier, has_roster=has_roster, seed=seed, versions=versions, progress=progress
        )
        filed, is_replaced = replace(drawn, left_out=left_out), bool(found and not earlier)
        as_filed = stored_policy(problem.marking)
        was_filed = stored_policy(found.problem.marking) if found else as_filed
        before = policy_of(found, log.read()) if found else as_filed
        policy = with_edits(before, was_filed, as_filed)
        class_set = under_policy(filed, policy)
        confirm_set(class_set, request.engine)
        built = write_set(
            class_set,
            folder,
            request.documents,
            request.formats,
            filed=filed,
            replacing=is_replaced,
            spares=request.spares,
            progress=progress,
        )
        if is_replaced:
            # The earlier set has taken its decisions with it.
            log, before = DecisionLog(folder), as_filed
        if policy != before and (is_replaced or (folder / MARKS).exists()):
            with log.transaction() as transaction:
                decide_policy(transaction, DESK if is_replaced else PROBLEM_FILE, before, policy)
    notes = [*built.notes, *remarks_on(problem), *remarks_on_variants(problem), *_shared_between_versions(class_set)]
    notes += [_REORDERED] * is_reordered
    if policy != before and not is_replaced:
        notes.append(f"The problem file changes the marking policy: {policy_changes(before, policy)}.")
    if policy != as_filed:
        notes.append(f"The policy that you set on the desk stands. It changes {policy_changes(as_filed, policy)}.")
    if hazards := " and ".join(hazard for one in derive(problem).each for hazard in kept_hazards(one)):
        notes.append(f"The problem has {hazards}, so every sheet does too. If that is an accident, move a point.")
    return replace(built, notes=notes, summary=_summary(class_set, earlier))


def consequences(found: ClassSet, problem: Problem, request: Request) -> list[str]:
    """What bringing a set up to date would do, beyond adding newcomers."""
    problem, told = _continuing(problem, found), []
    if changed := [key for key in changed_keys(found.problem, problem) if key != POLICY]:
        parts = list(changed_parts(found.problem, problem)) if "parts" in changed else []
        named = [key.replace("_", " ") for key in changed if key != "parts" or not parts]
        differs = f"The problem has changed since it was handed out: {first_few([*named, *parts])}."
        if revised(found, problem):
            told += [f"{differs} The sheets will change and keep their numbers, and all work is marked again."]
        else:
            told += [f"{differs} Every sheet will be drawn again, and this class set aside with all its marks."]
    staying = {student.key for student in _split_left_out(_listed(request, found)[0], request.leave_out, found)[0]}
    if leaving := [sheet.student.label for sheet in found.enrolled if sheet.student.key not in staying]:
        whom = f"{len(leaving):,} of the {counted(len(found.enrolled), 'student')}"
        told += [f"This withdraws {whom}, who will be left out of the files for your LMS: {first_few(leaving)}."]
    return told


def _shared_between_versions(class_set: ClassSet) -> Iterator[str]:
    if 1 < (class_set.versions if class_set.has_roster else len(class_set.sheets)) <= MATCHED_VERSIONS:
        versions = [derive(sheet.problem).each for sheet in class_set.distinct]
        shared = {id: None for pair in combinations(versions, 2) for id in shared_results(*pair)}
        if shared:
            yield (
                f"A version's answer to {', '.join(map(quoted, islice(shared, 5)))} is also an answer on another. "
                "Spread the points out so that versions can differ more, or give that few marks."
            )
        most, total = (
            max(shared_marks(*pair) for pair in combinations(versions, 2)),
            sum(one.total for one in versions[0]),
        )
        if 2 * most > total:
            yield f"Two versions have the same answers for about {round(most)} of the {round(total)} marks."


def _listed(request: Request, found: ClassSet | None) -> tuple[Sequence[Student], bool]:
    if request.roster:
        return request.roster.students, True
    if request.variants or not found:
        return numbered(request.variants or 0), False
    return [sheet.student for sheet in found.enrolled], found.has_roster


def _split_left_out(
    students: Sequence[Student], ids: Sequence[str] | None, found: ClassSet | None
) -> tuple[list[Student], tuple[str, ...]]:
    """The students who get a sheet, and the keys of those who are left out."""
    left_out = found.left_out if found else ()
    if ids is not None:
        keys = {name: student.key for student in students for name in student.aliases}
        keys |= {key: key for key in (*left_out, *(student.key for student in students))}
        if unknown := [id for id in ids if id and folded(id) not in keys]:
            raise InputError(f"{quoted(unknown[0])} is not on the roster.{suggestion(unknown[0], keys)}")
        left_out = tuple(sorted({keys[folded(id)] for id in ids if id}))
    skipped = set(left_out)
    kept = [student for student in students if skipped.isdisjoint([student.key, *student.aliases])]
    if not kept:
        raise InputError("everyone on the roster is left out.")
    return kept, left_out


def _continuing(problem: Problem, found: ClassSet) -> Problem:
    return with_choices_as_dealt(as_continued(problem, found.problem), found.problem)


def _set_to_extend(
    found: ClassSet, problem: Problem, request: Request, has_roster: bool, versions: int, folder: Path
) -> ClassSet | None:
    """The set to add to, or None if every sheet must be drawn again. Only `force` allows what may surprise."""
    problem = _continuing(problem, found)
    same_numbers = revised(found, problem)
    is_reseeded, is_redealt = request.seed not in (None, found.seed), versions != found.versions
    if request.force:
        return None if is_reseeded or is_redealt else same_numbers
    if found.has_roster != has_roster:
        made, asked = ("a roster", "--variants") if found.has_roster else ("--variants", "a roster")
        raise InputError(f"was made with {made}, and {asked} would withdraw its students. {_HOW_TO_FORCE}.", folder)
    if is_reseeded or is_redealt:
        dealt = f"has {counted(found.versions, 'version')}" if found.versions else "has a sheet for each student"
        cause = dealt if is_redealt else "was drawn with another seed"
        raise InputError(f"{cause}. {_HOW_TO_FORCE} to draw every sheet again.", folder)
    if changed := [key for key in changed_keys(found.problem, problem) if key != POLICY]:
        outcome = "change them and keep their numbers" if same_numbers else "draw every sheet again"
        cause = f"differs in {', '.join(map(quoted, changed))} from the problem of the sheets already made."
        raise InputError(f"{cause} {_HOW_TO_FORCE} to {outcome}.", problem.source)
    return same_numbers


def _summary(class_set: ClassSet, earlier: ClassSet | None) -> str:
    summary = counted(len(class_set.enrolled), "sheet")
    if class_set.versions:
        summary += f" in {counted(len(class_set.distinct), 'version')}"
    if earlier:
        summary += f", {len(class_set.sheets) - len(earlier.sheets)} of them new"
    if left := len(class_set.sheets) - len(class_set.enrolled):
        summary += f"; {left} more kept for students no longer listed"
    if class_set.left_out:
        summary += f"; {len(class_set.left_out)} left out"
    return f"{summary}."
