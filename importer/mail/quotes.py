"""Removes what a message quotes, and keeps what its author typed at a ">" prompt."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import groupby

from footpath.importer.mail.lines import GAP, RULE, Form, form_of

_MAX_TRIPLES = 300_000
_MAX_UNREAD = 50
_WORDS = re.compile(r"[A-Za-z0-9]+|[^\W\x00-\u024f]+")
_MARK = re.compile(r"[ \t?]{0,12}(?:>|[A-Za-z][\w.-]{0,15}>(?: |$)|[|:](?: |$))")
_MARKS = re.compile(r"^(?:[ \t?]{0,12}(?:[A-Za-z][\w.-]{0,15}>(?= |$)|[>|:])){1,20}", re.MULTILINE)
_WROTE = (
    r"wrote|writes|said|says|asked|asks|replied|(?:has )?written|schrieb|schreibt|geschrieben|[eé?]crit|escribi[oó?]"
    r"|scritto|scrive|escreveu|schreef|skrev|skriver|kirjoitti|napisał(?:\(a\)|a)?|pisze|napsal(?:\(a\))?|пишет|написал\S*"
    r"|写道"
)
_ATTRIBUTION_END = re.compile(
    rf"(?:\b(?:{_WROTE})(?: ?\.\.\.|[^:\n]{{0,90}}[:：])|\b(?:wrote|writes)|^Quoting .*|^Zitat von .*"
    r"|\d:\d\d.{0,90}(?:@| at ).{0,60}>? ?:|^>{3,5} .{0,200}(?:\d\d.{0,12}>>>|==.*)|^>{5} +on .*)\s*$"
)
_ATTRIBUTION_START = re.compile(
    r"\W{0,6}(?:On|Am|Le|El|Il|Em|Op|Den|Dne|At|In (?:article|message|a message))\b.*\d|\d{4}[-/]\d"
)
_LAST_SIGNS = (":", "：", ">", "wrote", "writes", "...")
_SOURCE = re.compile(r"@| at \S+\.\w|\d:\d\d|\b(?:19|20)\d\d\b")
_ORIGINAL = re.compile(
    r"[\s>]*(?:[-_=]{2,} ?(?:original|urspr.{1,2}ngliche|message d.origine|mensaje original|messaggio originale|mensagem"
    r"|oorspronkelijk|reply (?:message|separator)|forwarded|исходное|原始邮件).{0,80}[-_=]{2}|begin forwarded message:)\s*$",
    re.IGNORECASE,
)
_FIELD = re.compile(
    r"\s*\*?(?:from|sent|date|to|cc|subject|sent by|reply-to|von|gesendet|datum|an|betreff|de|envoy.|objet|[àa?]|para"
    r"|enviad[oa](?: el| em)?|asunto|assunto|da|inviato|oggetto|van|verzonden|aan|onderwerp|от|кому|тема|发件人|收件人|主题)"
    r"[ ?]?[:：]",
    re.IGNORECASE,
)
_NOTES_FIELD = re.compile(r"(?:^| {3})(?:To|cc|Subject):?(?: {2}|\s*$)")
_SNIP = re.compile(r"\s*(?:[\[<(*.-]{1,4} ?(?:snip+(?:ped)?|cut|\.\.\.) ?[\]>)*.-]{1,4}|snip)\s*$", re.IGNORECASE)


class Said:
    """The runs of three words in a thread so far. They survive any re-wrapping by mail programs."""

    def __init__(self) -> None:
        self.names: set[str] = set()
        """The words in its authors' names, in lower case."""
        self._triples: set[int] = set()
        self._unread: deque[str] = deque(maxlen=_MAX_UNREAD)

    def add(self, text: str, name: str) -> None:
        self.names.update(name.lower().split())
        self._unread.append(text)

    def share(self, text: str) -> float:
        while self._unread:
            if len(self._triples) > _MAX_TRIPLES:
                self._triples.clear()
            self._triples.update(_triples(self._unread.popleft()))
        triples = list(_triples(text))
        return sum(map(self._triples.__contains__, triples)) / max(len(triples), 1)


def looks_like_reply(text: str) -> bool:
    lines = text.split("\n", 300)[:300]
    quoted_prose = sum(line.startswith(">") and form_of(line.lstrip("> ")) is Form.PROSE for line in lines)
    return quoted_prose >= 3 or any(_ORIGINAL.match(line) or _attributes(lines, at) for at, line in enumerate(lines))


def quoted_in(text: str) -> str:
    """The message that this one quotes, as far as it does."""
    lines = [line.rstrip() for line in text.split("\n")]
    quoted: list[str] = []
    for is_marked, group in groupby(lines, lambda line: line.startswith(">")):
        run = [line[1:].removeprefix(" ") for line in group] if is_marked else list(group)
        is_spill = quoted and len(run) == 1 and len(run[0]) < 30
        if is_spill or (is_marked and (quoted or _prose_lines("\n".join(run)))):
            quoted += run
    header = _copy_header(quoted or lines)
    if header and not any(quoted[: header.start]):
        return "\n".join((quoted or lines)[header.stop :])
    return "\n".join(line for at, line in enumerate(quoted) if not _attributes(quoted, at))


def without_quotes(lines: list[str], said: Said) -> list[str]:
    """Leaves `GAP` for each quotation."""
    lines = _without_copy(lines, said)
    introduced = [False] * (len(lines) + 1)
    for at in range(len(lines)):
        if _attributes(lines, at):
            start = _attribution_start(lines, at)
            lines[start : at + 1] = [GAP] * (at + 1 - start)
            introduced[at + 1] = True
        elif lines[at] in ("", GAP):
            introduced[at + 1] = introduced[at] or lines[at] == GAP
    marked = [bool(_MARK.match(line)) for line in lines]
    for at in range(1, len(lines) - 1):
        marked[at] = marked[at] or (marked[at - 1] and _is_spill(lines, at, marked[at + 1], said))
    start = 0
    for is_marked, run in groupby(marked):
        end = start + len(list(run))
        if is_marked and (introduced[start] or _is_quotation(lines[start:end], "".join(lines[end : end + 1]), said)):
            lines[start:end] = [GAP] * (end - start)
        elif not is_marked and not any(marked[end : end + 1]) and any(introduced[start:end]):
            below = introduced.index(True, start)
            lines[below:end] = _without_repeats(lines[below:end], said)
        start = end
    return [GAP if _SNIP.match(line) else line for line in lines]


def _attributes(lines: list[str], at: int) -> bool:
    """Whether this is the last line of something like "On Monday, Ann wrote:"."""
    line = lines[at]
    if len(line) > 300 or not (line.endswith(_LAST_SIGNS) or line.lstrip().startswith((">>>", "Quoting", "Zitat"))):
        return False
    if line == "> wrote:" and at:
        return bool(_ATTRIBUTION_START.match(lines[at - 1][:200]))
    if not _ATTRIBUTION_END.search(line.strip()) or (line.startswith(">") and not line.startswith(">>>")):
        return False
    below = next(filter(None, lines[at + 1 : at + 5]), "")
    dated = _SOURCE.search(" ".join(lines[_attribution_start(lines, at) : at + 1]))
    return bool(
        (dated and re.search(r"wrote|[:>]$", line)) or (_MARK.match(below) and (dated or len(line.split()) <= 6))
    )


def _attribution_start(lines: list[str], end: int) -> int:
    for at in range(end, max(end - 3, -1), -1):
        if not lines[at] or (at < end and lines[at].startswith(">")):
            break
        if _ATTRIBUTION_START.match(lines[at][:200]):
            return at
    wrapped = end and len(lines[end].split()) <= 2 and _SOURCE.search(lines[end - 1][:200])
    return end - 1 if wrapped and not lines[end - 1].startswith(">") else end


def _without_copy(lines: list[str], said: Said) -> list[str]:
    if not (header := _copy_header(lines)):
        return lines
    above, below = lines[: header.start], lines[header.stop :]
    if next(filter(None, below), "").lstrip().startswith(">"):
        return [*above, GAP, *below]
    own = " ".join(above)
    may_be_inline = len(own.split()) <= 8 or re.search(r"(?i)\b(?:below|in-?line)\b", own)
    if not own.strip() or (may_be_inline and said.share("\n".join(below[:40])) > 0.3):
        return [*above, GAP, *_without_repeats(below, said)]
    return above


def _copy_header(lines: list[str]) -> range | None:
    """Outlook and Notes put the earlier message below a header of their own, usually without marks."""
    at = next(
        (at for at, line in enumerate(lines) if line and (_ORIGINAL.match(line) or _starts_header(lines, at))), None
    )
    if at is None:
        return None
    start, end = at, at + 1
    if not _ORIGINAL.match(lines[at]) and not _FIELD.match(lines[at]):
        start = next((up + 1 for up in range(at - 1, max(at - 12, -1), -1) if _is_above_notes(lines[up])), at)
    while start and (not lines[start - 1] or RULE.match(lines[start - 1])):
        start -= 1
    while end < len(lines) and not lines[end].startswith(">"):
        if not lines[end] and not _FIELD.match("".join(lines[end + 1 : end + 2])):
            break
        end += 1
    return range(start, end)


def _starts_header(lines: list[str], at: int) -> bool:
    line, nearby = lines[at], lines[at : at + 9]
    if _FIELD.match(line):
        return sum(bool(_FIELD.match(near)) for near in nearby) >= 3 and bool(_SOURCE.search(" ".join(nearby)[:900]))
    return (
        "To" in line
        and bool(_NOTES_FIELD.search(line))
        and sum(bool(_NOTES_FIELD.search(near)) for near in nearby) >= 3
    )


def _is_above_notes(line: str) -> bool:
    return not line.startswith(" " * 8) and form_of(line) is Form.PROSE and not _SOURCE.search(line[:200])


def _without_repeats(lines: list[str], said: Said) -> list[str]:
    kept: list[str] = []
    for _, run in groupby(lines, bool):
        paragraph = list(run)
        text = "\n".join(paragraph)
        is_scrap = GAP in kept[-2:] and len(text.split()) < 4
        repeats = said.share(text) > 0.7 or is_scrap or _FIELD.match(text)
        kept += [GAP if repeats and line else line for line in paragraph]
    return kept


def _is_spill(lines: list[str], at: int, above_mark: bool, said: Said) -> bool:
    """Whether a line is the end of a quoted one that was wrapped without its mark."""
    line, above = lines[at], lines[at - 1]
    if not line or line == GAP or len(above) < 45:
        return False
    if (
        said.share(" ".join([*_WORDS.findall(above[-60:])[-2:], line])) > 0.8
        and form_of(above.lstrip("> ")) is not Form.CODE
    ):
        return True
    return above_mark and len(line.split()) <= 3 and form_of(above.lstrip("> ")) is Form.PROSE and not line[0].isupper()


def _is_quotation(run: list[str], below: str, said: Said) -> bool:
    text = _MARKS.sub("", "\n".join(run[:60]))
    repeats = said.share(text) > 0.6
    if not run[0].lstrip(" \t?").startswith(">"):
        # Supercite's "Ann>" is also the prompt "mysql>", and bars and colons also draw tables.
        return repeats or (run[0].strip()[-1] == ">" and len(run) == 1) or _prose_lines(text) >= max(2, len(run) / 2)
    if any(re.match(r"\s*> ?>(?!> )", line) for line in run[:60]) and (repeats or _prose_lines(text)):
        return True
    if not text.strip():
        return not below or form_of(below) is not Form.CODE
    if _prose_lines(text):
        return repeats or _prose_lines(text) >= min(len(text.strip().splitlines()) / 4, 3)
    has_output = below not in ("", GAP) and form_of(below) is not Form.PROSE
    return not has_output and (repeats or not re.search(r"[(=?$\[]|<-|\w\.\w", text))


def _prose_lines(text: str) -> int:
    return sum(form_of(line) is Form.PROSE for line in text.split("\n"))


def _triples(text: str) -> Iterator[int]:
    words = _WORDS.findall(text)
    return map(hash, zip(words, words[1:], words[2:], strict=False))
