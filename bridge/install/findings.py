"""What `footpath doctor` reports about one link in the chain."""

from enum import Enum
from typing import NamedTuple


class Verdict(Enum):
    OK = "ok"
    WARNING = "warning"
    BROKEN = "broken"


class Finding(NamedTuple):
    link: str
    verdict: Verdict
    text: str
