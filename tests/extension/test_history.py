"""`footpathrevisions`: the histories from which the sidecar works out authorship."""

import json

import pytest

from demo.api import ApiError
from demo.wiki import ADMIN, BOT
from tests.extension.protocol import account_id

pytest_plugins = ["tests.extension.authors"]


def ask(press, *bookmarks):
    pages = [{"title": mark, "after": 0, "seal": ""} if isinstance(mark, str) else mark for mark in bookmarks]
    return press.sidecar.call("revisions", pages=json.dumps(pages))


def read(press, bookmark):
    [page] = ask(press, bookmark)["pages"]
    return page


def bookmark_after(page):
    return {"title": page["title"], "after": page["revisions"][-1]["id"], "seal": page["seal"]}


def texts(page):
    return [revision["text"] for revision in page["revisions"]]


def import_revisions(press, title, revisions, day="2001-01-01"):
    entries = "".join(
        f"<revision><timestamp>{day}T00:{index // 60:02}:{index % 60:02}Z</timestamp>"
        f"<contributor><username>Stranger</username></contributor><text>{text}</text></revision>"
        for index, text in enumerate(revisions)
    )
    dump = f'<mediawiki version="0.11"><page><title>{title}</title>{entries}</page></mediawiki>'
    press.wiki.maintenance("importDump", "--no-updates", "--username-prefix=elsewhere", stdin=dump)


def test_a_history_is_read_once_and_then_from_where_it_was_left(each_press):
    title, _ = each_press.page("First.")
    each_press.ada.edit(title, "Second.")
    first = read(each_press, title)
    assert (texts(first), first["restart"], first["more"]) == (["First.", "Second."], False, False)
    assert [entry["user"] for entry in first["revisions"]] == [account_id(each_press.admin), account_id(each_press.ada)]
    assert read(each_press, bookmark_after(first)) == first | {"revisions": []}
    each_press.edit(title, "Third.")
    second = read(each_press, bookmark_after(first))
    assert (texts(second), second["restart"]) == (["Third."], False)
    assert second["seal"] == read(each_press, title)["seal"]


def test_hiding_or_showing_a_revision_breaks_the_seal(each_press):
    title, _, old, _ = each_press.revised()
    before = read(each_press, title)
    each_press.hide_text(title, old)
    hidden = read(each_press, bookmark_after(before))
    assert (hidden["restart"], texts(hidden)) == (True, [None, "Other text."])
    each_press.act("revisiondelete", type="revision", target=title, ids=old, show="content", suppress="no")
    assert read(each_press, bookmark_after(hidden)) == before | {"restart": True}


def test_an_imported_past_comes_first_and_belongs_to_nobody(each_press):
    title, _ = each_press.page("Recent.")
    before = read(each_press, title)
    import_revisions(each_press, title, ["Ancient."])
    after = read(each_press, bookmark_after(before))
    assert (after["restart"], texts(after)) == (True, ["Ancient.", "Recent."])
    assert (after["revisions"][0]["user"], after["revisions"][0]["time"]) == (0, 978307200)


def test_a_page_made_again_starts_again(press):
    title, _ = press.page("Old.")
    before = read(press, title)
    press.act("delete", title=title)
    press.edit(title, "New.")
    after = read(press, bookmark_after(before))
    assert (after["restart"], texts(after)) == (True, ["New."])


def test_only_people_with_a_name_in_plain_view_are_authors(each_press):
    title, _ = each_press.page()
    robot, hidden = each_press.member(), each_press.member()
    rights = {"user": robot.name, "add": "bot", "token": each_press.admin.token("userrights")}
    each_press.admin.call("userrights", **rights)
    for number, session in enumerate(
        [robot.session, hidden.session, each_press.wiki.session(BOT), each_press.anonymous()]
    ):
        session.edit(title, f"Edit {number}.")
    each_press.wiki.maintenance("edit", title, stdin="By a script.")
    each_press.hide_user(hidden)
    users = [revision["user"] for revision in read(each_press, title)["revisions"]]
    assert users == [account_id(each_press.admin), 0, 0, 0, 0, 0]


def test_titles_are_answered_as_asked_and_the_unreadable_are_gone(press):
    template = press.title("Template:Box")
    press.edit(template, "A box.")
    press.edit(f"User:{ADMIN}/common.css", "a { color: red }")
    secret, _ = press.page(stem="Secret")
    gone = [secret, "No such page", "Special:Version", "<bad>", "", "#part"]
    answer = ask(press, template.lower().replace(" ", "_"), f"User:{ADMIN}/common.css", *gone)
    assert answer["gone"] == gone
    assert {page["title"]: texts(page) for page in answer["pages"]} == {
        template.lower().replace(" ", "_"): ["A box."],
        f"User:{ADMIN}/common.css": [None],
    }


def test_a_long_history_comes_in_parts_and_keeps_later_pages_waiting(each_press):
    long, _ = each_press.page("Latest.")
    short, _ = each_press.page("Short.")
    import_revisions(each_press, long, [f"{number} " + "x" * 900_000 for number in range(5)])
    [first] = ask(each_press, short, long)["pages"]
    assert (first["title"], first["more"], len(first["revisions"])) == (long, True, 3)
    rest, other = ask(each_press, short, bookmark_after(first))["pages"]
    assert (rest["restart"], rest["more"], texts(other)) == (False, False, ["Short."])
    assert [text[0] for text in texts(first) + texts(rest)] == list("01234L")


@pytest.mark.parametrize("module", ["revisions", "scores", "notify", "deliver"])
def test_the_modules_are_for_the_sidecar_alone(press, module):
    token = {} if module == "revisions" else {"token": press.admin.token()}
    with pytest.raises(ApiError, match="permissiondenied"):
        press.admin.call(f"footpath{module}", protocol=1, **token)
    assert "⧼" not in press.admin.http.get(press.wiki.api_url, params={"modules": f"footpath{module}"}).text
