"""Opens outside files, compressed or not, and reports how far reading has come."""

import json
from codecs import getincrementaldecoder
from collections.abc import Callable, Iterator
from io import BufferedReader, FileIO, IncrementalNewlineDecoder
from itertools import chain
from pathlib import Path
from typing import Any

from xopen import xopen

from footpath.config.errors import FootpathError

Progress = Callable[[float], None]
"""Takes the share of the file that is done, from 0 to 1."""

Skip = Callable[[int, str], None]
"""Takes the number of a bad line and what is wrong with it."""

BLOCK_BYTES = 1 << 18
MAX_LINE = 1 << 16
"""Characters. Web servers refuse a request line or a header past 8 kB."""
MAX_RATIO = 200
"""Text packs to a fifth or a twentieth. A file that unpacks further than this is refused, once past `TRUSTED_BYTES`."""
TRUSTED_BYTES = 1 << 24

_ARCHIVES = {b"PK\x03\x04": "a zip archive or a workbook", b"7z\xbc\xaf": "a 7z archive", b"\xd0\xcf\x11": "a workbook"}


class NotTextError(FootpathError):
    """The file is sound, but empty or of a kind that is not opened."""


class Meter:
    """Maps one stage of the work onto its part of the whole, and passes on only steps of a percent or more."""

    def __init__(self, progress: Progress, start: float = 0.0, end: float = 1.0) -> None:
        self._progress, self._start, self._end = progress, start, end
        self._shown = 0.0

    def __call__(self, share: float) -> None:
        share = min(share, 1.0)
        if share >= self._shown + 0.01 or share == 1.0 > self._shown:
            self._shown = share
            self._progress(self._start * (1 - share) + self._end * share)


class _CountedFile(FileIO):
    """A pipe cannot tell how much has been read from it."""

    taken = 0

    def readinto(self, buffer: Any) -> int:
        count = super().readinto(buffer) or 0
        self.taken += count
        return count


def read_blocks(path: Path, progress: Progress) -> Iterator[bytes]:
    """Yields the unpacked content of a file, at least one block of it."""
    blocks = _unpack(path, progress)
    head = next(blocks, b"")
    if not head.strip(b" \t\r\n\0\xef\xbb\xbf\xff\xfe"):
        raise NotTextError(f"{path} is empty.")
    for signature, kind in _ARCHIVES.items():
        if head.startswith(signature):
            raise NotTextError(f"{path} is {kind}. Unpack it or save it as text; only .gz, .bz2 and .xz are opened.")
    if head[257:263] in (b"ustar\0", b"ustar "):
        raise NotTextError(f"{path} is a tar archive. Unpack it and name the file inside.")
    yield head
    yield from blocks


def read_text(path: Path, progress: Progress) -> Iterator[str]:
    """Yields a Unicode file in blocks, with every kind of line end as a line feed."""
    blocks = read_blocks(path, progress)
    head = next(blocks)
    decoder = IncrementalNewlineDecoder(getincrementaldecoder(json.detect_encoding(head))("replace"), translate=True)
    yield from map(decoder.decode, chain([head], blocks))
    yield decoder.decode(b"", final=True)


def read_lines(path: Path, progress: Progress) -> Iterator[str]:
    """Yields the lines of a Unicode file without their ends. A line past `MAX_LINE` stays past it, but is cut."""
    rest = ""
    for number, text in enumerate(read_text(path, progress)):
        *lines, rest = (rest + text).split("\n")
        yield from lines
        if len(rest) > MAX_LINE:
            if not lines and not number:
                raise FootpathError(f"{path} is not made of lines: its first is longer than {MAX_LINE:,} characters.")
            rest = rest[: MAX_LINE + 1]
    yield rest


def excerpt(text: str) -> str:
    """Quotes the start of an outside value for a message."""
    text = text.strip()
    return repr(text if len(text) <= 60 else text[:60] + "…")


def _unpack(path: Path, progress: Progress) -> Iterator[bytes]:
    try:
        raw = _CountedFile(str(path))
    except FileNotFoundError:
        raise FootpathError(f"{path} does not exist.") from None
    except IsADirectoryError:
        raise FootpathError(f"{path} is a folder. Name a file in it.") from None
    except OSError as error:
        raise FootpathError(f"{path} cannot be opened: {error.strerror}.") from None
    with BufferedReader(raw) as buffered:
        size = path.stat().st_size if raw.seekable() else 0
        unpacked = 0
        try:
            with xopen(buffered, "rb", threads=0) as stream:
                while block := stream.read(BLOCK_BYTES):
                    unpacked += len(block)
                    _refuse_bomb(path, raw.taken, unpacked)
                    if size:
                        progress(raw.taken / size)
                    yield block
        except FootpathError:
            raise
        except EOFError:
            raise FootpathError(f"{path} is cut short: the archive ends too early. Copy it again.") from None
        # Each decompressor that xopen may choose has an error class of its own, with no shared base.
        except Exception as error:
            raise FootpathError(f"{path} is damaged, or not the kind of archive its name says: {error}.") from error
    progress(1.0)


def _refuse_bomb(path: Path, packed: int, unpacked: int) -> None:
    if unpacked > max(TRUSTED_BYTES, MAX_RATIO * packed):
        raise FootpathError(
            f"{path} unpacks to more than {MAX_RATIO} times its size, as a decompression bomb does. "
            "If you trust it, unpack it and name the result."
        )
