"""Long runs of desk actions, rebuilds, resubmissions and undos, against a plain model of what the manual says."""

import html
import io
import random
import re
from fractions import Fraction
from pathlib import Path

import pytest
from course.classroom import QUICK, ROSTER, build, gradebook, key, text_of, tutor, typed, write
from interfaces.desk.conftest import Lecturer

PROBLEM = """\
points: {A: [1, 2], B: [2, 1], C: [2, 3], D: [8, 9], E: [9, 8], F: [8, 7]}
start: {points: [A, D]}
marking: {round_to: 0}
parts: [{ask: iter1.centroid, marks: 4.5}, {ask: wcss, marks: 2}, {text: Say why., marks: 3}]
"""
NAMES = {"007": "Asha Rao (007)", "008": "José Muñoz (008)", "009": "李明 (009)", "*": "everyone"}
WORDS = {"part.a": "part (a)", "wcss": "“WCSS”", "part.c": "part (c)", "total": "the total"}
BOXES = ("iter1.centroid.C1", "iter1.centroid.C2", "wcss")
SENDERS, ON_PAPER = ("007", "008"), "009"


class Model:
    """`decided` has what is in force. A mark or comment is kept with the written answer that it was given to."""

    def __init__(self):
        self.sent, self.decided, self.history = {id: [] for id in NAMES}, {"policy": 0}, []

    def work(self, id):
        kept = (work for name, work in self.sent[id] if ("discarded", name) not in self.decided)
        return [None, *kept, *filter(None, [self.decided.get(("script", id))])][-1]

    def about(self, id, part):
        return self.work(id)["words"] if part in ("part.c", "total") and self.work(id) else None

    def standing(self, subject, id, part):
        value, about, *_ = self.decided.get((subject, id, part), (None, None))
        return value if about in (None, self.about(id, part)) else None

    def total(self, id):
        work, own = self.work(id), {part: self.standing("mark", id, part) for part in WORDS}
        if not work and set(own.values()) == {None}:
            return None
        earned = {"part.a": None, "wcss": None, "part.c": None}
        if work:
            first, second, wcss = work["right"]
            half = 2 if self.decided["policy"] else Fraction(9, 4)
            earned |= {"part.a": [0, half, Fraction(9, 2)][first + second], "wcss": 2 * wcss}
        given = ((own[part], self.standing("mark", "*", part), marks) for part, marks in earned.items())
        parts = [next((one for one in ranked if one is not None), None) for ranked in given]
        if own["total"] is None and None in parts:
            return None
        off = sum(value for slot, value in self.decided.items() if slot[:2] == ("deduction", id))
        return max(0, (sum(parts) if own["total"] is None else own["total"]) - off)

    def comments(self, id):
        return set(filter(None, (self.standing("comment", id, part) for part in WORDS)))

    def decide(self, line, values):
        changed = {slot: value for slot, value in values.items() if self.decided.get(slot) != value}
        if changed:
            before = {slot: self.decided.get(slot) for slot in changed}
            self.history.append({"line": line, "before": before, "after": changed, "undone": False})
            self.decided = {slot: value for slot, value in (self.decided | changed).items() if value is not None}

    def undo(self, number):
        change = self.history[number - 1]
        if change["undone"] or any(self.decided.get(slot) != value for slot, value in change["after"].items()):
            return False
        word, line = re.fullmatch(r"(Undid: |Redid: |)(.*)", change["line"]).groups()
        self.decide(("Redid: " if word == "Undid: " else "Undid: ") + line, change["before"])
        self.history[-1]["undoes"] = change
        undone = True
        while change:
            change["undone"], undone, change = undone, not undone, change.get("undoes")
        return True


class Run:
    """Each action is done on the desk, and in the model."""

    def __init__(self, desk, seed):
        self.desk, self.random, self.model, self.step = desk, random.Random(seed), Model(), 0
        self.sheets = build(ROSTER, problem=write("mine.yaml", PROBLEM))
        self.keys = {id: key(sheet) for id, sheet in self.sheets.items()}

    def agree(self, path, **form):
        return self.desk.agree(f"sets/set/{path}", seen=len(self.model.history), **form)

    def post(self, path, **form):
        return self.desk.post(f"sets/set/{path}", seen=len(self.model.history), **form)

    def pick(self, options):
        return self.random.choice(list(options))

    def resubmit(self):
        id, name = self.pick(SENDERS), f"sent{self.step}"
        work = {"right": [self.pick([0, 1, 1]) for _ in BOXES], "words": self.pick(["It falls", "It is finite"])}
        answers = {box: self.keys[id][box] for box, is_right in zip(BOXES, work["right"]) if is_right}
        spelt = self.pick([str.upper, str.lower])(work["words"])
        if any(earlier == work for _, earlier in self.model.sent[id]):
            return
        file = io.BytesIO(typed({"sheet": self.sheets[id].code, **answers, "part.c": spelt}).encode()), f"{name}.yaml"
        self.post("submissions", files=file, saved=1_700_000_000_000 + 60_000 * self.step)
        self.model.sent[id].append((name, work))

    def discard(self):
        id = self.pick(SENDERS)
        if work := self.model.work(id):
            name = next(name for name, one in self.model.sent[id] if one is work)
            row = self.desk.get(f"sets/set/student?id={id}").text.split(f"{name}.yaml</bdi></a></td>")[1]
            self.post("decide/discard", id=id, key=re.search('name="key" value="(.*?)"', row)[1])
            self.model.decide(f"Discarded {name}.yaml for {NAMES[id]}", {("discarded", name): True})

    def give(self):
        id, part, marks = self.pick(self.keys), self.pick([*WORDS, "part.c", "part.c"]), self.pick([0, 1, 2])
        is_barred = part != "total" and self.model.standing("mark", id, "total") is not None
        reply = self.post("decide/override", id=id, question=part, marks=marks)
        assert reply.status_code == (400 if is_barred else 200), reply.json
        if not is_barred:
            about = self.model.about(id, part)
            # The same mark is a new decision once the work is another, since it confirms the mark for that work.
            work = None if part == "part.c" and about else self.model.work(id)
            self.model.decide(
                f"Set {WORDS[part]} to {marks} for {NAMES[id]}", {("mark", id, part): (marks, about, work)}
            )

    def comment(self):
        id, part, text = self.pick(self.keys), self.pick(["part.a", "wcss", "part.c"]), f"Remark {self.step}."
        self.agree("decide/override", id=id, question=part, marks="", comment=text)
        line = f"Commented “{text}” on {WORDS[part]} for {NAMES[id]}"
        self.model.decide(line, {("comment", id, part): (text, self.model.about(id, part))})

    def give_everyone(self):
        marks = self.pick([0, 1, 2])
        form = {"id": "*", "question": "wcss", "marks": marks, "seen": len(self.model.history)}
        assert len(self.desk.agree("sets/set/decide/override", **form)) == 1
        self.model.decide(f"Set {WORDS['wcss']} to {marks} for everyone", {("mark", "*", "wcss"): (marks, None)})

    def deduct(self):
        ids = self.random.sample(list(self.keys), self.pick([1, 2]))
        self.agree("decide/deduct", id=ids, amount="0.5", comment="Late")
        line = f"Deducted 0.5 (“Late”) for {'2 students' if ids[1:] else NAMES[ids[0]]}"
        self.model.decide(line, {("deduction", id, self.step): Fraction(1, 2) for id in ids})

    def remove_mark(self):
        if given := [slot for slot in self.model.decided if slot[0] == "mark"]:
            _, id, part = slot = self.pick(given)
            self.post("decide/remove", subject="mark", student=id, part=part)
            line = f"Removed the {self.model.decided[slot][0]} given to {WORDS[part]} for {NAMES[id]}"
            self.model.decide(line, {slot: None})

    def enter_script(self):
        model, right, marks = self.model, [self.pick([0, 1]) for _ in BOXES], self.pick([1, 2, 3])
        if (earlier := model.work(ON_PAPER)) or model.standing("mark", ON_PAPER, "total") is not None:
            if earlier:
                self.post("decide/remove", subject="script", student=ON_PAPER)
                model.decide(f"Removed the paper script for {NAMES[ON_PAPER]}", {("script", ON_PAPER): None})
            return
        form = {f"answer:{box}": "" if is_right else "-" for box, is_right in zip(BOXES, right)}
        form |= {"confirmed-part": ["part.a", "part.b"], "marks:part.c": marks}
        self.post("script", id=ON_PAPER, code=self.sheets[ON_PAPER].code, **form)
        values = {("script", ON_PAPER): {"right": right, "words": self.step}}
        line = f"Entered the paper script and set {WORDS['part.c']} to {marks} for {NAMES[ON_PAPER]}"
        model.decide(line, values | {("mark", ON_PAPER, "part.c"): (marks, self.step, None)})

    def change_policy(self):
        unit = 1 - self.model.decided["policy"]
        self.post("decide/policy", round_to=unit)
        self.model.decide(
            f"Changed the policy: what each part is rounded to from {1 - unit} to {unit}", {"policy": unit}
        )

    def undo(self):
        if count := len(self.model.history):
            number = self.random.randint(max(1, count - 5), count)
            assert self.post("decide/undo", number=number).status_code == (200 if self.model.undo(number) else 409)

    def update_the_sheets(self):
        write("mine.yaml", f"title: Quiz {self.step}\n{PROBLEM}")
        self.desk.agree("sets/set/change", file="mine.yaml", format="html")

    def use_the_commands(self):
        tutor("build", "mine.yaml", "--roster", "roster.csv", "-o", "set", *QUICK)
        tutor("mark", "set")

    def restart(self):
        self.desk = Lecturer(Path.cwd())
        self.desk.get("sets/set/")

    def check(self):
        page = self.desk.get("sets/set/history").text
        lines = [html.unescape(line) for line in re.findall('told">(.*?)</span>', page)]
        assert lines == [change["line"] for change in self.model.history[::-1][:100]]
        totals = {id: Fraction(earned) if earned else None for id, (earned, _) in gradebook().items()}
        assert totals == {id: self.model.total(id) for id in self.keys}
        for id in self.keys:
            pages = [text_of(path) for path in Path("set/marks/feedback").glob(f"{id}*.html")]
            is_marked = self.model.work(id) or any(self.model.standing("mark", id, one) is not None for one in WORDS)
            assert [set(re.findall(r"Remark \d+\.", one)) for one in pages] == [self.model.comments(id)] * bool(
                is_marked
            )


ACTIONS = [
    *[Run.give] * 5,
    *[Run.undo] * 4,
    *[Run.resubmit, Run.comment, Run.remove_mark, Run.enter_script] * 2,
    *[Run.discard, Run.give_everyone, Run.deduct, Run.change_policy],
    *[Run.update_the_sheets, Run.use_the_commands, Run.restart],
]


@pytest.mark.parametrize("seed", range(4))
def test_every_total_comment_and_history_line_agrees_with_the_model(desk, seed):
    run = Run(desk, seed)
    for run.step in range(120):
        action = run.pick(ACTIONS)
        print(run.step, action.__name__)
        action(run)
        run.check()
    assert len(run.model.history) > 40
