"""The world in MediaWiki's own tables."""

from collections import Counter

from demo.wiki import ADMIN, Wiki
from footpath.learner.records import DAY
from tests.benchmarks.width.loading import key_of, load, timestamp
from tests.benchmarks.width.world import FIRST, QUESTIONS, World

ARCHIVE_ACTOR = FIRST - 1
REGISTERED_DAYS_AGO = 500


def add_accounts(wiki: Wiki, world: World) -> None:
    """All have the admin's password."""
    [(password,)] = wiki.sql(f"SELECT user_password FROM user WHERE user_name = '{ADMIN}'")
    long_ago = timestamp(world.now - REGISTERED_DAYS_AGO * DAY)
    accounts = [(one, world.name(one)) for one in (*world.members, *world.pseudonyms)]
    dates = dict.fromkeys(["user_touched", "user_registration", "user_email_authenticated"], long_ago)
    rows = ((one, name, f"member{one}@example.org", f"{one:032x}") for one, name in accounts)
    same = {"user_password": password.decode(), "user_newpassword": "", "user_editcount": 20, **dates}
    load(wiki, "user", "user_id user_name user_email user_token", rows, **same)
    load(wiki, "actor", "actor_id actor_user actor_name", ((one, one, name) for one, name in accounts))
    load(wiki, "actor", "actor_id actor_name", [(ARCHIVE_ACTOR, "Archive>Someone")])
    editors = ((one,) for one in world.members[::2])
    load(wiki, "user_properties", "up_user", editors, up_property="footpath-edited", up_value=1)


def add_pages(wiki: Wiki, world: World) -> None:
    """Each has one revision, whose rows all take the page's id."""
    pages, touched = world.pages, timestamp(world.now - DAY)
    texts = [world.wikitext(page) for page in pages]
    sized = [(page.id, len(text)) for page, text in zip(pages, texts, strict=True)]
    load(wiki, "text", "old_id old_text", enumerate(texts, FIRST), old_flags="utf-8")
    rows = ((page, size, f"{page:031}", f"tt:{page}") for page, size in sized)
    load(wiki, "content", "content_id content_size content_sha1 content_address", rows, content_model=1)
    load(wiki, "slots", "slot_revision_id slot_content_id slot_origin", ((p.id,) * 3 for p in pages), slot_role_id=1)
    actors = (ARCHIVE_ACTOR if p.contribution and p.contribution.person else world.author(p.id) for p in pages)
    rows = (
        (page, page, size, f"{page:031}", actor, timestamp(world.written(page)))
        for (page, size), actor in zip(sized, actors, strict=True)
    )
    columns = "rev_id rev_page rev_len rev_sha1 rev_actor rev_timestamp"
    load(wiki, "revision", columns, rows, rev_comment_id=1, rev_parent_id=0)
    rows = (
        (page.id, page.id, *key_of(page), int(bool(page.redirect)), len(text), chance)
        for page, text, chance in zip(pages, texts, world.random("pages").random(len(pages)), strict=True)
    )
    columns = "page_id page_latest page_namespace page_title page_is_redirect page_len page_random"
    load(wiki, "page", columns, rows, page_touched=touched, page_links_updated=touched, page_content_model="wikitext")


def add_links(wiki: Wiki, world: World) -> None:
    pages = world.pages
    ids = {page.title: page.id for page in pages}
    load(wiki, "linktarget", "lt_id lt_namespace lt_title", ((page.id, *key_of(page)) for page in pages))
    rows = ((page.id, page.namespace, ids[title]) for page in pages for title in page.links)
    load(wiki, "pagelinks", "pl_from pl_from_namespace pl_target_id", rows)
    rows = ((page.id, page.redirect.replace(" ", "_")) for page in pages if page.redirect)
    load(wiki, "redirect", "rd_from rd_title", rows, rd_interwiki="", rd_fragment="")
    filed = [(page.id, name.replace(" ", "_"), page.title.upper()) for page in pages for name in page.categories]
    load(wiki, "categorylinks", "cl_from cl_to cl_sortkey", filed, cl_collation="uppercase", cl_timestamp="2024-03-01")
    load(wiki, "category", "cat_title cat_pages", Counter(name for _, name, _ in filed).items())
    retired = ((page,) for page in world.ids(QUESTIONS[1:2])[1::3])
    load(wiki, "page_props", "pp_page", retired, pp_propname="retiredquestion", pp_value="")
    talk = ((page.id,) for page in pages if page.title.startswith("Talk:"))
    load(wiki, "page_props", "pp_page", talk, pp_propname="footpath-comments", pp_value='{"":1}')
