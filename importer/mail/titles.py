"""Finds words for a title when the subject does not say what is asked."""

import re
from datetime import UTC, datetime

from footpath.importer.archive.contacts import ADDRESS_GONE, PHONE_GONE, without_contacts
from footpath.importer.mail.lines import URL
from footpath.importer.mail.subjects import Subject, read_subject

_LONGEST_SENTENCE = 110
_SENTENCE_END = re.compile(r"(?<=[.?!])(?<!e\.g\.|i\.e\.)\s+|(?<=[。？！])|\n")
_LEAD_IN = re.compile(
    r"^(?:(?:dear [^,:]{1,30}[,:]|hi|hello|so|but|and|now|also|however|basically|please|my question is)(?!\w)\W*)+",
    re.I,
)
_AIM = re.compile(r"\b(?:how|is there|trying|want|would like|need|looking for|wonder\w*|cannot|can't|unable)\b", re.I)
_VAGUE = re.compile(r"\b(?:any ideas?|help|thanks?|sorry|appreciated?|this|that|it|them|wrong|new to|student)\b", re.I)
_PLEASANTRY = re.compile(r"\b(?:thanks?|sorry|appreciated?|any(?:thing| ideas?))\b", re.I)


def headline(subject: Subject, prose: str, time: int) -> str:
    """`prose` is the question without its code, and `time` is when it was asked."""
    text = subject.text
    is_vague = not subject.words or (len(subject.words) == 1 and len(text.split()) <= 4)
    if is_vague and (sentence := _telling_sentence(prose, needed=not subject.words)):
        if not subject.words or all(word in sentence.casefold() for word in subject.words):
            text = sentence
        else:
            text = f"{text.rstrip('?!. ')}: {sentence}"
    elif not subject.words:
        text = f"Question of {datetime.fromtimestamp(time, UTC):%Y-%m-%d}"
    text = without_contacts(text).replace(ADDRESS_GONE, "…").replace(PHONE_GONE, "…")
    return re.sub(r"(?<=[?!])[?!]+(?!\w)", "", re.sub(r"(?i)^(?:question ?: ?)+", "", text))


def _telling_sentence(prose: str, *, needed: bool) -> str:
    """Unless one is `needed`, a vague sentence is worse than none."""
    sentences = [_LEAD_IN.sub("", sentence.strip()) for sentence in _SENTENCE_END.split(URL.sub("", prose[:3000]))]
    telling = [sentence for sentence in sentences if len(read_subject(sentence).words) > (0 if needed else 1)]
    telling = [sentence for sentence in telling if needed or not _PLEASANTRY.search(sentence)]
    _, best = max(enumerate(telling), key=lambda numbered: _worth(*numbered), default=(0, ""))
    if len(best) > _LONGEST_SENTENCE:
        return best[:_LONGEST_SENTENCE].rsplit(" ", 1)[0].rstrip(",;:") + "…"
    return best.rstrip(".:, ")


def _worth(position: int, sentence: str) -> float:
    asks = sentence.endswith(("?", "？")) + bool(_AIM.search(sentence))
    flaws = len(_VAGUE.findall(sentence)) + (len(sentence) > _LONGEST_SENTENCE)
    return 2 * asks + min(len(read_subject(sentence).words), 5) - 1.5 * flaws - 0.5 * position
