"""Files, logs and tables."""

import gzip
import random
from collections import Counter
from contextlib import contextmanager
from io import BytesIO

from footpath.bridge.cli.batches import queries
from footpath.config.learning import Learning
from footpath.importer.answers import read_answers
from footpath.importer.files import read_blocks
from footpath.importer.log import read_log
from footpath.importer.studies import read_studies
from footpath.importer.visits import read_visits
from footpath.learner.records import Site
from tests.fuzz.limits.trial import complaints, trial, whole
from tests.fuzz.target import as_text, ignore, saved
from tests.importer.test_log import line

VISITS, VIEW = "visit,time,page,note\n", "1,1706779900,Pear,"
STUDIES = "study,events,total,control_events,control_total\n"
ANSWERS = "item,member,answer,note\n" + "".join(f"Ripe?,{member},yes\n" for member in "abc")


@contextmanager
def filled(head, row, size):
    """A file of that many bytes, of long rows that are cheap to hold."""
    row = row.ljust(min(50_000, size // 100) - 1) + "\n"
    with saved(head) as path:
        with path.open("a") as file:
            rows, rest = divmod(size - len(head), len(row))
            file.writelines([*[row] * rows, " " * rest])
        yield path


def _log(*lines, skip=ignore):
    with saved("\n".join(lines)) as path:
        return list(read_log(path, Site(), skip, ignore, Counter()))


def _visits(text):
    with saved(text) as path:
        return complaints(lambda skip: list(read_visits(path, skip, ignore)))


def _answers(text):
    with saved(text) as path:
        return complaints(lambda skip: read_answers(path, skip))


@trial("Unpacking, from a file or a pipe", "decompression bomb", slack=0.35, far=4)
def unpacking(times):
    noise = random.Random(0).randbytes(2**20 // times - 1000)
    with saved(as_text(gzip.compress(noise.ljust(2**20, b"a")) * 20 * (times // 100))) as path:
        return whole(sum(map(len, read_blocks(path, ignore))))


@trial("A line of a log", "longer than", far=300, quick=False)
def log_line(size):
    return complaints(lambda skip: _log(line(), line(agent="a" * (size - len(line(agent="")))), skip=skip))


@trial("Unreadable lines at the start of a log", "not an access log", far=10_000, quick=False)
def log_preamble(count):
    return whole(_log(*["a"] * count, line()))


@trial("Disorder in a log", slack=0.01, quick=False)
def disorder(seconds):
    """The second view of a visit is written before its first, with another reader's in between."""
    return whole(_log(line(at=1), line(at=seconds, client="192.0.2.2"), line(at=0))[0].seconds == 1)


@trial("Views held back to order a log", slack=0.001, far=2, megabytes=600, seconds=30, quick=False)
def waiting(count):
    views = _log(line(at=1), *[line(at=2, client="192.0.2.2")] * count, line(at=0))
    return whole(views[0].seconds == 1)


@trial("A line of a table", "longer than", far=300)
def table_line(size):
    return _visits(f"{VISITS}{VIEW}\n{VIEW.ljust(size)}")


@trial("Lines down to a table's header", "has no header", far=10_000)
def table_preamble(count):
    return _visits("a\n" * (count - 1) + VISITS + VIEW)


@trial("A file of visits", "larger than", far=2, megabytes=2500, seconds=40, quick=False)
def visits_file(size):
    with filled(VISITS, VIEW, size) as path:
        return complaints(lambda skip: list(read_visits(path, skip, ignore)))


@trial("A file of answers", "larger than", far=4, megabytes=600, seconds=15, quick=False)
def answers_file(size):
    with filled(ANSWERS, "Ripe?,a,yes,", size) as path:
        return complaints(lambda skip: read_answers(path, skip))


@trial("Answers in a file", "holds more than", far=4, megabytes=900, seconds=30, quick=False)
def answers(count):
    return _answers("item,member,answer\n" + "".join(f"q{n // 1000},m{n % 1000},{n % 3}\n" for n in range(count)))


@trial("Lines in a quoted answer", "quote is not closed", far=1000)
def cell_lines(count):
    return _answers(ANSWERS + 'Ripe?,d,"' + "\n".join("a" * count) + '"')


@trial("A file of studies", "larger than")
def studies_file(size):
    with filled(STUDIES, "A,1,9,2,9", size) as path:
        return whole(read_studies([path], None, ignore))


@trial("A count in a study", "is more than")
def study_count(count):
    with saved(f"{STUDIES}A,1,{count},2,9") as path:
        return whole(read_studies([path], None, ignore))


@trial("A line of `--batch`", "longer than", slack=0.001)
def batch_line(size):
    return whole(list(queries(BytesIO(b"[]".ljust(size)), list, "[]")) == [(1, [])])


@trial("Settings compared in a simulation", "at most", megabytes=600, seconds=10, quick=False)
def wishes(count):
    from footpath.bridge.jobs.simulating import read_wishes  # takes seconds

    return whole(read_wishes([f"next_prior={number + 1}" for number in range(count)], Learning()))
