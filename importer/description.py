"""Chooses the one sentence that describes a page. Showing nothing is better than showing a scrap."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

HOLE = "\ufffc"
"""Stands where the page shows something that cannot be had as text, such as a formula or an unknown template."""

MAX_LENGTH = 220
MAX_PARAGRAPHS = 20
"""How far into the lead to look for a sentence about the page's subject."""

_READ = 1500
_SHORT_ASIDE = 30
# A paragraph that adds fewer words to the subject may be a label, so a fuller one is preferred.
_LABEL = 4
# A shorter sentence that does not name the subject tells nothing about it.
_TELLING = 36
_STUTTER = re.compile(r"(\w.{3,60}?) \1\b")
# An English sentence that instructs, goes on from another, or speaks of its writer describes nothing.
_REMARK = re.compile(r"(?:If|Even|But|However|Also|Do|Don't|Please|See),? (?!is |was )(?:[a-z]|NOT)|I(?:'[a-z]+| am) ")
_FULL_STOPS = "。！？｡।॥۔؟։።။។"
_END = re.compile(rf"""(?:[.!?]++["'”’»“)]*+(?=[\s{HOLE}]|$)|[{_FULL_STOPS}][」』”]?)""")
_ASIDE = re.compile(r" ?[(（][^()（）]*+[)）]")
_NOTE_MARK = re.compile(r" ?\[[^\[\]]*+\]")
_LEFTOVER = re.compile(rf"[{HOLE}\ufffd\[\]{{}}|<>]|''|==|__|://|&#?\w+;|\( ?[,;)]|[,;:] ?[,;:.)](?!\w)|\s[,.](?!\w)")
_WORD = re.compile(r"\w+")
_QUALIFIER = re.compile(r" \(.*|, .*")
# Abbreviations that stand before a name or a number, and that their shape does not give away.
_ABBREVIATIONS = {"approx", "bros", "capt", "col", "corp", "gen", "gov", "hon", "inc", "prof", "rev", "sen", "vol"}
_ABBREVIATIONS |= {"ca", "co", "no", "op", "ste", "sra", "mme", "ing", "av", "им", "св", "ул", "ок"}
_LATIN_OR_CYRILLIC_CONSONANTS = re.compile(r"[b-df-hj-np-tv-xzбвгджзклмнпрстфхцчшщ]{2,4}")


class Paragraph(NamedTuple):
    text: str
    bold: bool = False
    """Whether some of it is bold, as the subject is in a definition."""


def describe(lead: Iterable[Paragraph], title: str) -> str:
    """The opening sentence of the paragraph that defines the subject, or else of the first one with a sentence."""
    subject = _stems(_QUALIFIER.sub("", title))
    first: str | None = None
    label = ""
    for text, bold in islice(lead, MAX_PARAGRAPHS):
        text = " ".join(text[:_READ].split())
        sentence = _first_sentence(text)
        if not sentence or _REMARK.match(sentence) or (not bold and _is_caption(text, sentence)):
            continue
        if _names(_stems(sentence if bold else sentence[:80])[: None if bold else len(subject) + 3], subject):
            # Later paragraphs go into detail, so none of them can stand in for a definition that is not clean.
            if bold or len(_stems(text)) >= len(subject) + _LABEL:
                return _clean(sentence) or label
            label = label or _clean(sentence)
        elif first is None:
            first = _clean(sentence) if bold or _width(sentence) >= _TELLING else ""
    return label or first or ""


def _is_caption(paragraph: str, sentence: str) -> bool:
    """Text pasted from a web page has an image's caption twice, once from its alternative text."""
    pieces = (sentence[:50], sentence[-40:], paragraph[-40:])
    return bool(_STUTTER.match(sentence)) or any(paragraph.count(piece) > 1 for piece in pieces)


def _stems(text: str) -> list[str]:
    """The start of a word is the same in most of its inflections."""
    return [word[:5] for word in _WORD.findall(text.casefold())]


def _names(words: list[str], subject: list[str]) -> bool:
    """Whether half of the subject is there. In a script without spaces, a word is the start of a longer run."""
    starts = {word[:length] for word in words for length in range(3 if word.isascii() else 1, 6)} | {*words}
    return 2 * sum(stem in starts for stem in subject) >= len(subject)


def _width(text: str) -> int:
    return len(text) if text.isascii() else len(text) + 2 * sum(map(_is_wide, text))


def _first_sentence(paragraph: str) -> str:
    for end in _END.finditer(paragraph):
        before, after = paragraph[: end.start()], paragraph[end.end() :].lstrip(" " + HOLE)
        sentence = paragraph[: end.end()]
        if not _balanced(sentence):
            continue
        if not after or end[0][0] in _FULL_STOPS or _ends_sentence(before.rpartition(" ")[2], after):
            return sentence
    return ""


def _balanced(text: str) -> bool:
    pairs = (("(", ")"), ("（", "）"), ("「", "」"))
    quotes = text.count('"') + sum(map(text.count, "“”„«»"))
    return quotes % 2 == 0 and all(text.count(left) == text.count(right) for left, right in pairs)


def _ends_sentence(word: str, after: str) -> bool:
    """Whether a stop between this word and what comes after is more than an abbreviation's, initial's or ordinal's."""
    if after[0].islower() or after[0] in ",;:(-–—":
        return False
    word = word.lstrip("\"'“„«(").rpartition("-")[2]
    if word.isdigit():
        return len(word) > 2 and not after[0].isdigit()
    if after[0].isdigit() and len(word) <= 4:
        return False
    initial = len(word.rpartition(".")[2]) == 1 and word[-1].isalpha() and not _is_wide(word[-1])
    contraction = not word.isupper() and _LATIN_OR_CYRILLIC_CONSONANTS.fullmatch(word.lower())
    return not (initial or contraction or word.lower() in _ABBREVIATIONS)


def _clean(sentence: str) -> str:
    sentence = _NOTE_MARK.sub("", sentence)
    sentence = _without_asides(sentence, _SHORT_ASIDE)
    if len(sentence) > MAX_LENGTH:
        sentence = _without_asides(sentence, 0)
    clause = sentence.partition("; ")[0]
    if len(sentence) > MAX_LENGTH and ":" not in clause:
        sentence = clause + "."
    sentence = sentence.replace(" ,", ",").replace("( ", "(").replace(" )", ")").strip()
    if not sentence or len(sentence) > MAX_LENGTH or _LEFTOVER.search(sentence) or not _balanced(sentence):
        return ""
    starts_well = sentence[0].isalnum() or sentence[0] in "\"'“„«‘¿¡「『《"
    # A lower-case start is a sentence's tail, unless the word is a name such as iPod or pH.
    tail = sentence.partition(" ")[0].islower() and sentence[0].title() != sentence[0]
    long_enough = sentence.count(" ") >= 2 or sum(map(_is_wide, sentence)) >= 6
    states = not sentence.endswith(("..", "?", "？", "؟"))
    return sentence if starts_well and long_enough and states and not tail else ""


def _without_asides(sentence: str, longest: int) -> str:
    """Drops the parentheses that are long, nested or damaged."""

    def short(aside: re.Match[str]) -> str:
        keep = len(aside[0]) <= longest and not _LEFTOVER.search(aside[0]) and ":" not in aside[0]
        nested = aside.string.count("(", 0, aside.start()) > aside.string.count(")", 0, aside.start())
        return aside[0] if keep and not nested else ""

    for _ in range(3):
        sentence = _ASIDE.sub(short, sentence)
    return sentence


def _is_wide(character: str) -> bool:
    """Whether it belongs to a script that packs a word or a syllable into a character, or writes no spaces."""
    return unicodedata.east_asian_width(character) == "W" or "\u0e00" <= character <= "\u109f"
