"""Finds the lines with which mail programs introduce an earlier message."""

import re

from footpath.importer.mail.lines import GAP, RULE, Form, form_of

QUOTE_MARK = re.compile(r"[ \t?]{0,12}(?:\|?>|[A-Za-z][\w.-]{0,15}>(?: |$)|[|:](?: |$))")
MARKS = re.compile(r"^(?:[ \t?]{0,12}(?:[A-Za-z][\w.-]{0,15}>(?= |$)|[>|:])){1,20}", re.MULTILINE)
_WROTE = (
    r"wrote|writes|said|says|asked|asks|replied|(?:has )?written|schrieb|schreibt|geschrieben|a [eé?]crit|escribi[oó?]"
    r"|scritto|scrive|escreveu|schreef|skrev|skriver|kirjoitti|napisał(?:\(a\)|a)?|pisze|napsal(?:\(a\))?|пишет"
    r"|написал\S*"
    r"|写道"
)
_ATTRIBUTION_END = re.compile(
    rf"(?:\b(?:{_WROTE})(?: ?\.\.\.|.{{0,90}}[:：])|\b(?:wrote|writes)|^(?:Quoting|Zitat von|Citando) .*"
    r"|\d:\d\d.{0,90}(?:@| at ).{0,60}>? ?:|^>{5} +(?:on .*|[^>]*>?)|wrote in message"
    r"|^news:.*|^<[^<>]*>:)\s*$"
)
_ATTRIBUTION_START = re.compile(
    r"\W{0,6}(?:On|Am|Le|El|Il|Em|Op|Den|Dne|At|In (?:article|message|a message))\b.*\d|\d{4}[-/]\d"
)
_BARE_ATTRIBUTION = re.compile(r"(?:[Yy]ou|[A-Z][\w.-]+(?: [A-Z][\w.-]*){0,3}) wrote:")
_LAST_SIGNS = (":", "：", ">", "wrote", "writes", "...", "message")
_SOURCE = re.compile(r"@|<at>| at \S+\.\w|\d:\d\d|\b(?:19|20)\d\d\b")
ORIGINAL = re.compile(
    r"[\s>]*+(?:(?:[-_=] ?){2,40}(?:original|urspr.{1,2}ngliche|message d.origine|mensaje original"
    r"|messaggio originale|mensagem"
    r"|oorspronkelijk|reply (?:message|separator)|forwarded|исходное|原始邮件).{0,80}[-_=] ?[-_=]"
    r"|begin forwarded message:|(?<=^>>> )[^>].{0,120}\d:\d\d.{0,12}>>>)\s*$",
    re.IGNORECASE,
)
FIELD = re.compile(
    r"\s*\*?(?:from|sent|date|to|cc|subject|sent by|reply-to|von|gesendet|datum|an|betreff|de|envoy.|objet|[àa?]|para"
    r"|enviad[oa](?: el| em)?|asunto|assunto|da|inviato|oggetto|van|verzonden|aan|onderwerp"
    r"|от|кому|тема|发件人|收件人|主题)"
    r"[ ?]?[:：]",
    re.IGNORECASE,
)
_NOTES_FIELD = re.compile(r"(?:^| {3})(?:To|cc|Subject):?(?: {2}|\s*$)")


def attributes(lines: list[str], at: int) -> bool:
    """Whether this is the last line of something like "On Monday, Ann wrote:"."""
    line = lines[at]
    if len(line) > 300 or not (line.endswith(_LAST_SIGNS) or line.lstrip().startswith((">>>", "Quoting", "Zitat"))):
        return False
    if line == "> wrote:" and at:
        return bool(_ATTRIBUTION_START.match(lines[at - 1][:200]))
    if not _ATTRIBUTION_END.search(line.strip()) or (line.startswith(">") and not line.startswith(">>>")):
        return False
    below = next(filter(None, lines[at + 1 : at + 5]), "")
    whole = " ".join(lines[attribution_start(lines, at) : at + 1])
    dated = _SOURCE.search(whole) or _ATTRIBUTION_START.match(whole) or line.startswith(">>>>>")
    if not "".join(lines[max(at - 1, 0) : at]) and _BARE_ATTRIBUTION.fullmatch(line):
        return True
    return bool(
        (dated and re.search(r"wrote|[:>]$", line))
        or ((below == GAP or QUOTE_MARK.match(below)) and (dated or len(line.split()) <= 6))
    )


def attribution_start(lines: list[str], end: int) -> int:
    for at in range(end, max(end - 3, -1), -1):
        if not lines[at] or (at < end and lines[at].startswith(">")):
            break
        if _ATTRIBUTION_START.match(lines[at][:200]):
            return at
    wrapped = end and len(lines[end].split()) <= 2 and _SOURCE.search(lines[end - 1][:200])
    return end - 1 if wrapped and not lines[end - 1].startswith(">") else end


def copy_header(lines: list[str]) -> range | None:
    """Outlook and Notes put the earlier message below a header of their own, usually without marks."""
    at = next(
        (at for at, line in enumerate(lines) if line and (ORIGINAL.match(line) or _starts_header(lines, at))), None
    )
    if at is None:
        return None
    start, end = at, at + 1
    if not ORIGINAL.match(lines[at]) and not FIELD.match(lines[at]):
        start = next(
            (up + 1 for up in range(at - 1, max(at - 12, -1), -1) if _is_above_notes(lines[up], lines[at])), at
        )
    while start and (not lines[start - 1] or RULE.match(lines[start - 1])):
        start -= 1
    while end < len(lines) and not lines[end].startswith(">") and not lines[at].endswith(">>>"):
        if not lines[end] and not FIELD.match("".join(lines[end + 1 : end + 2])):
            break
        end += 1
    return range(start, end)


def _starts_header(lines: list[str], at: int) -> bool:
    line = lines[at]
    if ":" not in line and "：" not in line and "To" not in line:
        return False
    nearby = lines[at : at + 9]
    if FIELD.match(line):
        return sum(bool(FIELD.match(near)) for near in nearby) >= 3 and bool(_SOURCE.search(" ".join(nearby)[:900]))
    return (
        "To" in line
        and bool(_NOTES_FIELD.search(line))
        and sum(bool(_NOTES_FIELD.search(near)) for near in nearby) >= 3
    )


def _is_above_notes(line: str, field: str) -> bool:
    """Notes indents all of its header or none of it, and starts it with the sender and the time."""
    if field.startswith(" " * 8):
        return line[:1].strip() != ""
    return not line.startswith(" " * 8) and form_of(line) is Form.PROSE and not _SOURCE.search(line[:200])
