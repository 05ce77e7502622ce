"""A class at work on the practice site: reply times, errors and the server's memory.

    python benchmarks/site_load.py [--students 200] [--seconds 60] [PROBLEM ...]

It starts its own server on loopback, and stops it. Each student has their own variant and connection, and makes a
move every 2 s: mostly a right answer, sometimes a slip or a hint. Memory is read from /proc, so it needs Linux.
"""

import argparse
import asyncio
import html
import random
import re
import subprocess
import sys
import time
from pathlib import Path
from statistics import quantiles
from urllib.parse import urlencode, urlsplit

from tutor.exercise.tasks import derive
from tutor.interfaces.practice.catalogue import catalogue
from tutor.interfaces.practice.variant_id import fresh_variant_id
from tutor.pages.results import answers
from tutor.variants import Family

PAUSE = 2
ARRIVAL = 10
"""The class opens its problems over this many seconds."""


class Student:
    def __init__(self, link, key, seed):
        self.link, self.key, self.dice = link, key, random.Random(seed)
        self.cookie = self.page = ""
        self.connection = None

    async def request(self, port, form=None):
        self.connection = self.connection or await asyncio.open_connection("127.0.0.1", port)
        reader, writer = self.connection
        body = urlencode(form or {})
        writer.write(
            f"{'POST' if form else 'GET'} {self.link} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {self.cookie}\r\n"
            "X-Requested-With: fetch\r\nContent-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        self.page = (await reader.readexactly(int(re.search(r"Content-Length: (\d+)", head)[1]))).decode()
        self.cookie = "; ".join(re.findall(r"Set-Cookie: ([^;]*)", head)) or self.cookie
        return int(head.split()[1])

    def next_move(self):
        """The form to send, and what the reply must hold."""
        turn = {"turn": re.search(r'name="turn" value="(.*?)"', self.page)[1]}
        asked, luck = re.search(r'data-question="(.*?)"', self.page), self.dice.random()
        if not asked:
            return turn | {"move": "restart"}, "Step 1 of"
        if luck < 0.1:
            return turn | {"move": "hint"}, 'name="turn"'
        if luck < 0.3:
            return turn | {"answer": "987.65"}, 'class="reply'
        return turn | {"answer": self.key[html.unescape(asked[1])]}, "✓ Right"


async def work(student, port, start, end, results):
    await asyncio.sleep(start - time.monotonic())
    while await student.request(port) == 202:
        await asyncio.sleep(1)
    results["opening"].append(time.monotonic() - start)
    due = start
    while (due := due + PAUSE) < end:
        await asyncio.sleep(due - time.monotonic())
        form, expected = student.next_move()
        sent = time.monotonic()
        status = await student.request(port, form)
        results["moves"].append(time.monotonic() - sent)
        if status != 200 or expected not in student.page:
            results["errors"].append(status)
    student.connection[1].close()


def megabytes(pid):
    """Of a process and its workers."""
    own = int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
    return own + sum(map(megabytes, Path(f"/proc/{pid}/task/{pid}/children").read_text().split()))


def processor_seconds(pid):
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13])) / 100


async def run_class(students, port, pid, seconds):
    results, now = {"opening": [], "moves": [], "errors": [], "memory": []}, time.monotonic()
    end = now + ARRIVAL + seconds

    async def watch():
        for quarter in range(5):
            await asyncio.sleep(now + ARRIVAL + seconds * quarter / 4 - time.monotonic())
            results["memory"].append(megabytes(pid))

    jobs = [work(student, port, now + ARRIVAL * student.dice.random(), end, results) for student in students]
    endings = await asyncio.wait_for(asyncio.gather(*jobs, watch(), return_exceptions=True), ARRIVAL + seconds + 30)
    results["errors"] += filter(None, endings)
    return results


def enrol(names, count):
    families = {name: Family(problem) for name, problem in catalogue(names).items()}
    for number in range(count):
        variant_id = fresh_variant_id(list(families)[number % len(families)])
        key = answers(derive(families[variant_id.name].draw(variant_id.key).problem))
        yield Student(f"/practice/{variant_id.name}/{variant_id.code}", key, number)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("problems", nargs="*", default=["students", "partition", "number-line", "silhouette"])
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=60)
    options = parser.parse_args()
    students = list(enrol(options.problems, options.students))
    command = [sys.executable, "-m", "tutor", "serve", *options.problems, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            port = urlsplit(next(line for line in server.stdout if "http://" in line).split()[-1]).port
            before = processor_seconds(server.pid)
            results = asyncio.run(run_class(students, port, server.pid, options.seconds))
            spent = processor_seconds(server.pid) - before
        finally:
            server.terminate()
    for name in ("opening", "moves"):
        cuts = quantiles(times := [1000 * each for each in results[name]], n=100, method="inclusive")
        print(f"{name}: {len(times)}, median {cuts[49]:.0f} ms, 95% under {cuts[94]:.0f} ms, worst {max(times):.0f} ms")
    print(f"server's processor time: {1000 * spent / (len(students) + len(results['moves'])):.1f} ms a request")
    print("memory with workers, at each quarter:", ", ".join(f"{each:.0f}" for each in results["memory"]), "MB")
    print(f"errors: {len(results['errors'])}", *results["errors"][:3])
    sys.exit(bool(results["errors"]))


if __name__ == "__main__":
    main()
