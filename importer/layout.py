"""Turns wikitext without templates and links into rough HTML: enough to tell paragraphs from tables and lists."""

import re

from footpath.importer.description import HOLE
from footpath.importer.prose import BLOCKS

_INLINE = "abbr|b|bdi|bdo|big|cite|code|data|del|dfn|em|font|i|ins|kbd|mark|q|rb|rp|rt|ruby|s|samp|small|span|strike"
_INLINE += "|strong|sub|sup|time|tt|u|var|wbr|br"
_WRAPPER = re.compile(r"</?(?:languages|onlyinclude|poem|section|tabber|translate|tvar)\b[^<>]*+>", re.I)
_NOT_A_TAG = re.compile(rf"<(?!/?(?:{BLOCKS}|{_INLINE})(?=[\s/>])[^<>]*+>)", re.I)
_BROKEN_TAG = re.compile(r"<[^<>\n]*+\n[^<>]*+>")
_NOT_AN_ENTITY = re.compile(r"&(?!#?\w++;)")
_BLOCK_TAG = re.compile(rf"</?(?:{BLOCKS})[\s/>]", re.I)
_SWITCH = re.compile(r"__[^\W\d_a-z]++(?:_[^\W\d_a-z]++){0,3}__")
_ITALIC = re.compile(r"''(?:''')?(?!')(?:[^']++|'''|'(?!'))*+(?:'')?\.?")
_HOLES = re.compile(rf"[{HOLE}\s]*+")
_CLASS = re.compile(r"""\b(?:class|role|style) *+= *+(?:"[^"<>]*+"|'[^'<>]*+'|[\w-]++)""")
_CELL_BREAK = {"|": re.compile(r"\|\|"), "!": re.compile(r"\|\||!!")}


def lay_out(wikitext: str) -> str:
    if "_" in wikitext:
        wikitext = _SWITCH.sub("", wikitext)
    if "<" in wikitext:
        wikitext = _NOT_A_TAG.sub("&lt;", _WRAPPER.sub("", wikitext))
        wikitext = _BROKEN_TAG.sub(lambda tag: tag[0].replace("\n", " "), wikitext)
    if "&" in wikitext:
        wikitext = _NOT_AN_ENTITY.sub("&amp;", wikitext)
    html: list[str] = []
    paragraph: list[str] = []
    tables = 0
    for line in [*wikitext.split("\n"), ""]:
        if HOLE in line:
            line = _without_boxes(line)
        if line[:1].isalnum() and "<" not in line:
            paragraph.append(line)
            continue
        block, tables = _block(line, tables) if line else ("", tables)
        if block is None:
            paragraph.append(line)
            continue
        if paragraph:
            html.append(_paragraph(" ".join(paragraph)))
            paragraph.clear()
        html.append(block)
    # Only the presence of bold matters, and an empty element cannot be left unclosed.
    return "".join([block.replace("'''", "<b></b>").replace("''", "") if "'" in block else block for block in html])


def _without_boxes(line: str) -> str:
    """An unknown template on a line of its own, or just before the bold subject, is a box, not part of a sentence."""
    rest = _HOLES.sub("", line, count=1)
    return rest if not rest or rest.startswith("'''") else line


def _paragraph(text: str) -> str:
    return f"<p><i>{text}</i></p>" if text[0] == "'" and _ITALIC.fullmatch(text.rstrip()) else f"<p>{text}</p>"


def _block(line: str, tables: int) -> tuple[str | None, int]:
    """The HTML of a line that is not part of a paragraph, and the number of tables that are open after it."""
    bare = line.strip()
    if bare.lstrip(": ").startswith("{|"):
        return f"<table {' '.join(_CLASS.findall(bare))}><tr><td>", tables + 1
    if tables and bare.startswith("|}"):
        return "</td></tr></table>" + bare[2:], tables - 1
    if tables and bare.startswith(("|", "!")):
        return _cells(bare), tables
    if line[0] == "=" == bare[-1]:
        return f"<h2>{bare.strip('=')}</h2>", tables
    if line[0] in "*#:;":
        return f"<ul><li>{bare.lstrip('*#:;')}</li></ul>", tables
    if line.startswith("----"):
        return "<hr>" + bare.lstrip("-"), tables
    if not bare or _BLOCK_TAG.search(line):
        return bare + " ", tables
    return f"<pre>{bare}</pre>" if line[0] == " " else None, tables


def _cells(line: str) -> str:
    if line.startswith("|-"):
        return "</td></tr><tr><td>"
    cells = _CELL_BREAK[line[0]].split(line[2:] if line.startswith("|+") else line[1:])
    return "".join(f"</td><td>{cell.split('|', 1)[-1]} " for cell in cells)
