from filelock import FileLock

PAGE = "A hard pome.{{#footpath-pin:Medlar}}{{#footpath-veto:Pear}}__NOFOOTPATH__ It keeps.{{#footpath-top:}}"
PANEL = "<footpath-panel>Is it ripe? [yes/no]</footpath-panel>"


def tables(wiki):
    rows = wiki.sql("SHOW TABLES" if wiki.mariadb else "SELECT name FROM sqlite_master WHERE type = 'table'")
    return [name for (name,) in rows if "footpath" in name]


def test_pages_read_as_before_and_none_is_edited(make_stock, database, tree, footpath):
    wiki = make_stock(database)
    footpath("install", tree, "--yes")
    wiki.configure("$wgFootpathFaq = true;")
    wiki.add_pages(
        {
            "Quince": PAGE + PANEL,
            "Question:Why?": "Tell me.",
            "Answer:So": "{{#footpath-answers:Question:Why?}}Just so.",
        }
    )
    assert "A hard pome. It keeps." in wiki.session().view("Quince").text
    revisions = wiki.sql("SELECT rev_id FROM revision")

    assert "-wfLoadExtension( 'Footpath' );" in footpath("uninstall", tree, answer="y\n")
    (tree / "extensions/Footpath/extension.json").unlink()
    wiki.session().call("purge", titles="Quince")
    page = wiki.session().view("Quince").text
    assert "A hard pome. It keeps." in page
    assert "Is it ripe?" not in page
    wiki.session().call("purge", titles="Answer:So")
    answer = wiki.session().view("Answer:So").text
    assert "Just so." in answer
    assert "footpath" not in (page + answer).lower()
    assert wiki.sql("SELECT rev_id FROM revision") == revisions
    assert wiki.sql("SELECT * FROM bot_passwords") == []
    assert tables(wiki)
    wiki.run_jobs()

    footpath("uninstall", tree, "--yes", "--drop-tables")
    assert tables(wiki) == []

    footpath("install", tree, "--yes")
    assert "FootpathRemnant" not in wiki.settings_file.read_text()
    footpath("doctor")


def test_it_waits_for_the_sidecar_to_be_stopped(make_stock, tree, footpath):
    make_stock()
    assert "not installed" in footpath("uninstall", tree, "--yes", status=1)
    footpath("install", tree, "--yes")
    with FileLock(footpath.home / "run.lock"):
        assert "Stop it" in footpath("uninstall", tree, "--yes", status=1)


def test_a_wiki_out_of_reach_gets_the_steps(footpath):
    printed = footpath("uninstall", "--steps")
    assert "__NOFOOTPATH__" in printed
    assert "footpath_outbox" in printed
