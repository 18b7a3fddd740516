"""A target for each parser. Importing this registers them all."""

from tests.fuzz.target import TARGETS
from tests.fuzz.targets import archives, mail, pages, service, spider, tables

__all__ = ["TARGETS", "archives", "mail", "pages", "service", "spider", "tables"]
