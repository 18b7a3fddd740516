"""Importing this registers every trial."""

from tests.fuzz.limits import archives, calls, files, pages, rates, readers, service, spider, wikitext
from tests.fuzz.limits.trial import TRIALS

__all__ = ["TRIALS", "archives", "calls", "files", "pages", "rates", "readers", "service", "spider", "wikitext"]
