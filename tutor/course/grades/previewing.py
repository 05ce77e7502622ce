"""What some marks would do to the class, before they are given."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from tutor.course.decisions.overrides import Override, applying_to, overrides_in
from tutor.course.decisions.targets import EVERYONE
from tutor.course.grades.adjusting import adjusted
from tutor.course.grades.editing import Given, values_of
from tutor.course.grades.marked_class import MarkedClass
from tutor.documents.tree.notation import marks_text
from tutor.errors import counted, first_few


def effect_on_totals(given: Sequence[Given], marked: MarkedClass) -> str:
    values = values_of(given, marked, marked.decisions)
    by_student: dict[str, list[Override]] = {}
    for one in overrides_in(marked.decisions.supposing(values), marked.targets):
        if isinstance(one, Override):
            by_student.setdefault(one.slot.student, []).append(one)
    changes, falls = Counter[str](), dict[str, Fraction]()
    for_everyone = [box for one in given if one.id == EVERYONE for box in marked.targets[one.question].boxes]
    for grade in marked.grades:
        overrides = applying_to(grade.counted, [*by_student.get(EVERYONE, ()), *by_student.get(grade.student.key, ())])
        if grade.so_far is not None:
            now, _, _, set_by = adjusted(grade.unadjusted, marked.parts, overrides)
            changes["outranked"] += any(not set_by[box].is_for_everyone for box in for_everyone)
            changes["raises" if now > grade.so_far else "lowers"] += now != grade.so_far
            changes["unfinished"] += now != grade.so_far and not set_by.keys() >= set(grade.waiting)
            falls |= {marked.naming.student(grade.student): grade.so_far - now} if now < grade.so_far else {}
        elif any(slot.student == grade.student.key for slot in values):
            changes["starts"] += 1
    told = [f"raises {counted(changes['raises'], 'total')}"] * bool(changes["raises"])
    if changes["lowers"]:
        most = marks_text(max(falls.values()))
        told.append(f"lowers {counted(changes['lowers'], 'total')} by up to {most}: {first_few(list(falls))}")
    if changes["starts"]:
        told.append(f"gives marks to {counted(changes['starts'], 'student')} with no work on record")
    sentences = [f"It {' and '.join(told) or 'changes no total'}."]
    if count := changes["unfinished"]:
        sentences.append(f"That counts the marks so far of {counted(count, 'student')} whose marking is not finished.")
    if count := sum(value is None for value in values.values()):
        sentences.append(f"It removes {counted(count, 'mark')} that you gave for a whole part, question or sheet.")
    if count := changes["outranked"]:
        sentences.append(f"What you gave {counted(count, 'student')} for any of it stands.")
    return " ".join(sentences)
