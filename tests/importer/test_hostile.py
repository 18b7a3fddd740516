"""Inputs that once crashed a reader or took it quadratic time."""

import gzip
import os
from contextlib import suppress
from threading import Thread

import pytest

from footpath.config.errors import FootpathError
from footpath.importer.files import read_blocks
from tests.fuzz.target import FIELDS
from tests.fuzz.targets import TARGETS

ACCENTS = "\u0301\u0323" * 30_000
MAIL = "From: Ann via Users <users@example.org>\nDate: 1 Jan 2020 10:00\n"
HOSTILE = {
    "arguments handed to many modules": ("wikitext", "{{A" + "|" * 5000 + "}}" + FIELDS + "{{#invoke:}}" * 5000),
    "a prefix without a namespace": ("export", "<mediawiki><x:siteinfo/><page><revision><x:/></revision></page>"),
    "short rows of visits under a wide header": ("visits", "visit,time,page" + "," * 60_000 + "\n1,,a" * 30_000),
    "short rows of a wide sheet": (
        "answers",
        f"member,{','.join(map(str, range(10_000)))}" + "".join(f"\nm{row},1" for row in range(5000)),
    ),
    "accents in an answer": ("answers", f"item,member,answer\na,b,c{ACCENTS}"),
    "accents as seconds": ("durations", ACCENTS),
    "accents in a title": ("archive-titles", ACCENTS),
    "a digit of another script after a percent sign": ("archive-titles", "%F٣"),
    "accents in a last line": ("mail-body", f"a b\nc {ACCENTS}"),
    "punycode as a charset": ("mail-message", f"{MAIL}Content-Type: text/plain; charset=punycode\n\n-{'b' * 400_000}"),
    "an open quote in a parameter": ("mail-message", f'{MAIL}Content-Type: text/plain; a="{";" * 90_000}\n\na'),
    "parts without a type": (
        "mail-message",
        f"{MAIL}Content-Type: multipart/mixed; boundary=b\n" + "\n--b\n" * 200_000,
    ),
    "stray end tags": ("mail-message", f"{MAIL}Content-Type: text/html\n\n" + "<b>" * 50_000 + "</i>" * 50_000),
    "nested comments in an address": ("mail-message", f"{MAIL}Cc: {'(' * 1900}\n\na"),
    "rows in and out of a table's body": ("post-body", "<table>" + "<tr>" * 30_000 + "<tbody>" + "<tr>" * 30_000),
    "many elements too deep": ("post-body", "<div>" * 41 + "<b>xxxxxxxxxx</b>" * 50_000),
}


@pytest.mark.parametrize("case", HOSTILE)
def test_hostile_input_is_read_or_refused_quickly(case):
    name, text = HOSTILE[case]
    assert TARGETS[name].run(text, cpu_seconds=1.5) < 1.5


def test_a_bomb_is_refused_through_a_pipe_too(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")

    def write():
        with suppress(BrokenPipeError):
            pipe.write_bytes(gzip.compress(b"a" * 2**20) * 100)

    Thread(target=write, daemon=True).start()
    with pytest.raises(FootpathError, match="decompression bomb"):
        sum(map(len, read_blocks(pipe, lambda _: None)))
