from demo.api import USER_AGENT
from demo.wiki import ADMIN, SKINS


def user_name(session):
    return session.call("query", meta="userinfo")["query"]["userinfo"]["name"]


def test_copies_are_independent(make_wiki, database):
    first, second = (make_wiki(database, extension=False) for _ in range(2))
    ids = first.add_pages({"Quince": "A fragrant pome."})
    assert first.session(ADMIN).edit("Quince", "A hard pome.") == ids["Quince"]
    assert "A hard pome." in first.session().view("Quince").text
    assert second.session().view("Quince").status_code == 404
    assert second.sql("SELECT COUNT(*) FROM page") == [(1,)]


def test_settings_and_scripts_take_effect_on_the_next_request(make_wiki):
    wiki = make_wiki(extension=False)
    for name in ("Pears", "Plums"):
        wiki.configure(f"$wgSitename = '{name}';")
        wiki.add_pages({"MediaWiki:Sitenotice": "Welcome to {{SITENAME}}, " + name.lower()})
        assert f"Welcome to {name}, {name.lower()}" in wiki.session().view("Main Page").text


def test_a_login_outlives_a_restart_until_it_is_ended(make_wiki):
    wiki = make_wiki(extension=False)
    wiki.add_accounts(["Ada"])
    ada = wiki.session("Ada")
    wiki.restart()
    assert user_name(ada) == "Ada"
    wiki.end_logins()
    assert user_name(ada) == "127.0.0.1"


def test_deprecation_notices_are_collected(make_wiki):
    wiki = make_wiki(extension=False, settings="$wgExtensionFunctions[] = fn () => wfDeprecated( 'graft', '1.40' );")
    wiki.session().view("Main Page")
    assert "graft was deprecated" in wiki.take_errors()


def test_every_skin_is_there(make_wiki):
    session = make_wiki(extension=False).session()
    assert all(f"skin-{skin} " in session.view("Main Page", useskin=skin).text for skin in SKINS)


def test_the_browser_passes_for_a_member(make_wiki, new_reader):
    wiki = make_wiki(extension=False)
    page = new_reader(wiki.session(ADMIN))
    page.goto(wiki.page_url("Main Page") + "?useskin=timeless")
    seen = page.evaluate("[RLCONF.wgUserName, navigator.userAgent, navigator.webdriver]")
    assert seen == [ADMIN, USER_AGENT, False]
