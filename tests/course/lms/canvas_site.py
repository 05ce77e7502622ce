"""A stand-in for Canvas: it imports a QTI zip and grades its items. It imports nothing from `tutor`."""

import io
from decimal import Decimal
from xml.etree import ElementTree
from zipfile import ZipFile

from course.lms.moodle_site import as_text


class Item:
    def __init__(self, element):
        self.ident, self.title = element.get("ident"), element.get("title")
        fields = {field[0].text: field[1].text for field in element.iterfind(".//{*}qtimetadatafield")}
        self.kind, self.points = fields["question_type"], Decimal(fields["points_possible"])
        self.html = element.findtext("{*}presentation/{*}material/{*}mattext")
        assert len(self.html) <= 16_384
        self.feedback = {
            each.get("ident"): each.findtext(".//{*}mattext") for each in element.iterfind("{*}itemfeedback")
        }
        labels = element.iterfind(".//{*}render_choice/{*}response_label")
        self.choices = {as_text(label.findtext(".//{*}mattext")): label.get("ident") for label in labels}
        conditions = element.findall(".//{*}respcondition")
        # Every range is fully correct, whatever it scores.
        self.ranges = [
            (Decimal(each.findtext(".//{*}vargte")), Decimal(each.findtext(".//{*}varlte")))
            for each in conditions
            if each.find(".//{*}vargte") is not None
        ]
        self.right = {
            tick.text
            for each in conditions
            if each.findtext("{*}setvar") == "100"
            for path in ("{*}conditionvar/{*}varequal", "{*}conditionvar/{*}and/{*}varequal")
            for tick in each.iterfind(path)
        }

    def credit(self, response):
        if self.kind == "numerical_question":
            return int(any(low <= Decimal(response) <= high for low, high in self.ranges))
        if self.kind == "multiple_choice_question":
            return int(self.choices[getattr(response, "chosen", response)] in self.right)
        ticks = [self.choices[text] in self.right for text in response if text in self.choices]
        return max(0, ticks.count(True) - ticks.count(False)) / len(self.right)


class Group:
    def __init__(self, element):
        assert element.findtext(".//{*}selection_number") == "1"
        self.title = element.get("title")
        self.points = Decimal(element.findtext(".//{*}points_per_item"))
        self.items = [Item(item) for item in element.iterfind("{*}item")]


class Quiz:
    def __init__(self, data):
        archive = ZipFile(io.BytesIO(data))
        resources = ElementTree.fromstring(archive.read("imsmanifest.xml")).findall(".//{*}resource")
        files = {each.find("{*}file").get("href"): each.get("type") for each in resources}
        assert {*files, "imsmanifest.xml"} == set(archive.namelist())
        self.images = {path: archive.read(path) for path, kind in files.items() if kind == "webcontent"}
        quiz, meta = (ElementTree.fromstring(archive.read(path)) for path in files if path not in self.images)
        self.title, self.points = meta.findtext("{*}title"), Decimal(meta.findtext("{*}points_possible"))
        self.hide_results = meta.findtext("{*}hide_results")
        self.groups = [Group(group) for group in quiz.iterfind("{*}assessment/{*}section/{*}section")]
        self.items = [item for group in self.groups for item in group.items]
