"""Removes greetings, farewells and signatures, with or without a "-- " line."""

import re
from itertools import takewhile

from footpath.importer.archive.contacts import ADDRESS_GONE, PHONE_GONE
from footpath.importer.mail.greetings import after_farewell
from footpath.importer.mail.habits import Habits
from footpath.importer.mail.lines import GAP, RULE, URL, Form, form_of, is_sentence, is_statement
from footpath.importer.mail.names import is_name, plain_words
from footpath.importer.mail.people import UNNAMED

_MAX_LINES = 25
_MOTTO_LINES = 8
_DELIMITERS = ("--", "=====")
_SIGNED = re.compile(r"(?:(?<=[.!?]) +|,? ?\b[Rr]egards, ?)[-~/]{0,2} ?([\w. ]{2,30})$")
_SIGN_OFF = re.compile(
    r"""\s*(?: [-~/]*\ ?(?:[A-Z][a-z?]{0,11}[a-z](?:\ [A-Z])?\.? | (?:[A-Z]\.?\ ?){1,2} | (?:Dr|Prof)\.?(?:\ \w+){1,3}
        | [A-Z][a-z?]*\.?\ [A-Z][a-z?]+[a-z])
      | [^\W\d_]+(?:\ [^\W\d_]+){0,7},(?:\ [A-Z][a-z?]+\.?)? )""",
    re.VERBOSE,
)
_POSTSCRIPT = re.compile(r"\W{0,3}(?:p\.? ?){1,2}s\b|\W{0,3}(?:n\.?b[.:]|btw\b|\[\d\](?: |$))", re.IGNORECASE)
_AFFILIATION = re.compile(
    r"\b(?:universi|institut|department|dept\b|professor|laborator|school of|faculty|college|ph\.?d|cent(?:er|re) for"
    r"|inc\b|ltd\b|gmbh|street\b|road\b|p\.?o\.? box|e-?mail ?:|www\.)",
    re.IGNORECASE,
)


def without_signatures(lines: list[str], name: str, habits: Habits) -> list[str]:
    """A signature may come before a postscript, a listing or a quotation, so it is looked for everywhere."""
    names = [word for word in plain_words(name) if word not in ("prof", "dr") and name != UNNAMED]
    kept: list[str] = []
    has_text, at = False, 0
    while at < len(lines):
        line = lines[at]
        if line not in ("", GAP) and (line.strip() in _DELIMITERS or has_text) and _starts_signature(lines, at, names):
            at = _signature_end(lines, at, names)
            kept.append("")
            continue
        has_text = has_text or line not in ("", GAP)
        kept.append(line)
        at += 1
    kept = habits.without_ending(kept)
    del kept[_last_card(kept) :]
    while kept and (kept[-1] in ("", GAP) or RULE.match(kept[-1]) or not kept[-1].strip("-_ ")):
        kept.pop()
    return _without_last_name(kept, names)


def _last_card(lines: list[str]) -> int:
    """Where the closing lines start that hold a number or an affiliation, but no sentence, code or table."""
    start, signs = len(lines), 0
    for at in range(len(lines) - 1, max(len(lines) - 2 * _MAX_LINES, 0), -1):
        line = lines[at][:200]
        found = 2 * (PHONE_GONE in line) + (ADDRESS_GONE in line) + bool(_AFFILIATION.search(URL.sub("", line)))
        is_content = is_statement(line) or form_of(line) is Form.CODE or line.endswith((".", "?", "!", ":"))
        if is_sentence(line) or (is_content and not found and not RULE.match(line) and "://" not in line):
            break
        signs += found
        if found and signs >= 2:
            start = at
    # The lines between a card and the break above it are its heading, unless they end as sentences do.
    for at in range(start - 1, max(start - 5, 0), -1) if start < len(lines) else ():
        if lines[at] in ("", GAP) or RULE.match(lines[at]):
            return at
        if lines[at].endswith((".", "?", "!", ":")) or is_statement(lines[at]):
            break
    return start


def _starts_signature(lines: list[str], at: int, names: list[str]) -> bool:
    line = lines[at].strip()
    if line in _DELIMITERS:
        # Five equals signs are Yahoo's delimiter, unless they underline a heading.
        return line == "--" or lines[at - 1] in ("", GAP)
    if len(line) > 100 or (lines[at - 1] not in ("", GAP) and len(line) > 55 and not RULE.match(line)):
        return False
    after_break = lines[at - 1] in ("", GAP) or lines[at - 1].endswith((".", "?", "!", ")"))
    rest = after_farewell(line)
    is_farewell = rest != line and (after_break or line[0].isupper())
    if is_farewell and (not rest or is_name(rest, names) or (rest.istitle() and len(rest.split()) < 3)):
        return True
    if is_name(line, names) and (after_break or len(line.split()) > 1 or not "".join(lines[at + 1 : at + 2])):
        return True
    if RULE.match(line) and not lines[at - 1] and _is_motto(lines[at + 1 : at + _MAX_LINES]):
        return True
    return (lines[at - 1] in ("", GAP) or bool(RULE.match(line))) and _is_card(_paragraph(lines, at), names)


def _signature_end(lines: list[str], start: int, names: list[str]) -> int:
    """Where the author goes on, if anywhere. A little prose below a name is a motto or an advertisement."""
    starts_with_card = is_signed = _is_card(_paragraph(lines, start), names)
    for at in range(start, len(lines)):
        line = lines[at]
        if at > start and (line == GAP or _POSTSCRIPT.match(line)):
            return at
        if not line:
            continue
        is_signed = is_signed or line.strip() in _DELIMITERS or is_name(after_farewell(line), names)
        if (
            at == start
            or (lines[at - 1] and (at > start + 1 or starts_with_card))
            or _starts_signature(lines, at, names)
        ):
            continue
        paragraph = _paragraph(lines, at)
        if _is_card(paragraph, names):
            is_signed = True
            continue
        if len(paragraph) >= _MAX_LINES or 3 * sum(map(is_statement, paragraph)) >= len(paragraph):
            return at
        if _says_something(paragraph) and (not is_signed or paragraph[-1].endswith(":") or _is_long(lines, start, at)):
            return at
    return len(lines)


def _is_motto(rest: list[str]) -> bool:
    """Whether all that is left below a rule is a line or two of words."""
    left = [line for line in rest if line not in ("", GAP) and not RULE.match(line)]
    return len(left) <= 2 and not any(form_of(line) is Form.CODE or line.endswith("?") for line in left)


def _is_long(lines: list[str], opening: int, start: int) -> bool:
    if lines[opening] == "=====":
        return False
    rest = takewhile(lambda line: line != GAP, lines[start : start + _MAX_LINES])
    return sum(bool(line) and not RULE.match(line) for line in rest) > _MOTTO_LINES


def _says_something(paragraph: list[str]) -> bool:
    if paragraph[0].lstrip().startswith(('"', "“")) or _AFFILIATION.search(" ".join(paragraph)[:300]):
        return False
    forms = [form_of(line) for line in paragraph if not RULE.match(line)]
    return Form.PROSE in forms[:1] or forms.count(Form.CODE) >= 2 or paragraph[0].endswith(":")


def _is_card(paragraph: list[str], names: list[str]) -> bool:
    """A block of name, affiliation and ways to reach its author."""
    text = "\n".join(line[:200] for line in paragraph)
    reachable = (PHONE_GONE in text) + (ADDRESS_GONE in text)
    named = len(names) > 1 and names[-1] in text.lower() and names[0] in text.lower()
    if not (reachable or named) or len(paragraph) >= _MAX_LINES or "<-" in text.replace("<--", ""):
        return False
    if 2 * sum(is_sentence(line) for line in paragraph) >= len(paragraph):
        return False
    is_framed = bool(RULE.match(paragraph[0]))
    signs = reachable + named + is_framed + bool(_AFFILIATION.search(text)) + bool(URL.search(text))
    return signs >= 2 and (named or PHONE_GONE in text or is_framed) and len(paragraph) > 1


def _without_last_name(lines: list[str], names: list[str]) -> list[str]:
    """Takes a name or a phrase that leads into one below the text, or a name at the end of its last line."""
    if len(lines) > 2 and not lines[-2] and _SIGN_OFF.fullmatch(lines[-1][:100]):
        above = next(filter(None, reversed(lines[:-1])), ":")
        return lines if above.endswith(":") or above == GAP else lines[:-2]
    last = "".join(lines[-1:])
    if len(lines) > 1 and len(names) > 1 and names[-1] in plain_words(last)[:3] and not last.endswith((".", "?", ")")):
        return lines[:-1]
    if (signed := _SIGNED.search(last[-60:])) and is_name(signed[1], names):
        lines[-1] = lines[-1].removesuffix(signed[0])
    return lines


def _paragraph(lines: list[str], start: int) -> list[str]:
    nearby = lines[start : start + _MAX_LINES]
    return nearby[: next((at for at, line in enumerate(nearby) if line in ("", GAP)), _MAX_LINES)]
