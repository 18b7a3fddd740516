"""What readers and members send to the wiki."""

import json

import lxml.html

from demo.api import ApiError
from tests.extension.explore import Tab
from tests.extension.protocol import beacon, for_you, submit, view
from tests.fuzz.limits.trial import whole
from tests.fuzz.limits.visitors import wiki_trial


def _form_errors(html):
    boxes = "//*[contains(@class, 'cdx-message--error') or contains(@class, 'mw-message-box-error')]"
    return " ".join(" ".join(box.text_content() for box in lxml.html.fromstring(html).xpath(boxes)).split())


def save_research(member, **typed):
    return _form_errors(
        Tab(member, "Special:Research/new", q="pears").press("Save", **{"wpname": "Pears"} | typed).source
    )


def _beacon(visitors, views):
    answer = beacon(visitors.wiki.session(), views)
    return "" if answer["recorded"] else answer.get("problem", answer["refused"])


def _start_trial(visitors, statements):
    fields = {"wpFormIdentifier": "start", "wpkind": "related", "wpsize": 300, "wpstatements": statements}
    complaint = _form_errors(submit(visitors.admin, "Special:Trials", **fields).text)
    visitors.wiki.sql("DELETE FROM footpath_trial")
    return complaint


@wiki_trial("Views in a beacon", "at most", far=100)
def beacon_views(visitors, count):
    return _beacon(visitors, [view() for _ in range(count)])


@wiki_trial("A beacon", "at most", far=200)
def beacon_size(visitors, size):
    return _beacon(visitors, json.dumps([view()]).rjust(size))


@wiki_trial("A view's age or reading time", "must be a number", far=10**30)
def view_age(visitors, seconds):
    return _beacon(visitors, [view(age=seconds)]) and _beacon(visitors, [view(seconds=seconds)])


@wiki_trial('Earlier views in a request for "For you"', "at most", far=100)
def visit(visitors, count):
    for_you(visitors.admin, 1, [{"page": 1, "age": 1}] * count)
    return ""


@wiki_trial('Entries in a box or "For you"', "12", far=10**6)
def entries(visitors, count):
    answers = (visitors.admin.call(f"footpath{name}", pageid=1, limit=count) for name in ("related", "foryou"))
    warnings = [answer.get("warnings", "") for answer in answers]
    return str(warnings) if all(warnings) else ""


@wiki_trial("A search in Explore", "toolong", far=100)
def search(visitors, size):
    try:
        visitors.admin.call("footpathexplore", q="a" * size)
    except ApiError as error:
        return "" if error.code == "unavailable" else str(error)  # no sidecar runs
    return ""


@wiki_trial("Marks of each kind, or removed terms, in Explore", far=1000, quick=False)
def marks(visitors, count):
    terms = "|".join(f"t{number}" for number in range(count))
    answer = visitors.admin.http.post(visitors.wiki.page_url("Special:Research/new"), {"q": "a", "removed": terms})
    return whole(lxml.html.fromstring(answer.text).xpath("//input[@name='removed']/@value") == [terms])


@wiki_trial("A name for research", "name of at most", far=10_000, quick=False)
def research_name(visitors, size):
    return save_research(visitors.admin, wpname="a" * size)


@wiki_trial("Notes on research", "notes are longer", far=100, quick=False)
def research_notes(visitors, size):
    return save_research(visitors.admin, wpnotes="é" * size)


@wiki_trial("Bookmarks in research", "room for", far=1000, quick=False)
def bookmarks(visitors, count):
    return save_research(visitors.admin, wpbookmarks="\n".join(f"https://example.org/{n}" for n in range(count)))


@wiki_trial("A bookmark", "Bookmark 1 must", far=1000, quick=False)
def bookmark(visitors, size):
    return save_research(visitors.admin, wpbookmarks="https://example.org/".ljust(size, "a"))


@wiki_trial("Pieces of research for a member", "You can keep", far=1, quick=False)
def pieces(visitors, count):
    """Saved by the admin, whom no rate holds back."""
    [(kept,)] = visitors.wiki.sql("SELECT COUNT(*) FROM footpath_research WHERE fre_owner = 1")
    return "".join(save_research(visitors.admin) for _ in range(count - kept))


@wiki_trial("Statements in a trial's questionnaire", "at most", far=10_000, quick=False)
def statements(visitors, count):
    return _start_trial(visitors, "\n".join(f"It helps {number}." for number in range(count)))


@wiki_trial("A statement in a questionnaire", "at most", far=5000, quick=False)
def statement(visitors, size):
    return _start_trial(visitors, "é" * size)
