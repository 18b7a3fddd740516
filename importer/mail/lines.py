"""Tells prose from code, output and tables, one line at a time and in any language."""

import re
from enum import Enum
from functools import lru_cache
from itertools import filterfalse

from footpath.importer.archive.contacts import ADDRESS_GONE

GAP = "\0"
"""A line that stands where a quotation was."""

URL = re.compile(r"\b(?:https?|ftp)://[^\s<>\"]*[^\s<>\".,;:!?'\]]")
BULLET = re.compile(r"\s{0,8}(?:[-*•o]|\(?(?:\d{1,2}|[a-hA-H]|[ivx]{2,3})[.)]{1,2})\s{1,4}(?=[^\s\d-])")
RULE = re.compile(r"\s*(?:[-_=*~+#.^/\\<>:o] ?){8,}\s*$")

_WORD = re.compile(r"[(\"'`*_“‘„«¿¡]{0,2}[^\W\d_]+(?:['’/-][^\W\d_]+){0,3}[)\"'*_”’»]{0,2}[.,;:?!…]{0,3}[)\"]?")
_STATEMENT = re.compile(
    r"""\s*(?:
        \#(?!\d) | // | /\* | [$%>+]\s | >>> | >[\w?(] | [{}] | \[\d*,?\d*\]\s(?!http) | \\[a-z]+[{\[]
          | </?\w+[ >] | at\ [\w.$]+\(
      | [\w.$@\[\]"',()]{1,60}\s*(?:<<?-|:=|[-+]?=\s?\S+$)
      | (?:for|if|while|function)\s?\(.*[{)]\s*$ | (?:def|class)\ \w+.*:$ | import\ [\w.]+$ | from\ [\w.]+\ import\b
      | (?:Error|Warning)(?:\ in\ \S+[(:\ ]|\ ?:|\ messages?:) | Traceback\ \( | Loading\ required
      | \?\??[\w.]+$ | \[?(?:\d{4}-\d\d-\d\d[\ T])?\d\d:\d\d:\d\d | \d+:\ \S
      | [\w./-]+(?::\d+)*:\ (?:error|warning|undefined)
      | checking\ .*\.\.\. | [\w.$]+[(\[]\S*[)\]]$ | .*\)\s?\{$ | (?:\S+\s){0,2}\S+;$
      | \S+<- | \S+[\])]\s+\# | In\ addition:\ Warn
      | [\w.$]+\ ?=\ ?[\w.]+\( | [-+]?[\d.]+,[-\d.,\s)]*$ | -?[\w.]+\(\S*\(.*\)$ | [A-Za-z]:\\\S+$
      | (?:ERROR|WARNING|error|warning|configure|make(?:\[\d\])?|[\w-]+\.[a-z]{1,6}(?::\d+)*):\s | \*\*\ [a-z]
      | (?:sudo|apt-get|gcc|\./\w+)\s
    )""",
    re.VERBOSE,
)
_CALL = re.compile(r"\s*[\w.:$]+\s?\(.*[(),;{+]\s*(?:#.*)?$")
_SURE_CODE = re.compile(r"<-|\w\(.{0,200}[=,\"$]|\w\(\w*\)|\w ?= ?[\w\"]|^\s*\[1\] ")
_COLUMNS = re.compile(r"(?<=[^\s.?!:,])(?: {3,}|\t+ *)(?=\S)|(?<=\d)  (?=[\d-])")
_UNSPACED_SCRIPT = re.compile(r"[\u0e00-\u0e7f\u3040-\u30ff\u4e00-\u9fff]")


class Form(Enum):
    PROSE = "prose"
    CODE = "code"
    EITHER = "either"


@lru_cache(1 << 12)
def form_of(line: str) -> Form:
    line = line[:400]
    if bullet := BULLET.match(line):
        line = line[bullet.end() :]
    tokens = (URL.sub("link", line) if "://" in line else line).replace(ADDRESS_GONE, "address").split()
    if "://" in line and len(tokens) <= 2 and not _CALL.match(line) and not _STATEMENT.match(line):
        return Form.PROSE
    doubtful = list(filterfalse(str.isalpha, tokens))
    words = len(tokens) - len(doubtful) + sum(map(bool, map(_WORD.fullmatch, doubtful)))
    if _STATEMENT.match(line):
        reads_on = words >= max(8, 0.75 * len(tokens)) and line.lstrip()[0].islower() and tokens[0][-1] != ":"
        return Form.EITHER if reads_on else Form.CODE
    if ("  " in line or "\t" in line) and len(_COLUMNS.findall(line)) >= (1 if words < 0.7 * len(tokens) else 3):
        return Form.CODE
    if line.count(" = ") >= 2 and line.endswith((",", ")")):
        return Form.CODE
    if bullet and words == len(tokens):
        return Form.PROSE
    if words >= 4 and words >= 0.6 * len(tokens) and not (_CALL.match(line) and words < 0.8 * len(tokens)):
        return Form.PROSE
    if not line.isascii() and 3 * len(_UNSPACED_SCRIPT.findall(line)) > len(line):
        return Form.PROSE
    return Form.CODE if _CALL.match(line) or (words < 0.35 * len(tokens) and len(tokens) > 1) else Form.EITHER


def is_statement(line: str) -> bool:
    """Code beyond doubt: unlike `form_of`, this takes no postal address or drawing for it."""
    if "(" not in line and "=" not in line and "<-" not in line and "[1]" not in line:
        return False
    return bool(_SURE_CODE.search(URL.sub("", line[:400]) if "://" in line else line[:400]))


def is_sentence(line: str) -> bool:
    return sum(map(str.islower, line.split())) >= 6 and form_of(line) is Form.PROSE
