"""What a box holds, and where it appears."""

import pytest

from demo.api import ApiError
from tests.extension.protocol import listing


def fruits(*numbers):
    return [f"Fruit {number}" for number in numbers]


def listed_page(orchard, text="Some text.", count=16, linked=()):
    title, page = orchard.page(text)
    orchard.sidecar.publish(listing(page, *orchard.fruit[:count], linked=[orchard.fruit[n] for n in linked]))
    return title


def test_a_box_is_a_labelled_landmark_of_six_entries_with_reasons(each_orchard):
    orchard = each_orchard
    title = listed_page(orchard)
    assert orchard.box(title) == orchard.api_box(title) == fruits(*range(6))
    [box] = orchard.html(title).find_class("footpath-box")
    assert box.get_element_by_id(box.get("aria-labelledby")).text == "Related pages"
    assert "Suggested automatically" in box.text_content()
    assert box.text_content().count("read together") == 6


def test_there_is_no_box_without_a_list_or_where_editors_turn_it_off(orchard):
    for title in (listed_page(orchard, count=0), listed_page(orchard, "__NOFOOTPATH__{{#footpath-pin:Fruit 1}}")):
        assert not orchard.html(title).find_class("footpath-box")
        assert orchard.api_box(title) == []


def test_only_a_view_of_the_latest_text_has_a_box(orchard):
    title, page = orchard.page()
    old = orchard.edit(title, "Newer text.")["oldrevid"]
    orchard.sidecar.publish(listing(page, orchard.fruit[0]))
    orchard.wiki.configure("$wgFootpathPlacement = 'both';")
    assert orchard.html(title).xpath("//*[@data-footpath]")
    actions = [{"action": action} for action in ("history", "edit", "info", "render")]
    for query in [*actions, {"oldid": old}, {"diff": "cur", "oldid": old}]:
        assert not orchard.html(title, **query).xpath("//*[@data-footpath]"), query
    for other in (f"Special:WhatLinksHere/{title}", "No such page"):
        assert not orchard.html(other).xpath("//*[@data-footpath]")


def test_pins_come_first_and_vetoes_go_through_redirects_too(each_orchard):
    orchard = each_orchard
    to_nine, _ = orchard.page("#REDIRECT [[Fruit 9]]")
    to_one, _ = orchard.page("#REDIRECT [[Fruit 1]]")
    title = listed_page(orchard)
    assert orchard.box(title) == fruits(0, 1, 2, 3, 4, 5)
    pins = f"{{{{#footpath-pin:{to_nine}|Fruit 3|No such page|{title}|Fruit 9|Fruit 0}}}}"
    orchard.edit(title, f"{pins}{{{{#footpath-veto:{to_one}}}}}{{{{#footpath-veto:fruit_0}}}}")
    assert orchard.box(title) == orchard.api_box(title) == fruits(9, 3, 2, 4, 5, 6)
    assert orchard.html(title).text_content().count("chosen by editors") == 2


def test_a_pin_needs_no_sidecar_and_is_not_called_automatic(orchard):
    title, _ = orchard.page("{{#footpath-pin:Fruit 2}}")
    assert orchard.box(title) == fruits(2)
    assert "Suggested automatically" not in orchard.html(title).text_content()


def test_a_bad_title_gets_a_visible_error_as_text(orchard):
    title, _ = orchard.page("{{#footpath-pin:<b>[[x]]</b>}}{{#footpath-veto:}}{{#footpath-pin:Special:Random}}")
    errors = orchard.html(title).find_class("error")
    assert len(errors) == 3
    assert '"<b>[[x]]</b>" cannot be the title' in errors[0].text


def test_half_of_the_automatic_entries_stay_unlinked_at_every_length(orchard):
    vetoes = "{{#footpath-veto:Fruit 0|Fruit 2|Fruit 4|Fruit 6|Fruit 8}}"
    title = listed_page(orchard, vetoes, linked=range(1, 16, 2))
    for length in range(1, 13):
        numbers = [int(name.split()[1]) for name in orchard.api_box(title, limit=length)]
        assert len(numbers) == min(length, 6)
        assert 2 * sum(number % 2 for number in numbers) <= len(numbers)


def test_a_member_sets_the_length_or_hides_the_box(orchard):
    title = listed_page(orchard)
    member = orchard.wiki.session("Bo")
    form = orchard.html("Special:Preferences", member)
    assert all(form.xpath(f"//input[@name='wpfootpath-{name}']") for name in ("hide", "length", "pause"))
    member.write("options", change="footpath-length=12")
    assert len(orchard.box(title, member)) == 12
    member.write("options", change="footpath-hide=1")
    assert orchard.box(title, member) == []
    member.write("options", change="footpath-hide|footpath-length")


def test_markup_in_titles_and_descriptions_stays_text(orchard):
    markup = "<img src=x onerror=alert(1)> '''bold''' [[link]] {{PAGENAME}} &amp; $1 \"🍐\""
    name, target = orchard.page(stem="\"'''Tom''' & onload=\"x")
    title, page = orchard.page()
    orchard.sidecar.publish(listing(page, target))
    orchard.sidecar.describe(target, markup)
    orchard.wiki.configure("$wgFootpathPlacement = 'both';")
    html = orchard.html(title)
    assert [element.text for element in html.xpath("//nav[contains(@class, 'footpath-box')]//bdi")] == [name, markup]
    [link] = html.xpath("//*[@id='p-footpath-sidebar']//a")
    assert name in link.text_content()
    assert link.get("title") == f"{markup}\nread together"


def test_the_sidebar_replaces_the_box_except_on_minerva(orchard):
    title = listed_page(orchard)
    orchard.wiki.configure("$wgFootpathPlacement = 'sidebar';")
    for skin in ("vector-2022", "timeless"):
        html = orchard.html(title, useskin=skin)
        assert len(html.xpath("//*[@id='p-footpath-sidebar']//a[@data-footpath]")) == 6
        assert not html.find_class("footpath-box")
    assert len(orchard.box(title, useskin="minerva")) == 6


def test_a_preview_is_for_admins_only(orchard):
    title = listed_page(orchard)
    orchard.wiki.configure("$wgFootpathPreview = true;")
    assert orchard.html(title, orchard.admin).find_class("footpath-box-preview")
    assert orchard.box(title, orchard.ada) == orchard.api_box(title, orchard.ada) == orchard.api_box(title) == []


def test_the_switch_and_the_namespaces_decide_where_boxes_are(orchard):
    name, guide = orchard.page(stem="Help:Guide")
    title, page = orchard.page()
    orchard.sidecar.publish(listing(page, guide, orchard.fruit[0]), listing(guide, page))
    assert (orchard.api_box(title), orchard.api_box(name)) == (fruits(0), [])
    orchard.wiki.configure("$wgFootpathNamespaces = [ NS_MAIN, NS_HELP ];")
    assert (orchard.api_box(title), orchard.api_box(name)) == ([name, *fruits(0)], [title])
    orchard.wiki.configure("$wgFootpathRelated = false;")
    assert orchard.box(title, orchard.ada) == orchard.api_box(title) == []
    assert not orchard.sidecar.pull(0)["related"]


def test_the_api_follows_a_redirect_and_refuses_what_is_not_a_page(orchard):
    redirect, _ = orchard.page(f"#REDIRECT [[{listed_page(orchard)}]]")
    assert orchard.api_box(redirect, limit=2) == fruits(0, 1)
    for title in ("No such page", "Special:Random"):
        with pytest.raises(ApiError, match="missingtitle"):
            orchard.api_box(title)
