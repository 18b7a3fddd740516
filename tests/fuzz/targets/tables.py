"""Files, logs, times and the tables of visits, answers and studies."""

import bz2
import gzip
import lzma
from collections import Counter
from contextlib import suppress

from footpath.importer.answers import read_answers
from footpath.importer.durations import decimal_marks, read_seconds
from footpath.importer.files import read_lines
from footpath.importer.log import read_log
from footpath.importer.studies import read_studies
from footpath.importer.times import AmbiguousDateError, day_comes_first, read_time
from footpath.importer.visits import read_visits
from footpath.learner.records import Site
from tests.fuzz.target import as_text, ignore, saved, target

YEAR_2100 = 4102444800
LINES = (
    'wiki:80 10.0.0.1 - ann [14/Mar/2024:09:30:00.5 +01:00] "GET /wiki/Pear\\x41?a=b HTTP/1.1" 200 5 "-" '
    '"Mozilla/5.0 \\"x\\"" "2001:db8::1, ::ffff:10.0.0.2"',
    '192.0.2.1 - - [4/March/2024:10:00:00 -0500] "GET /w/index.php?title=Fig.png&oldid=1 HTTP/1.0" 304 -',
)
PACKED = [
    as_text(pack(b"a\r\nb\n")) for pack in (lambda data: gzip.compress(data, mtime=0), bz2.compress, lzma.compress)
]


@target(*PACKED, as_text("a\rb".encode("utf-16")), "\ufeffa\r\n", "PK\x03\x04", raw=True)
def files(text):
    with saved(text) as path:
        assert not any("\n" in line or "\r" in line for line in read_lines(path, ignore))


@target(*LINES, "\n".join(("# preamble", *LINES, LINES[0].replace("09:30", "09:31"), "")), raw=True)
def log(text):
    with saved(text) as path:
        views = list(read_log(path, Site(), ignore, ignore, Counter()))
    assert len({view.line for view in views}) == len(views)
    assert all(view.title and (view.seconds or 0) >= 0 for view in views)


@target(
    "2024-02-01T09:30:00.5+01:00\n13/02/24, 9:30 pm\n1.2.2024",
    "[01/Feb/2024:09:30:00 -0500]\nThu, 1 Feb 2024 9h UTC+3",
    "20240201093000\n45323,5\n1706779800000",
)
def times(text):
    with suppress(AmbiguousDateError):
        day_first = day_comes_first(text.split("\n"))
        assert all(0 <= (read_time(line, day_first) or 0) < YEAR_2100 for line in text.split("\n"))


@target("1.200,5\n1,200\n12 s\n1’000.25\nn/a\n１e3")
def durations(text):
    assert decimal_marks(text.split("\n"))[0] <= {".", ","}
    for line in text.split("\n"):
        for mark in ".,":
            with suppress(ValueError):
                assert 0 <= (read_seconds(line, mark) or 0) < 1e9


@target(
    'Title\nvisit,time,page,seconds,note\n1.0,2024-02-01T09:30:00Z,"Pear, red",12,x\n1,1706779900,Fig\n',
    "\ufeffPage;Visit;Time;Seconds\r\nCaf\udce9;a;13/02/2024 09:30;1.200,5\r\n",
    raw=True,
)
def visits(text):
    with saved(text) as path:
        for view in read_visits(path, ignore, ignore):
            assert view.title
            assert 0 <= view.time < YEAR_2100
            assert (view.seconds or 0) >= 0


@target(
    'item,member,answer\n"Ripe\nyet?",a,1\nRipe yet?,b,2.0\nRipe yet?,c,NA\nSweet,c,５\nSweet,a,+\nSweet,b,#REF!\n',
    "Timestamp;Name;Q1;Q2\n1;a;yes;-\n2;b;no;3\n3;c;e\u0301\u0323;4\nTotal;;2;7\n",
    "Survey\nitem\ta\tb\tc\nx\t1\t2\t3\ny\t4\t5\n",
    '"Q1","Q2"\n"a",1,2\n"b",1,3\n"c",2,2\n',
    raw=True,
)
def answers(text):
    with saved(text) as path:
        sheet = read_answers(path, ignore, ordinal=len(text) % 2 == 1)
    assert len(sheet.items) == len(sheet.options)
    assert all(sheet.options)


@target(
    'Study,Events,Total,Control events,control-total,table\nA,1,"1,234",2,20.0,t\n'
    "B,+3,30,4,4 000,t\nTotal (95% CI),4,40,6,60,t\n",
    raw=True,
)
def studies(text):
    with saved(text) as path:
        [rows] = read_studies([path], None, ignore)
    assert all(0 <= row[1] <= row[2] > 0 and 0 <= row[3] <= row[4] > 0 for row in rows)
