"""Exports, templates and rendered pages."""

from footpath.importer.description import HOLE, Paragraph, describe
from footpath.importer.expand import Expander
from footpath.importer.export import read_export
from footpath.importer.parsed import read_html
from footpath.learner.catalogue import Catalogue
from footpath.learner.library.index import Library
from footpath.learner.records import Page, Site
from footpath.learner.terms import terms_of
from tests.fuzz.limits.trial import trial, whole
from tests.fuzz.target import ignore, saved
from tests.fuzz.targets.pages import TITLES


def _export(text, beside=""):
    page = f"<page><title>Pear</title>{beside}<revision><text>{text}</text></revision></page>"
    with saved(f"<mediawiki>{page}</mediawiki>") as path:
        return whole(next(read_export(path, ignore)[1]).text)


def _expanded(wikitext, template=lambda name: ""):
    return Expander(TITLES, lambda title: (title, template(title.partition(":")[2]))).expand("Pear", wikitext).text


def _prose(size):
    return ("A [[pear]] ripens " + "late " * 30 + "\n\n") * (size // 170) + "a" * (size % 170)


@trial("A page's wikitext in an export", "past the limits", slack=0.03, far=5, megabytes=400, seconds=10, quick=False)
def export_text(size):
    return _export(_prose(size))


@trial("Nested elements in an export", "past the limits", slack=0.01, far=1000)
def export_depth(depth):
    return _export("a", "<a>" * (depth - 2) + "</a>" * (depth - 2))


@trial("Nested braces", far=100)
def braces(depth):
    return whole(_expanded("{{#if:a|" * depth + "b" + " }}" * depth) == "b")


@trial("Nested template calls", far=1000)
def calls(depth):
    return whole(_expanded("{{1}}", lambda name: "a" if int(name) == depth else f"{{{{{int(name) + 1}}}}}") == "a")


@trial("Calls and parameters on a page", slack=0.25, far=1000, seconds=5, quick=False)
def steps(count):
    templates = {"A": "{{B|}}" * 100, "B": "{{!}}" * 100}
    return whole(HOLE not in _expanded("{{A|}}" * (count // 10_000), templates.get))


@trial("Text that a page's templates yield", slack=0.02, far=100)
def yielded(size):
    return whole(HOLE not in _expanded("{{A}}" * (size // 100_000), lambda _: "a" * 100_000))


@trial("A page's HTML from a live wiki", far=3, megabytes=600, seconds=10, quick=False)
def html_size(size):
    html = ("<p>A <a href='/wiki/Fig'>fig</a> " + "ripens " * 30 + "</p>") * (size // 250)
    return whole(read_html(html + "z".rjust(size - len(html)), "Pear", TITLES).text.endswith("z"))


@trial("Nested elements in a page's HTML", slack=0.01, far=100)
def html_depth(depth):
    return whole(read_html("<span>" * depth + "z", "Pear", TITLES).text == "z")


@trial("A title", far=10_000)
def title(size):
    return whole(TITLES.normalise("a" * size))


@trial("A page's description", far=10_000)
def description(size):
    return whole(describe([Paragraph("The pear is a p".ljust(size - 1, "o") + ".", bold=True)], "Pear"))


@trial("A word", far=10_000)
def word(size):
    return whole(terms_of("é" * size, "en"))


@trial("A page's text in Explore's index", far=100, megabytes=600, seconds=10, quick=False)
def indexed_text(size):
    library = Library.fit([Page(id=1, title="Pear", text=("a " * size)[: size - 7] + " medlar")], "en")
    return whole("medlar" in library.vocabulary.spellings)


@trial("Redirects that pass on a page's reading", far=1000)
def redirects(count):
    chain = [Page(id=n + 1, title=f"P{n}", redirect=f"P{n - 1}" if n else "") for n in range(count + 1)]
    return whole(f"P{count}" in Catalogue(Site()).updated(chain).by_title)
