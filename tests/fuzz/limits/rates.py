"""How often a member may act. Each size is tried by a new member."""

import secrets
import time
from functools import partial

from demo.api import ApiError
from tests.extension.protocol import account_id, beacon, for_you, rate, submit, view
from tests.extension.threads import Form
from tests.fuzz.limits.readers import PANEL, save_research
from tests.fuzz.limits.visitors import wiki_trial

REFUSALS = ("ratelimited", "too many times", "too often", "many pseudonyms")


def _repeated(act, visitors, count):
    member, page = visitors.member(), visitors.admin.edit(visitors.name("Pear"), PANEL)
    for _ in range(count):
        try:
            answer = act(member, page)
        except ApiError as error:
            answer = error
        if any(sign in str(answer) for sign in REFUSALS):
            return "too often"
    return ""


def _at_the_start_of_a_minute(attempt, visitors, count):
    """The extension's own counters begin anew with each minute of the clock."""
    time.sleep(60 - time.time() % 60 if time.time() % 60 > 20 else 0)
    return attempt(visitors, count)


def _views(visitors, count):
    member = visitors.member()
    batches = ([view() for _ in range(min(30, count - sent))] for sent in range(0, count, 30))
    return " ".join({beacon(member, views, account_id(member)).get("refused", "") for views in batches}).strip()


def _criticise(member, page):
    """Each page gets a new pseudonym."""
    title = f"Pear {secrets.token_hex(4)}"
    member.edit(title, "A pome.")
    blank = Form(member, member.view("Special:Comment", page=title, critical=1))
    return blank.send(wpsubject="A doubt", wptext="This is wrong.").text


ACTIONS = {
    "Ratings": lambda member, page: rate(member, page, 3),
    "Corrections of interests": lambda member, page: submit(member, "Special:MyInterests", correct=f"{page}:2").text,
    "Exports": lambda member, page: member.view("Special:MyInterests/export").text,
    "Decisions on categories": lambda member, page: member.write(
        "footpathfile", pageid=page, decision="reject", categories="Pome"
    ),
    "Answers to panels": lambda member, page: submit(member, "Special:AnswerPanel", pageid=page).text,
    "Searches in Explore": lambda member, page: member.call("footpathexplore", q="pear"),
    "Changes to research": lambda member, page: save_research(member),
    "New pseudonyms": _criticise,
}
_rate_trial = partial(wiki_trial, far=1, quick=False)
for _what, _act in ACTIONS.items():
    _rate_trial(_what, "too often")(partial(_repeated, _act))
_rate_trial("Views from an account or network", "rate")(partial(_at_the_start_of_a_minute, _views))
_rate_trial('Requests for "For you" and trials\' lists', "too often")(
    partial(_at_the_start_of_a_minute, partial(_repeated, for_you))
)
