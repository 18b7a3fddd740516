"""The special pages' forms, as a browser without JavaScript sends them."""

import hmac
import itertools
import re
from dataclasses import replace

import lxml.html

from demo.wiki import ADMIN
from tests.benchmarks.width.building import PANEL
from tests.benchmarks.width.cases import LISTED, NOTIFYING, SAVED, Case, Need, form, post, unused_id, unused_title, view
from tests.benchmarks.width.world import BUSIEST, FIRST, QUESTIONS

SUCCESS = "cdx-message--success"
TOPIC = {"page": "{talk}", "topic": "A_doubt"}


def unsubscribe_token(stage) -> str:
    [key] = re.findall(r'wgSecretKey = "(\w+)"', stage.wiki.settings_file.read_text())
    claim = f"{FIRST + 1}-scores"
    return f"{claim}-{hmac.new(key.encode(), f'footpath-unsubscribe/{claim}'.encode(), 'sha256').hexdigest()[:32]}"


def ask(stage):
    question = "Is {words} like {new}?".format_map(stage)
    return form("Special:AskQuestion", BUSIEST, {}, question=question, compared=question, text="Why?")(stage)


def retract(stage):
    """An answer of the member's own."""
    text = "{{{{#footpath-answers:{imported}}}}} It does.".format_map(stage)
    page = stage.session(BUSIEST).edit("Answer:Doubted {new}".format_map(stage), text)
    return post("Special:MarkAnswer", BUSIEST, pageid=page, mark="retract")(stage)


def claim(stage):
    query = f"SELECT fpy_user FROM footpath_pseudonym WHERE fpy_owner = {FIRST} AND fpy_claimed IS NULL"
    name = stage.world.name(stage.value(f"{query} AND fpy_user > {stage.world.pseudonyms[1]} ORDER BY 1"))
    return post(f"Special:ClaimPseudonym/{name}", BUSIEST, wpsure=1)(stage)


def answer_panel(stage):
    """As someone who has not answered before."""
    member = stage.world.name(stage.world.members[-1 - stage["new"] % 50])
    page = lxml.html.fromstring(stage.session(member).view(PANEL).text)
    fields = dict.fromkeys(page.xpath("//*[@id='footpath-panel']//input[@type='radio']/@name"), "yes")
    return post("Special:AnswerPanel", member, pageid="{panel_id}", **fields)(stage)


def merge(stage):
    page = stage.unused(QUESTIONS[3])
    return post("Special:MaintainFAQ/duplicates", ADMIN, page=page, into=page - 1)(stage)


def start_trial(stage):
    stage.wiki.sql("UPDATE footpath_trial SET ftr_open = NULL, ftr_state = 'stopped' WHERE ftr_open = 'topics'")
    return post("Special:Trials", ADMIN, wpFormIdentifier="start", wpkind="topics", wpsize=300, wpstatements="")(stage)


def reply_to_trial(stage):
    stage.session(BUSIEST).call("footpathtriallist", kind="related", id="ab" * 8, pageid=stage["article_id"])
    return form("Special:Trials/1", BUSIEST, {}, wpstatement0=4)(stage)


def reject(stage):
    page, category = stage.suggestion()
    return post("Special:FilePages", BUSIEST, pageid=page, reject=category)(stage)


def some_member(stage) -> str:
    return stage.world.name(stage.world.members[40 + stage["new"] % 9])


def erase_own(stage):
    return form("Special:MyInterests/erase", some_member(stage), {})(stage)


def sent(subpage: str, what: str, user: str | None, expected: str = SAVED, **fields) -> Case:
    return Case(f"Special:{subpage}, {what}", post(f"Special:{subpage}", user, **fields), expected)


_levels = itertools.cycle([3, 4, 5])
RATING = {"rating": lambda _: next(_levels)}
OLD_HOUR = {"wpstart": "2020-01-01T00:00", "wpend": "2020-01-01T01:00"}
_FORMS = [
    sent("RatePage", "rate", BUSIEST, pageid="{article_id}", **RATING),
    sent("RateQuestion", "rate", BUSIEST, pageid="{question_id}", **RATING),
    sent("MyInterests", "correct", BUSIEST, correct="{article_id}:5"),
    sent("MyInterests", "remove", BUSIEST, remove=unused_id(11)),
    Case("Special:MyInterests/erase", erase_own, SAVED),
    sent("EraseInterests", "erase", ADMIN, SUCCESS, wpmember=some_member, wpreason="Asked"),
    sent("FootpathUnsubscribe", "unsubscribe", None, SUCCESS, token=unsubscribe_token),
    Case("Special:Footpath, discard", form("Special:Footpath", ADMIN, {}, **OLD_HOUR), SAVED),
    Case("Special:AskQuestion, compare", form("Special:AskQuestion", BUSIEST, {}, question="{words}?"), LISTED),
    Case("Special:AskQuestion, ask", ask, SAVED),
    Case("Special:FAQ/new", view("Special:FAQ/new"), "footpath-faq-subject"),
    Case("Special:Answer, answer", form("Special:Answer", BUSIEST, {"target": "{question}"}, text="So."), SAVED),
    Case("Special:MarkAnswer, retract", retract, SAVED),
    Case("Special:MaintainFAQ/duplicates, merge", merge, SAVED),
    sent("MaintainFAQ/retire", "retire", ADMIN, page=unused_id(QUESTIONS[2])),
    sent("MaintainFAQ/searches", "dismiss", ADMIN, search="missed 4"),
    sent("MaintainFAQ/adopt", "adopt", ADMIN, page=unused_title(12), **{"sections[]": "Kin"}),
    Case("Special:MaintainFAQ/round, open", form("Special:MaintainFAQ/round", ADMIN, {}), SAVED),
    Case(
        "Special:Comment, under a pseudonym",
        form("Special:Comment", BUSIEST, {"page": unused_title(13), "critical": 1}, wpsubject="Hm", wptext="No."),
        SAVED,
    ),
    Case("Special:Reply, reply", form("Special:Reply", BUSIEST, TOPIC, wptext="Yes."), SAVED),
    Case(
        "Special:PromoteComment, promote", form("Special:PromoteComment", BUSIEST, TOPIC, wpquestion="Is {new}?"), SAVED
    ),
    Case(
        "Special:EditAsPseudonym, edit",
        form("Special:EditAsPseudonym", BUSIEST, {"as": "{pseudonym}", "page": unused_title(14)}, wptext="New."),
        SAVED,
    ),
    Case("Special:ClaimPseudonym, claim", claim, SAVED),
    sent("UnmaskPseudonym", "unmask", ADMIN, SUCCESS, wppseudonym="{pseudonym}", wpreason="Abuse"),
    Case("Special:AnswerPanel, answer", answer_panel, SAVED),
    Case("Special:FilePages, reject", reject, "footpath-filing-decided"),
    Case(
        "Special:Topics/{lower_topic}, #footpath-topic-name",
        post("Special:Topics/{lower_topic}", ADMIN, do="rename", name="Name {new}"),
        SAVED,
        need=Need.LINEAR,
    ),
    sent("Topics/{upper_topic}", "overview", BUSIEST, do="create", page="Overview {new}"),
    sent("Explore", "fragment", None, LISTED, q="{words}", fragment=1),
    Case("Special:Research/new", form("Special:Research/new", BUSIEST, {"q": "{words}"}, wpname="Mine"), SAVED),
    Case("Special:Research/2/edit", form("Special:Research/2/edit", BUSIEST, {}, wpname="Mine {new}"), SAVED),
    sent("Research/5", "fork", BUSIEST, do="fork"),
    Case("Special:Trials/1, reply", reply_to_trial, SAVED),
    Case("Special:Trials, start", start_trial, SAVED),
]
CASES = [replace(case, repeats=NOTIFYING) for case in _FORMS]
