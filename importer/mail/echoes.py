"""Knows quotations by their words, when their marks are missing or mangled."""

import re
from itertools import groupby

from footpath.importer.mail.attributions import FIELD, MARKS
from footpath.importer.mail.lines import GAP, is_sentence, is_statement
from footpath.importer.mail.said import Said

SCRAP_LINES = 4
_STUB = re.compile(r"[a-z]+(?: [a-z]+){0,2}")


def without_echoes(lines: list[str], said: Said) -> list[str]:
    """Drops prose that the thread has said, with the listings that follow it, unless the whole is sent again."""
    kept: list[str] = []
    has_news = in_echo = False
    for is_text, run in groupby(lines, lambda line: line not in ("", GAP)):
        paragraph = list(run)
        if is_text:
            text = "\n".join(paragraph)
            sentences = sum(map(is_sentence, paragraph[:4]))
            if in_echo or sentences:
                share = said.share(text)
                is_long = sentences > 1 or (sentences == len(paragraph) and not is_statement(text))
                in_echo = (share > 0.9 and (in_echo or is_long)) or (in_echo and _is_scrap(text))
                has_news = has_news or (share < 0.5 and sentences > 0)
        kept += [GAP] * len(paragraph) if is_text and in_echo else paragraph
        in_echo = in_echo and (is_text or GAP not in paragraph)
    return kept if has_news else lines


def without_repeats(lines: list[str], said: Said) -> list[str]:
    """For lines that are known to hold an unmarked copy, perhaps with replies in it."""
    kept: list[str] = []
    for _, run in groupby(lines, bool):
        paragraph = list(run)
        text = "\n".join(paragraph)
        repeats = said.share(text) > 0.7 or (GAP in kept[-2:] and len(text.split()) < 4) or FIELD.match(text)
        kept += [GAP if repeats and line else line for line in paragraph]
    return kept


def without_scraps(lines: list[str], said: Said) -> list[str]:
    """Drops what is left below a quotation, whatever its marks, if the thread has said it or it says nothing."""
    kept: list[str] = []
    runs = [list(run) for _, run in groupby(lines, GAP.__eq__)]
    for at, run in enumerate(runs):
        left = list(filter(None, run)) if at and run[0] != GAP else []
        text = MARKS.sub("", "\n".join(left)) if len(left) <= SCRAP_LINES else ""
        is_stub = at < len(runs) - 1 and run[0] and run[-1] and _STUB.fullmatch(text)
        stands_apart = not run[0] and "".join(left[:1])[:1].isupper() and not MARKS.match(left[0])
        is_said = text and not stands_apart and not is_statement(text) and said.share(text) > 0.9
        kept += [GAP] * len(run) if is_stub or is_said else run
    # With wrong clocks, a reply that quotes this message may have been read before it.
    return kept if any(line not in ("", GAP) for line in kept) else lines


def _is_scrap(text: str) -> bool:
    return len(text.split()) < 3 and not is_statement(text) and not text.endswith((".", "!"))
