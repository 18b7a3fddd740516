"""Chooses the one sentence that describes a page. Showing nothing is better than showing a scrap."""

import re
import unicodedata
from collections.abc import Sequence

HOLE = "\ufffc"
"""Stands where the page shows something that cannot be had as text, such as a formula or an unknown template."""

MAX_LENGTH = 220
MAX_PARAGRAPHS = 8
"""How far into the lead to look for a sentence about the page's subject."""

_READ = 1500
_SHORT_ASIDE = 30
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


def describe(paragraphs: Sequence[str], title: str) -> str:
    """The opening sentence of one of the lead's paragraphs: the first that starts with the subject, else the first."""
    subject = {word[:5] for word in _WORD.findall(_QUALIFIER.sub("", title).casefold())}
    fallback: str | None = None
    for paragraph in paragraphs:
        paragraph = " ".join(paragraph[:_READ].split())
        if _repeats_itself(paragraph):
            continue
        sentence = _first_sentence(paragraph)
        if sentence and _opens_with(sentence, subject) and (clean := _clean(sentence)):
            return clean
        if sentence and _opens_with(sentence, subject):
            # Later paragraphs go into detail, so none of them can stand in for the definition.
            break
        if fallback is None and (sentence or len(paragraph) > 80):
            fallback = _clean(sentence)
    return fallback or ""


def _repeats_itself(paragraph: str) -> bool:
    """Text pasted from a web page has an image's caption twice, once from its alternative text."""
    opening = paragraph[: min(60, len(paragraph) // 3)]
    return len(opening) >= 8 and paragraph.find(opening, len(opening)) > 0


def _opens_with(sentence: str, subject: set[str]) -> bool:
    words = {word[:5] for word in _WORD.findall(sentence[:80].casefold())[: len(subject) + 3]}
    return bool(subject) and 2 * len(subject & words) > len(subject)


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
    if len(sentence) > MAX_LENGTH and "; " in sentence and ":" not in sentence:
        sentence = sentence.partition("; ")[0] + "."
    sentence = sentence.replace(" ,", ",").strip()
    if not sentence or len(sentence) > MAX_LENGTH or _LEFTOVER.search(sentence) or not _balanced(sentence):
        return ""
    starts_well = sentence[0].isalnum() or sentence[0] in "\"'“„«‘¿¡「『《"
    # A lower-case start is a sentence's tail, unless the word is a name such as iPod or pH.
    tail = sentence.partition(" ")[0].islower() and sentence[0].title() != sentence[0]
    long_enough = sentence.count(" ") >= 3 or sum(map(_is_wide, sentence)) >= 6
    return (
        sentence if starts_well and long_enough and not tail and not sentence.endswith(("..", "?", "？", "؟")) else ""
    )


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
