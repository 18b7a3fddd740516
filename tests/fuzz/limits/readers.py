"""What readers and members send to the wiki."""

import json

import lxml.html

from demo.api import ApiError
from demo.panels import Form
from tests.extension.explore import Tab, answer
from tests.extension.protocol import beacon, for_you, status, submit, view
from tests.extension.service import StandIn
from tests.fuzz.limits.trial import whole
from tests.fuzz.limits.visitors import wiki_trial

PANEL = "<footpath-panel>Ripe? [yes/no]</footpath-panel>"


def _form_errors(html):
    boxes = "//*[contains(@class, 'cdx-message--error') or contains(@class, 'mw-message-box-error')]"
    return " ".join(" ".join(box.text_content() for box in lxml.html.fromstring(html).xpath(boxes)).split())


def save_research(member, **typed):
    return _form_errors(
        Tab(member, "Special:Research/new", q="pears").press("Save", **{"wpname": "Pears"} | typed).source
    )


def _beacon(visitors, views):
    outcome = beacon(visitors.wiki.session(), views)
    return "" if outcome["recorded"] else outcome.get("problem", outcome["refused"])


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
    warnings = [one.get("warnings", "") for one in answers]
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
    form = visitors.admin.http.post(visitors.wiki.page_url("Special:Research/new"), {"q": "a", "removed": terms})
    return whole(lxml.html.fromstring(form.text).xpath("//input[@name='removed']/@value") == [terms])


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


@wiki_trial("Nesting of JSON sent to the wiki", "must be JSON", far=100_000)
def nesting(visitors, depth):
    unknown = "[" * (depth - 2) + "]" * (depth - 2)
    return whole(visitors.admin.call("footpathforyou", pageid=1, visit=f'[{{"page": 1, "age": 1, "x": {unknown}}}]'))


@wiki_trial("Results skipped in Explore", far=10**20, quick=False)
def offset(visitors, count):
    service = StandIn(visitors.wiki.secret)
    service.answers["/explore"] = answer()
    service.announce(visitors.sidecar)
    visitors.admin.call("footpathexplore", q="a", offset=count)
    service.stop()
    visitors.sidecar.acknowledge([], status())
    return whole(service.asked("/explore")[-1]["offset"] == count)


@wiki_trial("A search that found no question", far=100, quick=False)
def missed_search(visitors, size):
    visitors.wiki.sql("DELETE FROM footpath_missed_search")
    visitors.member().view("Special:Search", search=("pear " * size)[: size - 1] + "s", fulltext=1)
    return whole(visitors.wiki.sql("SELECT 1 FROM footpath_missed_search"))


@wiki_trial("A reason for removing research", "reason of at most", far=1000, quick=False)
def reason(visitors, size):
    tab = Tab(visitors.member(), "Special:Research/new", q="pears").press("Save", wpname="Pears").press("Make public")
    tab = Tab(visitors.admin, f"Special:Research/{tab.url.rpartition('/')[2]}").press("Remove from public view")
    return _form_errors(tab.press("Remove from public view", wpreason="é" * size).source)


@wiki_trial("Members of a panel", "as many members", quick=False)
def panel_members(visitors, count):
    """The first member's answers are copied for all but the last."""
    page = visitors.admin.edit(title := visitors.name("Panel"), PANEL)
    form = Form.on(title, visitors.admin)
    form.send(visitors.admin, [0])
    visitors.wiki.sql(
        f"WITH RECURSIVE other(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM other WHERE n < {count - 2}) "
        "INSERT INTO footpath_ballot (fba_page, fba_user, fba_answers, fba_versions, fba_version, fba_shown) "
        "SELECT fba_page, 1000 + n, fba_answers, fba_versions, fba_version, 0 FROM footpath_ballot, other "
        f"WHERE fba_page = {page}"
    )
    sent = form.send(visitors.member(), [0])
    return "" if sent.is_redirect else _form_errors(sent.text)
