"""Removes what a message quotes, and keeps what its author typed at a ">" prompt."""

import re
from itertools import dropwhile, groupby

from footpath.importer.mail.attributions import (
    FIELD,
    MARKS,
    ORIGINAL,
    QUOTE_MARK,
    attributes,
    attribution_start,
    copy_header,
)
from footpath.importer.mail.boilerplate import FOOTER
from footpath.importer.mail.echoes import SCRAP_LINES, without_echoes, without_repeats, without_scraps
from footpath.importer.mail.lines import GAP, URL, Form, form_of, is_statement
from footpath.importer.mail.said import Said

_PASSES_ON = re.compile(
    r"\b(?:forgot|forward|meant to|(?:try|send|post)ing (?:it )?again|to the list|off.?list)", re.IGNORECASE
)
_SNIP = re.compile(r"\s*(?:[\[<(*.-]{1,4} ?(?:snip+(?:ped)?|cut|\.\.\.) ?[\]>)*.-]{1,4}|snip)\s*$", re.IGNORECASE)


def looks_like_reply(text: str) -> bool:
    lines = text.split("\n", 300)[:300]
    quoted_prose = sum(line.startswith(">") and form_of(line.lstrip("> ")) is Form.PROSE for line in lines)
    return quoted_prose >= 3 or any(ORIGINAL.match(line) or attributes(lines, at) for at, line in enumerate(lines))


def quoted_in(text: str) -> str:
    """The message that this one quotes, as far as it does."""
    lines = [line.rstrip() for line in text.split("\n")]
    quoted: list[str] = []
    for is_marked, group in groupby(lines, lambda line: line.startswith(">")):
        run = [line[1:].removeprefix(" ") if is_marked else line for line in group]
        is_spill = quoted and len(run) == 1 and len(run[0]) < 30
        if is_spill or (is_marked and (quoted or _prose_lines("\n".join(run)))):
            quoted += run
    header = copy_header(quoted or lines)
    if header and not any(quoted[: header.start]):
        return "\n".join((quoted or lines)[header.stop :])
    own = dropwhile(lambda line: not line or FIELD.match(line), quoted)
    return "\n".join(own)


def without_quotes(lines: list[str], said: Said) -> tuple[list[str], list[str]]:
    """Leaves `GAP` for each line of a quotation, and also gives those lines."""
    written = _without_copy(lines, said)
    lines = _without_odd_marks(written, said)
    introduced = [False] * (len(lines) + 1)
    for at in range(len(lines)):
        if lines[at] and attributes(lines, at):
            start = attribution_start(lines, at)
            lines[start : at + 1] = [GAP] * (at + 1 - start)
            introduced[at + 1] = True
        elif lines[at] in ("", GAP):
            introduced[at + 1] = introduced[at] or lines[at] == GAP
    marked = [bool(QUOTE_MARK.match(line)) for line in lines]
    for at in range(1, len(lines)):
        marked[at] = marked[at] or (marked[at - 1] and _is_spill(lines, at, any(marked[at + 1 : at + 2]), said))
    start = 0
    for is_marked, run in groupby(marked):
        end = start + len(list(run))
        if is_marked and (introduced[start] or _is_quotation(lines, range(start, end), said)):
            length = _quoted_length(lines[start:end], said)
            lines[start : start + length] = [GAP] * length
        elif not is_marked and not any(marked[end : end + 1]) and any(introduced[start:end]):
            below = introduced.index(True, start)
            lines[below:end] = without_repeats(lines[below:end], said)
        start = end
    lines = without_scraps(
        without_echoes([GAP if len(line) > 1 and _SNIP.match(line) else line for line in lines], said), said
    )
    quoted = [
        "" if old == GAP or _SNIP.match(old) else old for old, new in zip(written, lines, strict=True) if new == GAP
    ]
    return _without_last_introduction(lines), quoted


def _without_last_introduction(lines: list[str]) -> list[str]:
    """Drops something like "Thus spake Ann:" when all that it introduced is gone."""
    last = next((at for at in reversed(range(len(lines))) if lines[at] not in ("", GAP)), 0)
    line = "".join(lines[last : last + 1])
    dangles = last and not lines[last - 1] and GAP in lines[last:] and line.endswith(":") and len(line.split()) <= 8
    return lines[:last] if dangles else lines


def _without_copy(lines: list[str], said: Said) -> list[str]:
    if not (header := copy_header(lines)):
        return lines
    above, below = lines[: header.start], lines[header.stop :]
    if next(filter(None, below), "").lstrip().startswith(">"):
        return [*above, GAP, *below]
    own = " ".join(above)
    if len(own.split()) <= 20 and _PASSES_ON.search(own) and said.share("\n".join(below[:10])) < 0.3:
        inner = copy_header(below)
        return [*above, "", *below[: inner.start if inner else None]]
    may_be_inline = len(own.split()) <= 8 or re.search(r"(?i)\b(?:below|in-?line)\b", own)
    if not own.strip() or (may_be_inline and said.share("\n".join(below[:40])) > 0.3):
        return [*above, GAP, *without_repeats(below, said)]
    return above


def _without_odd_marks(lines: list[str], said: Said) -> list[str]:
    """Some people quote with signs that also start sums and tags."""
    kept: list[str] = []
    for sign, group in groupby(lines, lambda line: line[:1]):
        run = list(group)
        text = "\n".join(line[1:] for line in run[:60]) if sign and sign in "+<%!}" else ""
        is_quoted = len(run) > 2 and 3 * _prose_lines(text) >= min(len(run), 12) and said.share(text) > 0.7
        kept += [GAP] * len(run) if is_quoted else run
    return kept


def _quoted_length(run: list[str], said: Said) -> int:
    """A session that is pasted straight below a quotation looks like more of it, but nobody has said it yet."""
    length = len(run)
    while length and run[length - 1].count(">") == 1 and (run[length - 1] == ">" or is_statement(run[length - 1])):
        length -= 1
    is_new = any(map(is_statement, run[length:])) and not said.share("\n".join(run[length:]))
    return length if is_new and said.share("\n".join(run[:length][-20:])) > 0.6 else len(run)


def _is_spill(lines: list[str], at: int, mark_follows: bool, said: Said) -> bool:
    """Whether a line is the end of a quoted one that was wrapped without its mark."""
    line, above = lines[at], lines[at - 1]
    if line in ("", GAP) or line.startswith("["):
        return False
    is_short, form = len(line.split()) <= 3, form_of(MARKS.sub("", above).strip())
    if " " not in line and (said.share(line) > 0.8 or (URL.fullmatch(line) and FOOTER.search(above))):
        return True
    if len(above) < 45:
        return False
    if (is_short or form is not Form.CODE) and said.share(
        " ".join([*re.findall(r"[^\W_]+", above[-60:])[-2:], line])
    ) > 0.8:
        return True
    is_cut = (is_short and not line[0].isupper()) or (len(above) > 60 and above[-1] not in ".?!:)")
    if mark_follows and form is Form.PROSE and is_cut:
        return True
    return "+" in above and bool(re.fullmatch(r"[\d -]{6,}", line))


def _is_quotation(lines: list[str], span: range, said: Said) -> bool:
    run, below = lines[span.start : span.stop], "".join(lines[span.stop : span.stop + 1])
    text = MARKS.sub("", "\n".join(run[:60]))
    repeats = said.share(text) > 0.6
    above = next(filter(None, reversed(lines[max(span.start - 3, 0) : span.start])), GAP)
    leads_in = above != GAP and len(above.split()) > 1 and (above.endswith(":") or above[-1].islower())
    is_cited = above.endswith(":") and said.share(text) < 0.2
    if leads_in and len(run) <= SCRAP_LINES and (is_cited or (is_statement(text) and not _prose_lines(text))):
        return False
    if not run[0].lstrip(" \t?").startswith(">"):
        # Supercite's "Ann>" is also the prompt "mysql>", and bars and colons also draw tables.
        label = run[0].partition(">")[0].strip().lower()
        is_named = label in said.names or (len(label) > 3 and label[:-1] in said.names)
        return (
            repeats
            or is_named
            or (run[0].strip()[-1] == ">" and len(run) == 1)
            or _prose_lines(text) >= max(2, len(run) / 2)
        )
    if any(re.match(r"\s*> ?>(?!> )", line) for line in run[:60]) and (repeats or _prose_lines(text)):
        return True
    if not text.strip():
        return not below or form_of(below) is not Form.CODE
    if _prose_lines(text):
        return repeats or _prose_lines(text) >= min(len(text.strip().splitlines()) / 4, 3)
    has_output = below not in ("", GAP) and form_of(below) is not Form.PROSE
    return not has_output and (repeats or not re.search(r"[(=$\[]|\? ?\w|<-|\w\.\w", text))


def _prose_lines(text: str) -> int:
    return sum(form_of(line) is Form.PROSE for line in text.split("\n"))
