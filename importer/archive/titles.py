"""Makes a subject into a title that MediaWiki takes unchanged, in the way that `Special:AskQuestion` does."""

import re
import unicodedata

LONGEST_BYTES = 190
"""Leaves room for a number, and for " (elaboration 123)"."""

_LOOKALIKES = str.maketrans("#<>[]|{}_", "＃＜＞［］｜｛｝＿")
_UNSEEN = re.compile(
    r"[\x00-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff\ufffd-\uffff]"
)
_MISREAD = re.compile(r"%(?=[0-9A-Fa-f]{2})|&(?=[^\s;&]{1,40};)|~(?=~)|(?<=~)~|(?<=\.)/|/(?=\.)|^:")


def valid_title(subject: str) -> str:
    words = _UNSEEN.sub("", " ".join(subject.replace("\u180e", " ").split())).split()
    # Cut first, since putting a run of accents in order takes quadratic time.
    title = unicodedata.normalize("NFC", " ".join(words)[: 5 * LONGEST_BYTES]).translate(_LOOKALIKES)
    title = _MISREAD.sub(lambda sign: chr(ord(sign[0]) + 0xFEE0), title)
    if len(title.encode()) > LONGEST_BYTES:
        cut = title.encode()[: LONGEST_BYTES - 3].decode(errors="ignore")
        title = f"{cut.rpartition(' ')[0] if ' ' in cut[len(cut) // 2 :] else cut}…"
    first = title[:1].upper()
    return (first if len(first) == 1 else title[:1]) + title[1:] if title.strip(".") else "Untitled"
