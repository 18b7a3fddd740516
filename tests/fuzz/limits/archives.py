"""Mail and Stack Exchange dumps."""

from pathlib import Path

from footpath.importer.archive.markup import web_link
from footpath.importer.archive.titles import valid_title
from footpath.importer.mail import read_mail
from footpath.importer.mail.message import parse
from footpath.importer.mail.sources import Raw
from footpath.importer.stackexchange import body, read_dump
from tests.fuzz.limits.trial import complaints, trial, whole
from tests.fuzz.target import ignore, saved

HEAD = "From: Ann <ann@example.org>\nDate: 1 Jan 2020 10:00\n"
MIXED = "Content-Type: multipart/mixed; boundary={0}\n\n--{0}\n"
ATTACHED = HEAD + MIXED.format("b") + "\nHow?\n--b\nContent-Type: image/png\n\n"


def _mail(message):
    def read(skip):
        with saved(message) as path, read_mail([path], skip, ignore) as mailbox:
            list(mailbox.read())

    return complaints(read)


def _parsed(field):
    return parse(Raw(Path(), 1, b"", f"{HEAD}{field}\n\nHow?".encode()))


@trial("A message", "larger than", far=4, megabytes=500, seconds=10, quick=False)
def message(size):
    return _mail((ATTACHED + ("A" * 76 + "\n") * (size // 77))[:size])


@trial("A message's header", "header is longer")
def header(size):
    return _mail((HEAD + "X: y\n" * size)[: size - 1] + "z\n\nHow?")


@trial("A message's lines", "lines", slack=0.001, seconds=5, quick=False)
def lines(count):
    return _mail(ATTACHED + "a\n" * count)


@trial("A message's MIME parts", "parts", far=100)
def parts(count):
    return _mail(HEAD + MIXED.format("b") + "\n--b\n".join(["\nHow?"] * count))


@trial("Nested MIME parts", "nested more than", far=1000)
def part_depth(depth):
    return _mail(HEAD + "".join(MIXED.format(f"b{level}x") for level in range(depth)) + "\nHow?")


@trial("Nested elements in HTML mail", "nested more than", far=1000)
def html_depth(depth):
    return _mail(f"{HEAD}Content-Type: text/html\n\n<html><body>{'<div>' * (depth - 2)}How?")


@trial("A message's text", "text is longer", seconds=5, quick=False)
def text(size):
    return _mail(f"{HEAD}\n" + ("How do I keep the slugs away from my lettuce in spring?\n" * (size // 50))[:size])


@trial("A message's subject", far=40)
def subject(size):
    return whole(len(_parsed(f"Subject: {'a' * size}").subject) == size)


@trial("A message's references", far=400)
def references(count):
    return whole(len(_parsed(f"References: {' '.join(f'<{n}@a>' for n in range(count))}").references.split()) == count)


@trial("A row of a dump", "without a row", slack=0.3)
def row(size):
    written = f'<row Id="1" PostTypeId="1" CreationDate="2014-01-21" Title="Why?" Body="{"a" * size}"/>'

    def read(skip):
        with (
            saved(f"<posts>{written}</posts>", "Posts.xml") as path,
            read_dump(path.parent, skip, ignore, site="a.example") as dump,
        ):
            assert list(dump.read())

    return complaints(read)


@trial("Nested elements in a post", slack=0.05, far=1000)
def post_depth(depth):
    return whole("<b>" in body.from_html("<div>" * (depth - 1) + "<b>a", web_link))


@trial("An imported title", far=5000)
def title(size):
    return whole(valid_title("A" * size) == "A" * size)
