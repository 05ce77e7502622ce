"""A stand-in for Moodle: it imports Cloze questions, grades them in floating point and writes the responses report.

It imports nothing from `tutor`, and parses XML with the standard library where the writer uses lxml.
"""

import csv
import html
import io
import re
from base64 import b64decode
from dataclasses import dataclass
from xml.etree import ElementTree

GAP = re.compile(r"\{(\d*):([A-Z_]+):(.*?)(?<!\\)\}", re.DOTALL)
NUMBER = r"-?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?"


def as_text(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def looks(text):
    return text.replace("\u2060", "").replace("＜", "<").replace("；", ";")


def imported(text):
    return html.unescape(text).replace("\\}", "}").replace("\\#", "#")


@dataclass
class Option:
    credit: float
    answer: str
    margin: float
    feedback: str


class Gap:
    def __init__(self, weight, kind, body):
        assert kind in ("NUMERICAL", "MULTICHOICE", "MULTIRESPONSE")
        self.weight, self.kind = int(weight or 1), kind
        self.options = [self._option(text) for text in re.split(r"(?<!\\)~", body)]
        assert any(option.credit == 1 for option in self.options)
        assert kind == "NUMERICAL" or len(self.options) > 1

    def _option(self, text):
        prefix, percent, answer, feedback = re.fullmatch(r"(=|%(-?\d+)%)?(.+?)(?:(?<!\\)#(.*))?", text).groups("")
        credit = 1 if prefix == "=" else int(percent or 0) / 100
        if self.kind != "NUMERICAL":
            return Option(credit, as_text(imported(answer)), 0, as_text(imported(feedback)))
        answer, margin = re.fullmatch(rf"({NUMBER})(?::({NUMBER}))?", answer).groups("0")
        return Option(credit, answer, float(margin), as_text(imported(feedback)))

    def matching(self, response):
        if self.kind != "NUMERICAL":
            response = getattr(response, "chosen", response)
            return next((option for option in self.options if looks(option.answer) == looks(response)), None)
        number = re.match(NUMBER, response)
        for option in self.options if number else ():
            value, wanted = float(number[0].replace(",", ".")), float(option.answer)
            if abs(value - wanted) <= option.margin + 1e-14 * max(1, abs(wanted)):
                return option
        return None

    def picked(self, response):
        """The option's own text."""
        if self.kind == "MULTIRESPONSE":
            return [self.matching(text).answer for text in response]
        return self.matching(response).answer if response and self.kind != "NUMERICAL" else response

    def credit(self, response):
        """A response to several choices is a list of their texts."""
        if self.kind != "MULTIRESPONSE":
            option = self.matching(response)
            return option.credit if option else 0
        credits, rights = [self.matching(text).credit for text in response], len(self.right)
        return max(0, sum(c > 0 for c in credits) / rights + sum(c for c in credits if c < 0))

    @property
    def right(self):
        answers = [option.answer for option in self.options if option.credit == 1]
        return answers if self.kind == "MULTIRESPONSE" else answers[0]


class Question:
    def __init__(self, element):
        self.name = element.findtext("name/text")
        self.idnumber = element.findtext("idnumber")
        source = element.findtext("questiontext/text")
        self.gaps = [Gap(*found) for found in GAP.findall(source)]
        self.html = GAP.sub("_____", source)
        self.feedback = element.findtext("generalfeedback/text")
        self.files = {each.get("name"): b64decode(each.text) for each in element.iterfind("generalfeedback/file")}
        self.total = sum(gap.weight for gap in self.gaps)

    def grade(self, responses):
        return sum(gap.weight * gap.credit(response) for gap, response in zip(self.gaps, responses, strict=True))


class Essay:
    def __init__(self, element, category):
        self.category, self.mark = category, float(element.findtext("defaultgrade"))
        self.text, self.for_graders = (
            as_text(element.findtext(f"{tag}/text")) for tag in ("questiontext", "graderinfo")
        )


def import_bank(data):
    """The Cloze questions' category and those questions, then the essays."""
    home, questions, essays = None, [], []
    for element in ElementTree.fromstring(data):
        if element.get("type") == "category":
            levels = element.findtext("category/text").replace("//", "\0").split("/")
            path = [level.replace("\0", "/").strip() for level in levels]
        elif element.get("type") == "essay":
            essays.append(Essay(element, path))
        else:
            assert element.get("type") == "cloze" and home in (None, path)
            home = path
            questions.append(Question(element))
    return home, questions, essays


def summary(responses, word="part {}: "):
    parts = ("; ".join(response) if isinstance(response, list) else response for response in responses)
    return "; ".join(word.format(number) + part for number, part in enumerate(parts, 1))


def attempt(email, question, responses, started="2 March 2026  9:15 AM", word="part {}: "):
    """A row of the report; with no responses, an attempt still in progress."""
    name = email.partition("@")[0]
    picked = [gap.picked(response) for gap, response in zip(question.gaps, responses or ())]
    return {
        "Last name": "Rao",
        "First name": name.capitalize(),
        "Email address": email,
        "Status": "Finished" if responses else "In progress",
        "Started": started,
        "Grade/10.00": f"{10 * question.grade(responses) / question.total:.2f}" if responses else "-",
        "Question 1": as_text(question.html),
        "Response 1": summary(picked, word) if responses else "-",
        "Right answer 1": summary([gap.right for gap in question.gaps], word),
    }


def download(rows, without=(), renamed=None):
    """Each cell loses whatever looks like a tag, and has its entities decoded."""
    titles, text = [title for title in rows[0] if title not in without], io.StringIO()
    writer = csv.writer(text)
    writer.writerow((renamed or {}).get(title, title) for title in titles)
    writer.writerows([html.unescape(re.sub(r"<[^>]*>?", "", row[title])) for title in titles] for row in rows)
    return text.getvalue().encode("utf-8-sig")
