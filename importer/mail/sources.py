"""Finds the messages in mbox files, Maildirs and folders of either."""

import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from footpath.config.errors import FootpathError
from footpath.importer.files import Meter, NotTextError, Progress, read_blocks

SkipMessage = Callable[[Path, int, str], None]
"""Takes a file, the line at which a broken message starts in it, and what is wrong."""

MAX_MESSAGE_BYTES = 25 << 20

_FIELD = rb"[A-Za-z][\w-]{0,70}:"
# Writers often fail to escape "From " in a body, or to leave a blank line, so a separator is known by its own form:
# a time, or the number that Usenet archives put there, or else two header fields straight after it.
_SEPARATOR = re.compile(
    rb"\n(?:From [^\n]{0,300}?[ \t]\d\d?:\d\d(?::\d\d)?(?: [A-Z+\-\d]{1,6}){0,2} \d{4}"
    rb"(?: [A-Z+\-\d]{1,6})?[ \t\r]{0,9}\n"
    rb"(?:(?<=:\d\d \d{4}\n)|(?=>?%b))|(?:From -?\d{1,30}|#! rnews \d{1,12})\r?\n(?=%b)"
    rb"|From [^\n]{0,300}\n(?=(?i:From|Return-Path|Received|Path|Message-ID|Delivered-To):[^\n]{0,998}\n(?:%b|[ \t])))"
    % (_FIELD, _FIELD, _FIELD)
)
_LOOKAHEAD = 2048
_HEADER = re.compile(_FIELD)
_ESCAPED_FROM = re.compile(rb"\n>(?=>{0,20}From )")


class Raw(NamedTuple):
    path: Path
    line: int
    envelope: bytes
    """The separator, which may hold the only date."""
    data: bytes
    """Cut soon after `MAX_MESSAGE_BYTES`."""


class NotMailError(FootpathError):
    pass


class BrokenMessageError(Exception):
    pass


def raw_messages(paths: Sequence[Path], skip: SkipMessage, progress: Progress) -> Iterator[Raw]:
    """A file that is named must be mail. One that is found in a folder is reported and passed over if it is not."""
    meter = Meter(progress)
    for number, path in enumerate(paths):
        part = Meter(meter, number / len(paths), (number + 1) / len(paths))
        yield from _in_folder(path, skip, part) if path.is_dir() else _in_file(path, part)


def _in_folder(folder: Path, skip: SkipMessage, progress: Progress) -> Iterator[Raw]:
    found = False
    for path in _files(folder, progress):
        if not path.stat().st_size:
            skip(path, 1, "the file is empty")
            continue
        try:
            yield from _in_file(path, lambda _: None)
            found = True
        except (NotMailError, NotTextError):
            skip(path, 1, "the file is not mail")
    if not found:
        raise FootpathError(f"{folder} holds no mail. Name a Maildir, an mbox file or a folder of them.")


def _files(folder: Path, progress: Progress) -> Iterator[Path]:
    is_maildir = (folder / "cur").is_dir() or (folder / "new").is_dir()
    try:
        names = sorted(path.name for path in folder.iterdir())
    except OSError as error:
        raise FootpathError(f"{folder} cannot be opened: {error.strerror}.") from None
    for number, name in enumerate(names):
        path = folder / name
        if path.is_dir():
            # A Maildir keeps unfinished deliveries in tmp, and other mailboxes, such as the trash, behind a dot.
            if not (path.is_symlink() or name.startswith(".") or (is_maildir and name == "tmp")):
                yield from _files(path, Meter(progress, number / len(names), (number + 1) / len(names)))
        elif path.is_file() and not (is_maildir or name.startswith(".") or name.endswith((".html", ".msf"))):
            yield path
        progress((number + 1) / len(names))


def _in_file(path: Path, progress: Progress) -> Iterator[Raw]:
    blocks = read_blocks(path, progress)
    head = next(blocks).removeprefix(BOM_UTF8)
    is_single = _HEADER.match(head.lstrip()) and re.search(rb"(?im)^From:", head.partition(b"\n\n")[0])
    if is_single:
        data = bytearray(head.lstrip())
        while len(data) <= MAX_MESSAGE_BYTES and (block := next(blocks, b"")):
            data += block
        yield Raw(path, 1, b"", bytes(data))
    elif _SEPARATOR.search(b"\n" + head):
        yield from _split(path, chain([head], blocks))
    else:
        raise NotMailError(f'{path} is not a mail archive: no line in its start is a separator such as "From … 2005".')


def _split(path: Path, blocks: Iterator[bytes]) -> Iterator[Raw]:
    envelope, data, rest = b"", bytearray(), b"\n"
    first_line = line = 0
    for block in chain(blocks, [b""]):
        text, start = rest + block, 0
        settled = len(text) - _LOOKAHEAD if block else len(text)
        for separator in _SEPARATOR.finditer(text):
            if separator.start() >= settled:
                break
            data += text[start : separator.start()]
            if envelope:
                yield Raw(path, first_line, envelope, _ESCAPED_FROM.sub(b"\n", data))
            first_line = line + text.count(b"\n", start, separator.start()) + 1
            envelope, data, start, line = separator[0].strip(), bytearray(), separator.end(), first_line + 1
        end = max(start, settled)
        if len(data) <= MAX_MESSAGE_BYTES:
            data += text[start:end]
        line += text.count(b"\n", start, end)
        rest = text[end:]
    yield Raw(path, first_line, envelope, _ESCAPED_FROM.sub(b"\n", data))
