"""Re-flows prose, and keeps code, output and tables in blocks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from textwrap import dedent

from footpath.importer.archive import markup
from footpath.importer.archive.contacts import without_contacts
from footpath.importer.mail.lines import BULLET, GAP, RULE, URL, Form, form_of

_WRAPPED = 55
"""A line of this length may have been broken by a mail program, and a shorter one only by its author."""
_LINK = re.compile(rf"<({URL.pattern})>|({URL.pattern})")


@dataclass(frozen=True, slots=True)
class Block:
    text: str
    is_code: bool

    @property
    def wikitext(self) -> str:
        if self.is_code:
            return markup.code(self.text)
        if item := re.match(r"[-*•] +", self.text):
            return f"* {_linked(self.text[item.end() :])}"
        return _linked(self.text)


def blocks_of(lines: list[str]) -> Iterator[Block]:
    lines = ["" if line == GAP else line for line in lines]
    for form, run in groupby(zip(lines, _forms(lines), strict=True), lambda pair: pair[1]):
        part = [line for line, _ in run]
        if form is Form.PROSE:
            # Joining lines may complete an address or a number.
            yield from (Block(without_contacts(text), is_code=False) for text in _paragraphs(part))
        elif (text := dedent("\n".join(part).expandtabs()).strip("\n")).strip("> \n-_=*"):
            yield Block(re.sub(r"\n{3,}", "\n\n", text), is_code=True)


def _forms(lines: list[str]) -> list[Form]:
    forms: list[Form] = []
    is_fenced = False
    for is_text, run in groupby(lines, bool):
        paragraph = list(run)
        before = forms[-1] if forms else Form.PROSE
        found = _forms_within(paragraph, before) if is_text else [before] * len(paragraph)
        for line, form in zip(paragraph, found, strict=True):
            is_fence = line.startswith("```") and line.count("```") == 1
            is_fenced ^= is_fence
            if is_fence:
                lines[len(forms)] = ""
            forms.append(Form.CODE if is_fenced else form)
    return forms


def _forms_within(paragraph: list[str], before: Form) -> list[Form]:
    forms = [Form.EITHER if RULE.match(line) else form_of(line) for line in paragraph]
    if Form.CODE not in forms and Form.PROSE not in forms:
        text = " ".join(paragraph)
        is_listing = len(paragraph) > 3 or (
            before is Form.CODE and not re.search(r"^\W?[^\W\d_]+(?: |$)|[.?!:,]$|://", text.strip())
        )
        is_listing = is_listing or (before is Form.CODE and bool(re.fullmatch(r"\w+:", text)))
        return [Form.CODE if is_listing and "://" not in text else Form.PROSE] * len(paragraph)
    for at in range(1, len(forms)):
        above, line = paragraph[at - 1], paragraph[at]
        if forms[at - 1] is Form.PROSE:
            in_sentence = (
                len(above) >= _WRAPPED and not above.endswith((":", ".")) and not line.startswith((" ", "\t", ">", "#"))
            )
            goes_on = Form.PROSE in forms[at + 1 : at + 2] or line.endswith((".", "?"))
            if in_sentence and goes_on:
                forms[at] = Form.PROSE
        elif forms[at - 1] is Form.CODE and forms[at] is Form.PROSE and _is_output(above, line, forms[at + 1 : at + 2]):
            forms[at] = Form.CODE
    decided: Form = next(form for form in forms if form is not Form.EITHER)
    for at, line in enumerate(paragraph):
        if forms[at] is Form.EITHER:
            introduces = at == 0 and line[0].isalpha() and (line.endswith(":") or line.replace(" ", "").isalpha())
            is_heading = not line.endswith(":") and len(line.split()) == len("".join(paragraph[1:2]).split())
            forms[at] = Form.PROSE if introduces and not is_heading and "  " not in line else decided
            if decided is Form.PROSE and at and paragraph[at - 1].endswith(":") and Form.CODE in forms[at + 1 : at + 2]:
                forms[at] = Form.CODE
            if at == len(forms) - 1 and re.fullmatch(r"[A-Z][a-z ]+:", line):
                forms[at] = Form.PROSE
        decided = forms[at] if at or forms[at] is decided else decided
    return forms


def _is_output(above: str, line: str, below: list[Form]) -> bool:
    """Messages of programs read as prose, but lie within or straight below what was run."""
    is_message = above.lstrip().startswith(("Error", "Warning")) and (line[0].isspace() or above.endswith(":"))
    is_wrapped = above.endswith(("(", "=", "<-", " :")) or (above.endswith(",") and above.count("(") > above.count(")"))
    is_nested = above[0].isspace() and line[0].isspace() and not line.endswith((".", "?", ":"))
    is_enclosed = (below == [Form.CODE] and not line.endswith(":")) or (
        above.startswith("> ") and not below and not line.endswith(".")
    )
    return is_message or is_wrapped or is_nested or is_enclosed


def _paragraphs(lines: list[str]) -> Iterator[str]:
    pieces: list[str] = []
    for line in [*lines, ""]:
        is_blank = not line or bool(RULE.match(line))
        ended = pieces and len(pieces[-1]) < _WRAPPED - 15 and pieces[-1].endswith((".", "?", "!", ":"))
        if pieces and (is_blank or ended or BULLET.match(line)):
            yield " ".join(" ".join(pieces).split())
            pieces = []
        if not is_blank:
            pieces.append(line)


def _linked(text: str) -> str:
    pieces, start = [], 0
    for link in _LINK.finditer(text):
        url = link[1] or link[2]
        surplus = "" if link[1] or "(" in url else url[len(url.rstrip(").")) :]
        pieces += [markup.prose(text[start : link.start()]), markup.web_link(url.removesuffix(surplus), "")]
        start = link.end() - len(surplus)
    return "".join([*pieces, markup.prose(text[start:])])
