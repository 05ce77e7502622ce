"""Finding students by what the lecturer types."""

from tutor.course.grades.grade import Grade
from tutor.course.grades.marked_class import MarkedClass
from tutor.course.rosters.student import folded, unaccented


def matching(marked: MarkedClass, typed: str, by_hidden_name: bool = False) -> list[Grade]:
    """The grades of the students with this id or sheet code, or else with each typed word in their names.

    An anonymous paper's names are searched only `by_hidden_name`, for a student who wrote theirs.
    """
    whole, words, naming = folded(typed), unaccented(typed).replace(",", " ").split(), marked.naming

    def is_exact(one: Grade) -> bool:
        return whole in (one.student.key, *one.student.aliases, folded(one.code), folded(naming.id(one.student)))

    def has_words(one: Grade) -> bool:
        label = unaccented(naming.student(one.student) + f" {one.student.label}" * by_hidden_name)
        return all(word in label for word in words)

    grades = naming.in_order(marked.grades) if words else ()
    return list(filter(is_exact, grades)) or list(filter(has_words, grades))
