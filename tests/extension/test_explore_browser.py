"""Explore's script, in Chromium, against a stand-in whose answers are known."""

from playwright.sync_api import expect

from tests.extension.explore import ON, answer, hit, open_explore

expect.set_options(timeout=20_000)


def test_steps_keep_the_focus_and_the_history_even_for_a_pasted_document(orchard, service, new_reader):
    orchard.wiki.configure(ON)
    service.answers["/explore"] = lambda request: answer(
        *(hit(page) for page in orchard.fruit[:4] if page not in request["notRelevant"])
    )
    tab = open_explore(new_reader(), orchard.wiki)
    box, marks = tab.locator("[name=q]"), tab.locator(".footpath-explore-marks a")
    tab.get_by_label("Not relevant: Fruit 1").press("Enter")
    expect(tab.get_by_label("Not relevant: Fruit 2")).to_be_focused()
    tab.keyboard.press("Shift+Tab")
    tab.keyboard.press("Space")
    expect(marks).to_have_text(["Fruit 2", "Fruit 1"])
    expect(tab.get_by_label("Relevant: Fruit 2", exact=True)).to_be_focused()
    tab.get_by_label("Words").press("ArrowRight")
    tab.wait_for_url("**wquery=110")
    expect(tab.get_by_label("Words")).to_be_focused()

    document = "Pears rot from the core. " * 200
    box.fill(document)
    box.press("Enter")
    tab.wait_for_url("**/Special:Explore")
    tab.reload()
    expect(box).to_have_value(document)
    expect(marks).to_have_text(["Fruit 2", "Fruit 1"])
    tab.evaluate("history.go(-3)")
    expect(marks).to_have_text(["Fruit 1"])
    expect(box).to_have_value("")
    expect(tab.get_by_label("Words")).to_have_value("100")

    tab.wait_for_function("mw.loader.getState('ext.footpath.explore') === 'ready'")
    tab.context.set_offline(True)
    tab.get_by_label("Undo the mark on Fruit 1").click()
    expect(tab.get_by_text("The wiki did not answer")).to_be_in_viewport()
    tab.context.set_offline(False)
    tab.get_by_label("Undo the mark on Fruit 1").click()
    expect(marks).to_have_count(0)
