import json


def found(answer):
    return [entry["page"] for entry in answer["pages"]]


def test_search_takes_text_marks_and_batches(footpath, export):
    footpath("import", "dump", export)
    [plain] = footpath.json("search", "quinces", "--limit", 5)
    [steered] = footpath.json("search", "rot", "--relevant", "cider", "--not-relevant", "Brown rot")
    lines = [json.dumps({"query": "quinces"}), "nonsense", json.dumps({"query": "quinces", "relevant": ["Nothing"]})]
    first, bad, third = footpath.json("search", "--batch", "-", "--limit", 5, given="\n".join(lines))

    assert found(plain)[0] == "Quince"
    assert "Perry" in found(steered)
    assert "Brown rot" not in found(steered)
    assert (first, bad["pages"], third) == (plain, [], plain)
    assert "Line 2" in footpath.notes
    assert "'Nothing'" in footpath.notes
    assert "Nothing was found" in footpath("search", "zzzz")
    assert "category called 'Nuts'" in footpath.refusal("search", "rot", "--category", "Nuts")


def test_classify_and_topics_follow_a_newer_export(footpath, export):
    footpath("import", "dump", export)
    [before] = footpath.json("classify", "damson")
    topics = footpath.json("topics")
    text = "A wild [[plum]] like the [[damson]], with a stone."
    page = f"<page><title>Bullace</title><revision><text>{text}</text></revision></page>"
    export.write_text(export.read_text("utf-8").replace("</mediawiki>", f"{page}</mediawiki>"), "utf-8")
    footpath("import", "dump", export)
    suggested = {one["page"]: one["categories"] for one in footpath.json("classify", "--uncategorised")}

    assert suggested["Bullace"][0]["category"] == before["categories"][0]["category"]
    assert "Damson" not in suggested
    assert found(footpath.json("search", "bullace")[0])[0] == "Bullace"
    assert {(one["topic"], one["name"]) for one in footpath.json("topics")} == {
        (one["topic"], one["name"]) for one in topics
    }
    assert topics[1]["pages"][0] in footpath("topics")
    assert "Name one page" in footpath.refusal("classify")
