import pytest
from filelock import FileLock

from tests.extension.faq import FAQ

MESSAGE = """From {0} Mon Mar  3 10:00:00 2014
From: {1} <{0}>
Date: {2} 2014 10:00:00 +0000
Subject: {3}
Message-ID: <{4}@example.org>
{5}
{6}

"""
MARCH = [
    ("ann@example.org", "Ann Lee", "30 Mar", "Why do my pears rot?", 1, "", "Why do they go brown at the core?"),
    ("cy@example.org", "Cy Oak", "31 Mar", "When to prune quince?", 2, "", "Is February too early to prune it?"),
]
REPLY = "In-Reply-To: <1@example.org>\n"
APRIL = [("bo@example.org", "Bo Ash", "2 Apr", "Re: Why do my pears rot?", 3, REPLY, "Pick them while they are hard.")]
MAY = [("ann@example.org", "Ann Lee", "1 May", "Re: Pears", 4, "In-Reply-To: <3@example.org>\n", "Thanks!")]


@pytest.fixture
def months(tmp_path):
    for name, messages in (("march", MARCH), ("april", APRIL)):
        (tmp_path / name).write_text("".join(MESSAGE.format(*message) for message in messages))
    return tmp_path / "march", tmp_path / "april"


def test_a_dry_run_counts_and_samples_without_a_wiki(footpath, months):
    def dry(*options):
        return footpath.json("import", "mail", *months, "--dry-run", *options)[0]

    assert dry().items() >= {"messages": 3, "duplicates": 0, "threads": 2, "skipped": 0, "pages": 3}.items()
    assert (dry("--answered")["pages"], dry("--answered")["threads"]) == (2, 2)
    assert (dry("--since", "2014-03-31")["pages"], dry("--until", "2014-03-30")["pages"]) == (1, 2)
    told = footpath("import", "mail", *months, "--dry-run")
    assert "Would make 3 pages: 2 questions, 1 answer." in told
    assert "Source: march\n" in told
    assert "Answer by Bo Ash, 2014-04-02\n    Pick them" in told
    assert "No wiki is configured" in footpath.refusal("import", "mail", *months)
    assert "after --until" in footpath.refusal("import", "mail", *months, "--since=2015-01-01", "--until=2014-01-01")


def test_a_list_is_imported_month_by_month_and_taken_out_again(footpath, months, make_wiki, monkeypatch, tmp_path):
    wiki = make_wiki()
    for name, value in wiki.sidecar_environment.items():
        monkeypatch.setenv(name, value)
    assert "$wgFootpathFaq" in footpath.refusal("import", "mail", *months)
    wiki.configure(FAQ)
    assert "Made 2 pages" in footpath("import", "mail", months[0], "--source", "growers")
    monkeypatch.setenv("FOOTPATH_HOME", str(tmp_path / "another home"))
    assert "Nothing was changed" in footpath.refusal("import", "mail", months[1])
    with FileLock(tmp_path / "another home" / "archive.lock"):
        assert "Another `footpath import`" in footpath.refusal("import", "mail", months[1], "--source", "growers")
    assert "Made 1 page: 1 answer." in footpath("import", "mail", months[1], "--source", "growers")
    assert "3 already imported" in footpath("import", "mail", *months, "--source", "growers")
    asked = footpath("import", "mail", months[1], given="y\n")
    assert all(words in asked for words in ("guessed to be april", "imports from growers", "--source", "Source: april"))
    assert [(run["run"], run["pages"]) for run in footpath.json("import", "runs")] == [(2, 1), (1, 2)]
    (tmp_path / "may").write_text(MESSAGE.format(*MAY[0]))
    assert "1 marked as solved" in footpath("import", "mail", tmp_path / "may", "--source", "growers")

    assert "Nothing was changed" in footpath.refusal("import", "forget", "cy@example.org")
    told = footpath("import", "forget", "Cy at example.org", given="y\n")
    assert told.index("1 imported post by Cy Oak") < told.index("Go ahead?") < told.index("Removed 1 post.")
    told = footpath("import", "forget", "nobody@example.org", "--yes")
    assert all(words in told for words in ("No imported post in the wiki matches", "Nothing was removed."))
    assert "no imported question" in footpath.refusal("import", "forget", "Main Page", "--yes")
    assert "no run 7" in footpath.refusal("import", "undo", 7)
    assert "response that stays: Question:Why do my pears rot?" in footpath("import", "undo", 1, given="y\n")
    assert "Removed 2 posts and kept 0." in footpath("import", "undo", "--source", "growers", "--yes")
    assert wiki.sql("SELECT page_title FROM page") == [("Main_Page",)]
