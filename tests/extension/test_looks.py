"""The box's layout and colours, in Chromium without JavaScript."""

import re

import pytest

from tests.extension.protocol import listing


@pytest.fixture
def show(orchard, new_reader):
    """Opens a short page whose box starts with a very long title, and returns the tab and the six cards."""
    _, target = orchard.page(stem="W" * 200)
    title, page = orchard.page()
    orchard.sidecar.publish(listing(page, target, *orchard.fruit[:5]))

    def shown(query, width=1280, session=None):
        tab = new_reader(session, java_script_enabled=False, viewport={"width": width, "height": 800})
        tab.goto(f"{orchard.wiki.page_url(title)}?{query}")
        cards = tab.locator(".footpath-box").get_by_role("listitem").all()
        assert len(cards) == 6
        return tab, cards

    return shown


def brightness(element, colour):
    value = element.evaluate(f"element => getComputedStyle(element).{colour}")
    return sum(map(int, re.findall(r"\d+", value)[:3])) / 3


@pytest.mark.parametrize(
    ("skin", "width", "columns"),
    [("vector-2022", 1280, 3), ("vector", 1280, 3), ("timeless", 1280, 3), ("minerva", 320, 1)],
)
def test_the_cards_fit_the_screen_and_are_not_printed(show, skin, width, columns):
    tab, cards = show(f"useskin={skin}", width)
    areas = [card.bounding_box() for card in cards]
    assert len({area["x"] for area in areas}) == columns
    assert all(0 <= area["x"] <= width - area["width"] for area in areas)
    tab.emulate_media(media="print")
    assert not cards[0].is_visible()


@pytest.mark.parametrize("skin", ["vector-2022", "vector"])
def test_in_vector_the_box_follows_a_short_text_and_keeps_to_its_column(orchard, show, skin):
    tab, _ = show(f"useskin={skin}", session=orchard.admin)
    text, box = (tab.locator(selector).bounding_box() for selector in (".mw-parser-output", ".footpath-box"))
    assert (box["x"], box["width"]) == (text["x"], text["width"])
    assert 0 < box["y"] - text["y"] - text["height"] < 50


def test_the_box_follows_the_skin_into_dark_mode(show):
    _, [light, *_] = show("useskin=vector-2022")
    _, [dark, *_] = show("useskin=vector-2022&vectornightmode=1")
    assert brightness(light, "color") < 60 < 200 < brightness(light, "backgroundColor")
    assert brightness(dark, "backgroundColor") < 60 < 200 < brightness(dark, "color")


def test_a_right_to_left_interface_starts_on_the_right(show):
    tab, cards = show("useskin=vector-2022&uselang=he")
    assert cards[0].bounding_box()["x"] > cards[1].bounding_box()["x"]
    assert tab.get_by_role("navigation", name="דפים קשורים").is_visible()
