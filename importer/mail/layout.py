"""Re-flows prose, and keeps code, output and tables in blocks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from textwrap import dedent

from footpath.importer.archive import markup
from footpath.importer.archive.contacts import without_contacts
from footpath.importer.mail.lines import BULLET, RULE, URL, Form, form_of, is_statement

_WRAPPED = 55
"""A line of this length may have been broken by a mail program, and a shorter one only by its author."""
_ISLAND_LINES = 4
_JOINING = re.compile(
    r"\b(?:i|we|you|it|the|an?|and|or|but|so|then|with|without|to|is|as|by|this|that|which|vs|versus|instead|e\.g|i\.e"
    r"|gives?|returns?|yields?|produces?|works?|fails?|try|see|use|also|now|not|after|before|where|here|example)\b(?![.(]\w)"
)
_LINK = re.compile(rf"<({URL.pattern})>|({URL.pattern})")


@dataclass(frozen=True, slots=True)
class Block:
    text: str
    is_code: bool
    is_quoted: bool = False

    @property
    def wikitext(self) -> str:
        if self.is_quoted:
            return f"<blockquote>\n{Block(self.text, self.is_code).wikitext}\n</blockquote>"
        if self.is_code:
            return markup.code(self.text)
        if item := re.match(r"[-*•] +", self.text):
            return f"* {_linked(self.text[item.end() :])}"
        return _linked(self.text)


def blocks_of(lines: list[str]) -> Iterator[Block]:
    lines = lines.copy()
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
    return _without_islands(lines, forms)


def _without_islands(lines: list[str], forms: list[Form]) -> list[Form]:
    """A few lines between two listings belong to them, unless they read as the author's comment."""
    runs = [(form, [at for at, _ in run]) for form, run in groupby(enumerate(forms), lambda pair: pair[1])]
    for form, run in runs[1:-1]:
        island = [lines[at] for at in run if lines[at]]
        if form is Form.PROSE and len(island) <= _ISLAND_LINES and not _is_comment(island):
            forms[run[0] : run[-1] + 1] = [Form.CODE] * len(run)
    return forms


def _is_comment(island: list[str]) -> bool:
    text = " ".join(island)[:1000]
    return bool(_JOINING.search(text.lower()) or "://" in text or not text.isascii()) or (
        text.endswith((".", "?", "!", ":")) and " " in text.strip()
    )


def _forms_within(paragraph: list[str], before: Form) -> list[Form]:
    forms = [Form.EITHER if RULE.match(line) else form_of(line) for line in paragraph]
    if Form.CODE not in forms and Form.PROSE not in forms:
        text = " ".join(paragraph)
        is_listing = len(paragraph) > 3 or (
            before is Form.CODE and not re.search(r"^\W?[^\W\d_]+(?: |$)|[.?!:,]$|://", text.strip())
        )
        is_listing = is_listing or (before is Form.CODE and bool(re.fullmatch(r"\w+:", text)))
        return [Form.CODE if is_listing and "://" not in text else Form.PROSE] * len(paragraph)
    in_code = False
    for at in range(1, len(forms)):
        above, line = paragraph[at - 1], paragraph[at]
        in_code = forms[at - 1] is Form.CODE or (in_code and forms[at - 1] is Form.EITHER)
        if forms[at - 1] is Form.PROSE:
            in_sentence = (
                len(above) >= _WRAPPED and not above.endswith((":", ".")) and not line.startswith((" ", "\t", ">", "#"))
            )
            goes_on = Form.PROSE in forms[at + 1 : at + 2] or line.endswith((".", "?", ":"))
            if in_sentence and goes_on:
                forms[at] = Form.PROSE
        elif in_code and forms[at] is Form.PROSE and _is_output(above, line, forms[at + 1 : at + 2]):
            forms[at] = Form.CODE
    decided: Form = next(form for form in forms if form is not Form.EITHER)
    for at, line in enumerate(paragraph):
        if forms[at] is Form.EITHER:
            introduces = at == 0 and line[0].isalpha() and (line.endswith(":") or line.replace(" ", "").isalpha())
            introduces = introduces or (at == 0 and bool(_JOINING.match(line.lower())) and not is_statement(line))
            is_heading = line[-1] != ":" and not _JOINING.match(line.lower()) and len(line.split()) > 1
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
    is_cut = len(above) >= _WRAPPED > len(line) and above.lstrip().startswith(("#", "Error")) and not line[0].isupper()
    return is_message or is_cut or is_wrapped or is_nested or is_enclosed


def _paragraphs(lines: list[str]) -> Iterator[str]:
    pieces: list[str] = []
    for line in [*lines, ""]:
        is_blank = not line or bool(RULE.match(line))
        ended = pieces and len(pieces[-1]) < _WRAPPED - 15 and pieces[-1].endswith((".", "?", "!", ":"))
        # No mail program breaks the first line of a paragraph this early.
        ended = ended or (len(pieces) == 1 and len(pieces[0]) < _WRAPPED - 15 and _starts_anew(pieces[0], line))
        if pieces and (is_blank or ended or BULLET.match(line)):
            yield " ".join(" ".join(pieces).split())
            pieces = []
        if not is_blank:
            pieces.append(line)


def _starts_anew(above: str, line: str) -> bool:
    first = line.lstrip()[:1]
    return (first.isupper() or first.isdigit()) and not above.endswith(",")


def _linked(text: str) -> str:
    pieces, start = [], 0
    for link in _LINK.finditer(text):
        url = link[1] or link[2]
        surplus = "" if link[1] or "(" in url else url[len(url.rstrip(").")) :]
        pieces += [markup.prose(text[start : link.start()]), markup.web_link(url.removesuffix(surplus), "")]
        start = link.end() - len(surplus)
    return "".join([*pieces, markup.prose(text[start:])])
