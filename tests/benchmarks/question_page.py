"""What a question with 30 answers costs: `python -m tests.benchmarks.question_page`.

It takes turns with a stock wiki's view of one page that holds the same text, for an anonymous reader and for a member,
who also gets 30 rating forms. The measure is PHP's CPU time. The other questions are rows copied in by SQL.
"""

import argparse
import json
import random
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from demo.api import ApiSession
from demo.mediawiki import find_mediawiki
from demo.wiki import Save, Wiki
from tests.benchmarks.page_view import STOPWATCH, WARM_UP, report
from tests.extension.faq import FAQ
from tests.extension.protocol import Sidecar

TARGET = 1.5
ANSWERS = 30
QUESTION = "Question:Why do pears rot from the core?"
ARTICLE = "Why pears rot from the core"
AUTHORS = [f"Grower {number}" for number in range(10)]
FIRST_COPY = 100_000


def answer(number: int) -> str:
    return f"Reason {number} is in the [[Main Page|picking]]. " + "Pick them hard and ripen them indoors. " * 10


def add_discussion(wiki: Wiki) -> int:
    now = int(time.time()) - 7200
    markup = f"{{{{#footpath-answers:{QUESTION}}}}}\n"
    saves = [Save(f"Answer:Reason {n}", markup + answer(n), AUTHORS[n % 10], now + n) for n in range(ANSWERS)]
    ids = wiki.add_history([Save(QUESTION, "They look sound outside.", AUTHORS[0], now), *saves])
    question = ids.pop(QUESTION)
    attached = [{"page": page, "weak": False, "fresh": False} for page in ids.values()]
    sidecar = Sidecar(wiki)
    standing = {"page": question, "dispute": "", "restsOn": 0, "attached": attached}
    sidecar.call("answers", standings=json.dumps([standing]), token=sidecar.token)
    return question


def add_other_questions(wiki: Wiki, model: int, count: int) -> None:
    """Each has one answer. Even ids are the questions."""
    last = FIRST_COPY + 2 * count - 1
    ids = f"WITH RECURSIVE ids(id) AS (SELECT {FIRST_COPY} UNION ALL SELECT id + 1 FROM ids WHERE id < {last})"
    shared = "page_is_redirect, page_is_new, page_random, page_touched, page_latest, page_len, page_content_model"
    for statement in (
        f"page (page_id, page_namespace, page_title, {shared}) "
        f"SELECT id, 3100 + 2 * (id % 2), 'Copy_' || id, {shared} FROM ids, page WHERE page_id = {model}",
        "footpath_contribution (fco_page, fco_kind, fco_user, fco_time) "
        "SELECT id, IIF(id % 2, 'answer', 'question'), 1, id FROM ids",
        "footpath_target SELECT id, id - 1 FROM ids WHERE id % 2",
        "footpath_standing SELECT id, '', 0, '[]' FROM ids",
    ):
        wiki.sql(f"{ids} INSERT INTO {statement}")


def milliseconds(wiki: Wiki, session: ApiSession, title: str) -> float:
    log = wiki.folder / "cpu"
    assert session.http.get(wiki.page_url(title)).text.count("Reason ") >= ANSWERS
    while not (log.exists() and (line := log.read_text())):
        time.sleep(0.001)
    log.unlink()
    return float(line)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--views", type=int, default=200)
    parser.add_argument("--questions", type=int, default=20_000)
    arguments = parser.parse_args()
    random.seed(0)
    met = []
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        plain = Wiki.install(folder / "stock", find_mediawiki())
        plain.add_accounts([*AUTHORS, "Ada"])
        extended = plain.copy(folder / "footpath")
        plain.add_pages({ARTICLE: "\n\n".join(map(answer, range(ANSWERS)))})
        extended.configure(FAQ)
        extended.load_footpath()
        for wiki in (plain, extended):
            wiki.start()
            stack.callback(wiki.stop)
        add_other_questions(extended, add_discussion(extended), arguments.questions)
        sides = [(plain, ARTICLE), (extended, QUESTION)]
        readers = {user: [wiki.session(user) for wiki, _ in sides] for user in (None, "Ada")}
        # As in a browser that runs the recording script.
        prefix = next(name for name in readers["Ada"][1].http.cookies.get_dict() if name.endswith("UserID"))
        readers["Ada"][1].http.cookies.set(prefix.replace("UserID", "FootpathScript"), "1")
        for wiki, _ in sides:
            wiki.run_jobs()
            wiki.configure(STOPWATCH)
        time.sleep(1)
        for user, sessions in readers.items():
            times: list[list[float]] = [[], []]
            for _ in range(WARM_UP + arguments.views):
                for side in random.sample([0, 1], 2):
                    times[side].append(milliseconds(sides[side][0], sessions[side], sides[side][1]))
            met.append(report("Member" if user else "Anonymous", times[0][WARM_UP:], times[1][WARM_UP:], TARGET))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
