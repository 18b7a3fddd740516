"""Special:FAQ at 20,000 questions against a stock view of a page as long: `python -m tests.benchmarks.faq_page`.

The stock wiki has no extension, and serves its page from the parser cache. The two take turns at being read
anonymously. The measure is PHP's CPU time, as in `page_view`.
"""

import argparse
import json
import random
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from demo.mediawiki import find_mediawiki
from demo.wiki import Wiki
from tests.benchmarks.page_view import STOPWATCH, WARM_UP, report
from tests.extension.demand import FAQ, ranked
from tests.extension.protocol import Sidecar

TARGET = 1.5
GROUPS = 200
UNRANKED = 3
SENTENCE = "It crops heavily on a warm wall and keeps until spring. "


def fill(wiki: Wiki, count: int) -> None:
    """The ranked questions are copies of a real one's row in `page`, which is all of them that a list reads."""
    [model, *_] = wiki.add_pages({f"Question:Is pear {number} ripe?": "" for number in range(UNRANKED)}).values()
    copied = "page_namespace, page_random, page_touched, page_latest, page_len, page_content_model"
    first = model + 1000
    wiki.sql(
        f"WITH RECURSIVE ids(id) AS (SELECT {first} UNION ALL SELECT id + 1 FROM ids LIMIT {count}) "
        f"INSERT INTO page (page_id, page_title, {copied}) "
        f"SELECT id, 'How_long_does_variety_' || id || '_keep_in_a_cold_shed?', {copied} "
        f"FROM ids, page WHERE page_id = {model}"
    )
    sidecar = Sidecar(wiki)
    groups = [{"id": group, "name": f"Pears, rot and storing {group}"} for group in range(1, GROUPS + 1)]
    sidecar.call("questions", token=sidecar.token, groups=json.dumps(groups))
    for start in range(first, first + count, 500):
        questions = [
            ranked(
                page,
                random.uniform(0, 10),
                importance=random.uniform(1, 5),
                ratings=random.randint(1, 60),
                answers=random.randint(0, 8),
                wanted=random.random() < 0.1,
                group=random.randint(1, GROUPS),
            )
            for page in range(start, min(start + 500, first + count))
        ]
        sidecar.call("questions", token=sidecar.token, questions=json.dumps(questions))


def read(wiki: Wiki, title: str, **query: int) -> tuple[str, float]:
    """The HTML, and the milliseconds that it took."""
    log = wiki.folder / "cpu"
    log.unlink(missing_ok=True)
    html = wiki.session().view(title, **query).text
    while not (log.exists() and (line := log.read_text())):
        time.sleep(0.001)
    return html, float(line.split()[-1])


def compare(stock: Wiki, footpath: Wiki, title: str, limit: int, pairs: int) -> bool:
    html, _ = read(footpath, title, limit=limit)
    assert html.count("footpath-faq-subject") >= limit
    article = f"As long as {title} {limit}"
    stock.add_pages({article: SENTENCE})
    missing = len(html) - len(read(stock, article)[0])
    stock.add_pages({article: SENTENCE * max(1, missing // len(SENTENCE))})
    time.sleep(1)
    times = [(read(stock, article)[1], read(footpath, title, limit=limit)[1]) for _ in range(WARM_UP + pairs)]
    theirs, ours = zip(*times[WARM_UP:], strict=True)
    return report(f"{title}, {limit} rows, {len(html) // 1000} kB", list(theirs), list(ours), TARGET)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--questions", type=int, default=20_000)
    parser.add_argument("--pairs", type=int, default=100)
    options = parser.parse_args()
    random.seed(0)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        stock = Wiki.install(folder / "stock", find_mediawiki())
        footpath = stock.copy(folder / "footpath")
        footpath.load_footpath()
        footpath.configure(FAQ)
        for wiki in (stock, footpath):
            wiki.configure(STOPWATCH)
            wiki.start()
            stack.callback(wiki.stop)
        fill(footpath, options.questions)
        lists = [("Special:FAQ", 20), ("Special:FAQ", 50), ("Special:FAQ/wanted", 20), ("Special:FAQ/7", 20)]
        met = [compare(stock, footpath, title, limit, options.pairs) for title, limit in lists]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
