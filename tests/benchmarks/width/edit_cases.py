"""MediaWiki's own actions, with all that Footpath's hooks and markup add to them."""

from dataclasses import replace

from demo.wiki import ADMIN
from tests.benchmarks.width.cases import NOTIFYING, Case, Need, admin, unused_title
from tests.benchmarks.width.world import ANSWERS, QUESTIONS

EDITED = '"newrevid"'


def markup(function: str, argument: str, title) -> Case:
    text = f"{{{{{{{{#footpath-{function}:{argument}}}}}}}}} Edit {{new}}."
    return Case(f"#footpath-{function}, saved", admin("edit", title=title, text=text), EDITED)


def restore(stage):
    title = stage.world.title(stage.unused(21))
    stage.session(ADMIN).write("delete", title=title)
    return admin("undelete", title=title)(stage)


def hide_revision(stage):
    page = stage.unused(22)
    stage.session(ADMIN).edit(stage.world.title(page), "Better.")
    return admin("revisiondelete", type="revision", ids=page, hide="content")(stage)


def claimant(stage) -> str:
    owners = "SELECT fpy_owner FROM footpath_pseudonym LEFT JOIN block_target ON bt_user = fpy_owner"
    return stage.world.name(stage.value(f"{owners} WHERE bt_user IS NULL ORDER BY fpy_user DESC"))


_ACTIONS = [
    Case("edit an article", admin("edit", title=unused_title(24), appendtext=" More."), EDITED),
    Case("edit a much-listed article", admin("edit", title="{hub}", appendtext=" More."), EDITED, need=Need.LINEAR),
    Case("edit a question", admin("edit", title="{question}", appendtext=" More."), EDITED),
    Case("create an article", admin("edit", title="Fresh {new}", text="See [[{question}]]."), EDITED),
    markup("pin", "{article}", unused_title(25)),
    markup("veto", "{article}", unused_title(26)),
    markup("answers", "{imported}", "Answer:Fresh {new}"),
    markup("elaborates", "{answer}", "Answer:Fresh {new}"),
    markup("rebuts", "{answer}", "Answer:Fresh {new}"),
    markup("source", "{article}", "Answer:Fresh {new}"),
    markup("retracted", "", unused_title(ANSWERS[2])),
    markup("solved", "{answer}", "{question}"),
    Case(
        "#footpath-topic-hide, saved",
        admin("edit", title="Project:Footpath topics", text="{{{{#footpath-topic-hide:{lower_topic}}}}} {new}"),
        EDITED,
        need=Need.LINEAR,
    ),
    Case("move an article", admin("move", to="Moved {new}", **{"from": unused_title(27)}), '"to"'),
    Case("move a question", admin("move", to="Question:{new}?", **{"from": unused_title(QUESTIONS[0])}), '"to"'),
    Case("move a long thread", admin("move", to="Question:{new}?", **{"from": "{question}"}), '"to"', rounds=1),
    Case("delete an article", admin("delete", title=unused_title(28)), "logid"),
    Case("delete a question", admin("delete", title=unused_title(QUESTIONS[1])), "logid"),
    Case("restore an article", restore, '"revisions": 1'),
    Case("protect an article", admin("protect", title=unused_title(29), protections="edit=sysop"), "sysop"),
    Case("hide a revision", hide_revision, "Success"),
    Case("block an owner of pseudonyms", admin("block", user=claimant, expiry="1 day"), "userID"),
]
CASES = [replace(case, repeats=NOTIFYING) for case in _ACTIONS]
