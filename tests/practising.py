"""Students of the practice site, for tests: one on Flask's test client, and a real server to point a browser at."""

import html
import re
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace
from urllib.parse import urlsplit

from support import family_of

from tutor.exercise.tasks import derive
from tutor.interfaces.practice.app import create_app
from tutor.interfaces.practice.exercise import Exercise
from tutor.interfaces.practice.variant_id import VariantId
from tutor.loading.load import load
from tutor.pages.results import answers

SECRET = "s3cret"


def words(markup):
    """What a reader sees."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", re.sub(r"<svg.*?</svg>", "", markup, flags=re.S))).split())


class Unvaried:
    """A supply that deals each problem as it is written, so that tests know its numbers."""

    def __init__(self, *problems):
        self.problems = {problem.name: problem for problem in problems}
        self._exercises = {}

    def exercise(self, variant_id):
        if variant_id not in self._exercises:
            self._exercises[variant_id] = Exercise(derive(self.problems[variant_id.name]))
        return self._exercises[variant_id]

    def chosen_for(self, name, mistakes):
        return VariantId(name, "bcdefg"), tuple(mistakes)


def client_for(supply):
    app = create_app(supply, SECRET)
    app.testing = True
    return app.test_client()


class Student:
    def __init__(self, problem):
        problem = load(problem) if isinstance(problem, str) else problem
        self.client = client_for(Unvaried(problem))
        self.link = f"/practice/{problem.name}/abcdef"
        self.key = answers(derive(problem))
        self.reload()

    def reload(self):
        self.page = self.client.get(self.link).text
        return self.page

    @property
    def question(self):
        found = re.search(r'data-question="([^"]*)"', self.page)
        return found and html.unescape(found[1])

    @property
    def turn(self):
        return re.search(r'name="turn" value="(.*?)"', self.page)[1]

    def move(self, move, answer="", turn=None, **fields):
        form = {"move": move, "answer": answer, "turn": turn or self.turn}
        response = self.client.post(self.link, data=form | fields, headers={"X-Requested-With": "fetch"})
        assert response.status_code == 200
        self.page = response.text
        return words(self.page)

    def answer(self, text):
        return self.move("answer", text)

    def table(self, typed):
        places = {id: place for place, id in enumerate(self.key)}
        return self.move("table", **{f"box{places[id]}": text for id, text in typed.items()})

    def region(self, id):
        """The words of one of the asking card's regions."""
        return words(re.search(rf'id="{id}"[^>]*>(.*?)<div (?:id=|class="entry")', self.page, re.S)[1])

    def work_up_to(self, id):
        while self.question != id:
            asked = self.question
            self.move("next") if 'name="written"' in self.page else self.answer(self.key[asked])
            assert self.question != asked
        return self


@contextmanager
def running(*problems, port=0):
    """`tutor serve` on loopback, in a process of its own."""
    command = [sys.executable, "-m", "tutor", "serve", *problems, "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            said = "".join(iter(lambda: re.sub(r"(?s)^Press.*", "", server.stdout.readline()), ""))
            site, editor = re.findall(r"http://\S+", said)
            yield SimpleNamespace(url=site, editor=editor, port=urlsplit(site).port, said=said)
        finally:
            server.terminate()


def variant_at(link):
    """The derivation that a link stands for, drawn apart from the site."""
    name, code = urlsplit(link).path.split("/")[2:4]
    return derive(family_of(load(name)).draw(VariantId(name, code).key).problem)
