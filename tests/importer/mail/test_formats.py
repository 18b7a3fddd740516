import base64
import gzip
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from footpath.config.errors import FootpathError
from footpath.importer import files
from footpath.importer.mail import person_keys, sources
from footpath.importer.mail.people import UNNAMED, author_of
from tests.importer.mail.letters import ANSWERED, ASKED, QUESTION, START, letter, read, read_paths, shape


def test_only_real_separators_split_messages(tmp_path):
    text = "It rained all week.\n\nFrom what I saw, is it the slugs?\n>From the shed they came."
    mailbox, [thread], _ = read(tmp_path, letter("Ann Ash", text, id_="q").rstrip() + "\n", ANSWERED)
    assert mailbox.messages == 2
    assert thread.posts[0].text.endswith("From what I saw, is it the slugs?\n\nFrom the shed they came.")


@pytest.mark.parametrize("block", [300, 2047, 2049, 5000])
def test_blocks_may_end_anywhere(tmp_path, monkeypatch, block):
    monkeypatch.setattr(files, "BLOCK_BYTES", block)
    path = tmp_path / "list.mbox"
    letters = [letter("Ann Ash", "line\n" * number) for number in range(60)]
    path.write_text("".join(letters))
    found = list(sources.raw_messages([path], print, lambda _: None))
    lines = path.read_text().split("\n")
    assert [raw.line for raw in found] == [at + 1 for at, line in enumerate(lines) if line.startswith("From ")]
    assert [raw.data.decode().strip() for raw in found] == [item.partition("\n")[2].strip() for item in letters]


@pytest.mark.parametrize(
    "respell",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("@example.org", " at example.org"),
        lambda text: text.replace("From bob@example.org Sun Sep 13 12:26:40 2020", "From -8123456789"),
        lambda text: text.replace("From bob@example.org Sun Sep 13 12:26:40 2020", "#! rnews 240"),
        lambda text: text.replace("Message-ID: <q@", "Message-Id:\n <q\n\t@"),
    ],
)
def test_spellings_of_an_archive_give_the_same_threads(tmp_path, respell):
    assert read(tmp_path, respell(ASKED + ANSWERED))[1] == read(tmp_path, ASKED, ANSWERED)[1]


def test_maildirs_and_folders_of_archives(tmp_path):
    expected = read(tmp_path, ASKED, ANSWERED)[1]
    for name, text in {"cur/1:2,S": ASKED, "new/2": ANSWERED, "tmp/3": letter("Cy", "Half")}.items():
        (tmp_path / "maildir" / name).parent.mkdir(parents=True)
        (tmp_path / "maildir" / name).write_text(text.partition("\n")[2])
    assert read_paths(tmp_path / "maildir")[1] == expected

    (folder := tmp_path / "months").mkdir()
    (folder / "2020-April.txt.gz").write_bytes(gzip.compress(ANSWERED.encode()))
    (folder / "2020-March.txt").write_text(ASKED)
    (folder / "notes.txt").write_text("Fetched on Monday")
    assert read_paths(folder)[1:] == (expected, [(folder / "notes.txt", 1, "the file is not mail")])


def mime(fields, body):
    return letter("Ann Ash", "BODY", fields=fields + "\n").encode().replace(b"BODY", body)


@pytest.mark.parametrize(
    "message",
    [
        mime(
            "Content-Type: text/plain; charset=iso-8859-15\nContent-Transfer-Encoding: quoted-printable",
            b"Why is k=\n=F6hl so dear?",
        ),
        mime(
            "Content-Type: text/plain; charset=utf-16\nContent-Transfer-Encoding: base64",
            base64.b64encode("Why is köhl so dear?".encode("utf-16")),
        ),
        mime("Content-Type: text/plain; charset=x-unknown", "Why is köhl so dear?".encode()),
        mime("MIME-Version: 1.0", "Why is köhl so dear?".encode("latin-1")),
        mime("Content-Type: text/plain; format=flowed; delsp=yes", "Why is kö \nhl so dear?".encode()),
        mime("Content-Type: text/html", b"<style>p{}</style><p>Why is <b>k&ouml;hl</b>\nso dear?<script>x()</script>"),
        mime(
            "Content-Type: multipart/mixed; boundary=A",
            b"--A\nContent-Type: multipart/alternative; boundary=B\n\n--B\nContent-Type: text/html\n\n<p>No\n--B\n\n"
            b"Why is k\xc3\xb6hl so dear?\n--B--\n--A\nContent-Disposition: attachment\n\nPrices\n--A--",
        ),
    ],
)
def test_encodings(tmp_path, message):
    assert read(tmp_path, message)[1][0].posts[0].text == "Why is köhl so dear?"


def test_html_quotations_go_and_listings_stay(tmp_path):
    html = f"<div>Try this:</div><pre>if (wet) {{\n  pick()\n}}</pre><blockquote>{QUESTION}</blockquote>"
    reply = letter("Bob Birch", html, reply_to="q", hour=1, fields="Content-Type: text/html\n")
    assert read(tmp_path, ASKED, reply)[1][0].posts[1].text == "Try this:\n\n<pre>\nif (wet) {\n  pick()\n}\n</pre>"


@pytest.mark.parametrize(
    "date",
    ["Sun, 13 Sep 2020 14:26:40 +0200", "13 Sep 20 12:26:40", "2020-09-13T12:26:40Z", "soon", "1 Jan 2038 00:00"],
)
def test_dates(tmp_path, date):
    _, [thread], _ = read(tmp_path, ASKED.replace("Date: ", f"Date: {date}\nX-Was: "))
    assert thread.posts[0].time == START


@pytest.mark.parametrize(
    ("sender", "name"),
    [
        ("ann at example.org (Ann Ash)", "Ann Ash"),
        ('"Ash, Ann" <ann@example.org>', "Ann Ash"),
        ("Ann Ash (Kew) <ann@example.org>", "Ann Ash"),
        ("Ann Ash +44 20 7946 0000 <ann@example.org>", "Ann Ash"),
        ("ann at example.org (ann at example.org)", UNNAMED),
        ("ann@example.org", UNNAMED),
        ("@nn @end|ng |rom ex@mp|e@org (Ann Ash)", "Ann Ash"),
    ],
)
def test_authors_have_names_and_no_addresses(sender, name):
    assert author_of(sender).name == name
    assert author_of(sender).key in person_keys("Ann (at) Example (dot) org")


def test_addresses_that_masking_would_confuse_are_different_people():
    assert author_of("alee@example.org").key not in person_keys("slee@example.org")


@pytest.mark.parametrize(
    "fields", ["Reply-To: plots@example.org\nCc: Bob <bob@example.org>, {0} <{0}@example.org>\n", ""]
)
def test_senders_stay_apart_on_a_list_that_rewrites_them_and_takes_the_replies(tmp_path, fields):
    def key(name):
        message = letter(name, QUESTION, fields=fields.format(name))
        _, [thread], _ = read(tmp_path, re.sub("From: .*", f"From: {name} via Plots <plots@example.org>", message))
        return thread.posts[0].author.key

    assert key("Ann") != key("Cy")
    assert (key("Ann") in person_keys("ann@example.org")) == bool(fields)


def test_a_sender_that_the_list_rewrote_keeps_a_key_of_their_own(tmp_path):
    message = letter("Ann", QUESTION, fields="Reply-To: ann@example.org\nList-Id: Talk <plots.example.org>\n")
    sender = "=?utf-8?q?Ann_=C3=85sh?= via Plots <plots@example.org>"
    _, [thread], _ = read(tmp_path, message.replace("Ann <ann@example.org>", sender))
    author = thread.posts[0].author
    assert (author.name, author.key, thread.source) == ("Ann Åsh", person_keys("ann@example.org")[0], "plots")
    assert author.key not in person_keys("bob@example.org")


def test_a_broken_message_is_reported_and_skipped(tmp_path):
    mailbox, [thread], broken = read(tmp_path, ASKED, "From x Sun Sep 13 12:26:40 2020\n\0\1\2\n", ANSWERED)
    assert broken == [(tmp_path / "list.mbox", ASKED.count("\n") + 1, "the message has no From field")]
    assert (mailbox.messages, mailbox.skipped) == (3, {"broken": 1})
    assert shape(thread) == [("question", None), ("answer", 0)]


def test_what_is_not_mail_is_refused(tmp_path):
    with pytest.raises(FootpathError, match="not a mail archive"):
        read(tmp_path, "page,views\nSlug,3\n")


def test_a_decompression_bomb_is_refused(tmp_path):
    path = tmp_path / "list.mbox.gz"
    path.write_bytes(gzip.compress(ASKED.encode()) + gzip.compress(b"a" * 10**7) * 1000)
    with pytest.raises(FootpathError, match="decompression bomb"):
        read_paths(path)


FIELDS = st.sampled_from(["From", "Date", "Subject", "References", "Content-Type", "Content-Transfer-Encoding"])
SCRAPS = st.sampled_from(
    [
        b"=?utf-8?b?",
        b"=?x?q?=FF",
        b"?=",
        b"multipart/mixed; boundary=",
        b"text/html; charset=",
        b"utf-7",
        b"base64",
        b"\n",
    ]
)
NOISE = st.lists(SCRAPS | st.binary(max_size=8), max_size=6).map(b"".join)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(FIELDS, NOISE, NOISE)
def test_a_damaged_message_never_costs_the_others(tmp_path_factory, field, value, body):
    envelope, _, rest = letter("Cy Cedar", "", subject="Moles in the lawn", hour=5).encode().partition(b"\n")
    damaged = b"%b\n%b: %b\n%b%b\n" % (envelope, field.encode(), value, rest, body)
    mailbox, threads, _ = read(tmp_path_factory.getbasetemp(), ASKED, damaged, ANSWERED)
    assert mailbox.messages == 3
    assert [("question", None), ("answer", 0)] in map(shape, threads)
