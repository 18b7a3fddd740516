"""Learns signatures, mottos and footers, in any language, from the lines that recur in other threads."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from footpath.importer.archive.contacts import ADDRESS_GONE, PHONE_GONE
from footpath.importer.mail.lines import GAP, URL, Form, form_of, is_sentence, is_statement

_LONG = 30
"""A line of this length is nobody's words by chance."""
_MAX_LINES = 30


@dataclass(frozen=True, slots=True)
class Habits:
    """Texts from other threads."""

    own: Iterable[str] = ()
    """By the same author."""
    others: Iterable[str] = ()

    def without_ending(self, lines: list[str]) -> list[str]:
        """Drops the closing lines that recur. The first paragraph always stays."""
        written = [at for at, line in enumerate(lines) if line not in ("", GAP)]
        starts = [at for at in written[1:] if lines[at - 1] in ("", GAP)]
        if not starts or _introduces(lines, starts[-1]) or _has_code(lines[starts[-1] :]):
            return lines
        # A message that was sent again under another subject repeats everything, and shows no habit.
        opening = max((lines[at].strip() for at in written if at < starts[0]), key=len)
        own, others = (
            [text for text in texts if len(opening) < _LONG or opening not in text] for texts in (self.own, self.others)
        )
        end = len(lines)
        for start in reversed(starts):
            paragraph = [line for line in lines[start:end] if line not in ("", GAP)][:_MAX_LINES]
            if not _recurs(paragraph, own, others) or _introduces(lines, start):
                break
            end = start
        return lines[:end]


def _recurs(paragraph: list[str], own: list[str], others: list[str]) -> bool:
    known = [line for line in paragraph if ADDRESS_GONE not in line and PHONE_GONE not in line]
    # People bring the same data or question to a second thread, so what may be either has to recur more.
    needed = 4 if any(form_of(line) is Form.CODE or is_sentence(line) or line.endswith("?") for line in known) else 2
    missing = (line for line in known if 2 * _count(line, own) + _count(line, others) < needed)
    return bool(known) and not any(islice(missing, len(known) // 4, None)) and not _has_code(known)


def _has_code(lines: list[str]) -> bool:
    return any(is_statement(line) and not is_sentence(line) and len(line) < 100 for line in lines)


def _count(line: str, texts: list[str]) -> int:
    pieces = [line.strip()[:_LONG]] if len(line) >= _LONG else [f"\n{line}\n", f"\n{line} \n"]
    return sum(piece in text for piece in pieces for text in texts)


def _introduces(lines: list[str], start: int) -> bool:
    """Whether the text above leads into this paragraph, as it does into a link that its author often gives."""
    above = next(filter(None, reversed(lines[max(start - 5, 0) : start])), "")
    return above.endswith(":") or (above[-1:].islower() and URL.match(lines[start].lstrip()) is not None)
