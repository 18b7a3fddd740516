"""{{#footpath-top:}}, with the parser cache and the file cache on, and no jobs run."""

import pytest

from tests.extension.authors import score

pytest_plugins = ["tests.extension.authors"]


def entries(press, holder, reader=None, **query):
    items = press.html(holder, reader, **query).xpath("//div[contains(@class, 'footpath-top')]//li")
    return [item.text_content() for item in items]


def test_the_list_follows_the_scores_and_is_left_alone_when_they_do_not_change_it(each_press):
    holder, _ = each_press.page("{{#footpath-top:Readers|2}}")
    assert "The top pages appear here once" in each_press.html(holder).text_content()
    scores = [score(page, readers=10 + at) for at, page in enumerate(each_press.fruit[:3])]
    assert each_press.score(*scores)["purged"] > 0
    assert entries(each_press, holder) == ["Fruit 2 12 readers", "Fruit 1 11 readers"]
    assert each_press.score(*scores)["purged"] == 0
    each_press.score(gone=[each_press.fruit[2]])
    assert entries(each_press, holder) == ["Fruit 1 11 readers", "Fruit 0 10 readers"]


@pytest.mark.parametrize("fate", ["deleted", "restricted", "redirected"])
def test_a_page_does_not_linger_in_any_cache(each_press, fate):
    title, page = each_press.page(stem="Doomed")
    each_press.score(score(page, score=90), score(each_press.fruit[0]))
    template, _ = each_press.page("{{#footpath-top:}}", stem="Template:Top")
    holder, _ = each_press.page(f"{{{{{template}}}}}")
    old = each_press.edit(holder, f"{{{{{template}}}}} Again.")["oldrevid"]
    views = [{}, {"reader": each_press.admin}, {"oldid": old}]
    assert [entries(each_press, holder, **view)[0] for view in views] == [f"{title} score 90"] * 3
    if fate == "deleted":
        each_press.act("delete", title=title)
    elif fate == "restricted":
        each_press.restrict(title)
    else:
        each_press.edit(title, "#REDIRECT [[Fruit 1]]")
    assert [entries(each_press, holder, **view) for view in views] == [["Fruit 0 score 50"]] * 3


def test_a_restored_page_comes_back(press):
    title, page = press.page()
    press.score(score(page))
    press.act("delete", title=title)
    holder, _ = press.page("{{#footpath-top:}}")
    assert entries(press, holder) == []
    press.act("undelete", title=title)
    assert entries(press, holder) == [f"{title} score 50"]


def test_a_hidden_user_s_page_leaves(press):
    member = press.member()
    press.score(score(member.session.edit(f"User:{member.name}/Essay", "An essay.")))
    holder, _ = press.page("{{#footpath-top:}}")
    assert len(entries(press, holder)) == 1
    press.hide_user(member)
    assert entries(press, holder) == []


def test_titles_stay_text_and_link_to_their_pages(press):
    pages = [press.page(stem=stem) for stem in ("Category:Pears", "''100% \"A&B\"'' ~~ $1")]
    press.score(*(score(page, rating=4.5 - at, ratings=5) for at, (_, page) in enumerate(pages)))
    holder, _ = press.page("{{#footpath-top:rating}} {{#footpath-top:rating|1}}")
    first, second = (title for title, _ in pages)
    assert entries(press, holder) == [f"{first} rated 4.5 of 5", f"{second} rated 3.5 of 5", f"{first} rated 4.5 of 5"]
    links = press.html(holder).xpath("//div[contains(@class, 'footpath-top')]//a[not(@class = 'new')]/@title")
    assert links == [first, second, first]


@pytest.mark.parametrize(
    ("arguments", "error"),
    [("<b>fame</b>", '"<b>fame</b>" is not a measure'), ("score|26", "from 1 to 25"), ("score|few", "from 1 to 25")],
)
def test_a_mistake_is_explained_and_tracked(press, arguments, error):
    page = press.html(press.page(f"{{{{#footpath-top:{arguments}}}}}")[0])
    assert error in page.xpath("string(//strong[@class = 'error'])")
    assert "Pages with an invalid top list" in page.xpath("string(//div[@id = 'catlinks'])")
