from fractions import Fraction

from course.classroom import build, filled, gradebook, key, table, text_of, tutor, typed, write, zipped

from tutor.course.handouts.form_pdf import fillable_worksheet
from tutor.exercise.tasks import derive


def perfect(problem, given):
    return {}, 0


def no_root(problem, given):
    """Only on the way to the farther centroid, so that the point still joins the same cluster."""
    far = 3 - int(given["iter1.cluster.B"])
    start = problem.points[problem.start.picks[far - 1]]
    return {f"iter1.distance.B.C{far}": str(sum((x - y) ** 2 for x, y in zip(problem.points[1], start)))}, 1


def carried(problem, given):
    """A last centroid that is 1 out, and the WCSS that follows from it: more by 1 for each member."""
    x, y = map(Fraction, given["iter2.centroid.C1"].strip("()").split(","))
    wcss = Fraction(given["wcss"]) + len(given["members.C1"].split(","))
    is_outside_the_data = x + 1 > max(point[0] for point in problem.points)
    return {"iter2.centroid.C1": f"({x + 1}, {y})", "wcss": str(wcss)}, 1.5 if is_outside_the_data else 1


def gives_up(problem, given):
    return {"members.C1": "", "members.C2": "", "wcss": "no idea"}, 3


def test_two_hundred_students_in_all_three_forms():
    made = build("id,name\n" + "".join(f"{number:04},Student {number % 150}\n" for number in range(200)))
    assert len({sheet.fingerprint for sheet in made.values()}) == 200
    predicted, uploads, rows = {}, {}, []
    for number, (id, sheet) in enumerate(made.items()):
        slips, lost = (perfect, no_root, carried, gives_up)[number % 4](sheet.problem, key(sheet))
        given = key(sheet) | slips
        predicted[id] = (str(43 - lost), "marked")
        if number >= 192:
            predicted[id] = ("", "missing")
        elif number < 8:
            uploads[f"upload{number}.pdf"] = filled(fillable_worksheet(derive(sheet.problem), sheet.code), given)
        elif number < 100:
            write(f"in/{id if number % 3 else sheet.code}.yaml", typed(given))
        else:
            rows.append({"id": id} | given)
    result = tutor("mark", "set", write("lms.zip", zipped(uploads)), "in", write("class.csv", table(rows)))
    assert result.stderr == ""
    assert gradebook() == predicted
    report = text_of("set/marks/report.html")
    assert "No square root</td><td>48</td><td>48</td>" in report
    assert report.count("no idea") == 48
