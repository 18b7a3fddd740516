"""What people have said and done, in Footpath's tables. The sidecar publishes the rest."""

import json
from hashlib import sha256

from demo.wiki import Wiki
from footpath.learner.records import DAY
from tests.benchmarks.width.loading import NULL, key_of, load
from tests.benchmarks.width.world import ANSWERS, ARTICLES, BLOCK, FIRST, QUESTIONS, World
from tests.extension.authors import WEEK

PANEL_ITEMS = [f"Does claim {number} hold?" for number in range(12)]
MOST_BALLOTS, MOST_MISSED_SEARCHES = 1900, 5000
TRIALS = {1: "related", 2: "personal", 3: "topics"}
PAGES_A_RUN = 2000


def statements(world: World, purpose: str, places, count: int) -> list[tuple[int, int, int, int]]:
    """Members, pages, levels and times. The busiest member makes one in fifty, and some pages are widely disliked."""
    random, members = world.random(purpose), world.some_members(f"{purpose} by", count)
    members[::50] = [FIRST] * len(members[::50])
    pages, times = random.choice(world.ids(places), count).tolist(), random.integers(0, 80 * DAY, count).tolist()
    said = zip(members, pages, random.integers(2, 6, count).tolist(), times, strict=True)
    latest = {(member, page): (1 if page % 8 == 6 else level, world.now - age) for member, page, level, age in said}
    return [(*key, *value) for key, value in latest.items() if key[0] != world.author(key[1])]


def ratings(world: World) -> list[tuple[int, int, int, int]]:
    return statements(world, "ratings", [*ARTICLES[:12], *ANSWERS], world.size)


def add_statements(wiki: Wiki, world: World) -> None:
    load(wiki, "footpath_rating", "fpr_user fpr_page fpr_level fpr_time", ratings(world))
    rows = statements(world, "corrections", ARTICLES, world.size // 5)
    load(wiki, "footpath_interest", "fpi_user fpi_page fpi_level fpi_time", rows)
    rows = statements(world, "importance", QUESTIONS, world.size // 2)
    load(wiki, "footpath_importance", "fim_user fim_page fim_level fim_time", rows)
    refused = statements(world, "refusals", ARTICLES[5::10], world.size // 20)
    rows = ((member, page, f"Other {level}", time) for member, page, level, time in refused)
    load(wiki, "footpath_refusal", "ffr_user ffr_page ffr_category ffr_time", rows)
    rows = ((page.id, 0, title.replace(" ", "_")) for page in world.pages for title in page.pins)
    load(wiki, "footpath_choice", "fpc_page fpc_namespace fpc_title", rows)


def add_faq(wiki: Wiki, world: World) -> None:
    parts = [(page.id, page.contribution) for page in world.pages if page.contribution]
    rows = ((page, page, part.kind, part.user, part.time) for page, part in parts)
    load(wiki, "footpath_contribution", "fco_page fco_revision fco_kind fco_user fco_time", rows)
    targets = [(page, target) for page, part in parts for target in part.targets]
    load(wiki, "footpath_target", "fta_page fta_target", targets)
    rows = ((page, target, target, *key_of(world.pages[target - FIRST])) for page, target in targets)
    load(wiki, "footpath_reference", "frf_page frf_named frf_resolved frf_namespace frf_title", rows, frf_role="target")
    readers = [1 + number % 7 for number in range(min(world.size // 5, MOST_MISSED_SEARCHES))]
    rows = ((f"missed {number}", count, 2**count - 1) for number, count in enumerate(readers))
    load(wiki, "footpath_missed_search", "fms_text fms_readers fms_marks", rows, fms_day=world.now // DAY)


def add_archive(wiki: Wiki, world: World) -> None:
    rows = ((run, f"Archive {run}") for run in range(1, 2 + world.size // PAGES_A_RUN))
    load(wiki, "footpath_run", "fru_id fru_source", rows, fru_started=world.now - DAY, fru_finished=1)
    load(wiki, "footpath_forgotten", "ffo_person", ((f"f{number:031x}",) for number in range(world.size // 200)))
    rows = []
    for page in world.pages:
        if (part := page.contribution) and part.person:
            question = page
            while question.is_response:
                question = world.pages[question.contribution.targets[0] - FIRST]
            keys = [f"{one:032x}" if one else "" for one in (page.id, sum(part.targets), question.id)]
            run = 1 + (page.id - FIRST) // PAGES_A_RUN
            rows.append((*keys, run, part.kind, part.person, part.time, page.id, page.id))
    columns = "fia_key fia_parent fia_question fia_run fia_kind fia_person fia_time fia_page fia_revision"
    load(wiki, "footpath_imported", columns, rows, fia_credit=json.dumps(["Archive", "Someone", "", "", ""]))


def add_pseudonyms(wiki: Wiki, world: World) -> None:
    """The first dozen are the busiest member's. Every fourth is claimed."""
    owners = [*[FIRST] * 12, *world.random("owners").choice(world.members[1:], len(world.pseudonyms) - 12).tolist()]
    rows = (
        (one, one, owner, NULL if one % 4 else world.now - DAY)
        for one, owner in zip(world.pseudonyms, owners, strict=True)
    )
    load(wiki, "footpath_pseudonym", "fpy_user fpy_actor fpy_owner fpy_claimed", rows, fpy_created=world.now - 9 * DAY)
    posts = [page for page in world.pages if world.author(page.id) in world.pseudonyms and page.is_response]
    rows = ((world.author(page.id), one) for page in posts for one in (page.id, *page.contribution.targets))
    load(wiki, "footpath_pseudonym_page", "fpyp_user fpyp_page", rows)


def add_research(wiki: Wiki, world: World) -> None:
    """The first four are the busiest member's. Every other one is public."""
    owners = [*[FIRST] * 4, *world.random("research").choice(world.members[1:], world.size // 10).tolist()]
    rows = (
        (owner, number % 2, world.now - number, f"Research {number}", json.dumps({"q": world.words(FIRST, 2)[0]}))
        for number, owner in enumerate(owners, 1)
    )
    same = {"fre_reason": "", "fre_notes": "Notes.", "fre_bookmarks": "", "fre_origin": 0, "fre_origin_owner": 0}
    load(wiki, "footpath_research", "fre_owner fre_audience fre_updated fre_name fre_query", rows, **same)


def add_ballots(wiki: Wiki, world: World, busiest_panel: int) -> None:
    keys = ["k" + sha256(f"yes-no\n{text}".encode()).hexdigest()[:16] for text in PANEL_ITEMS]
    items = json.dumps([{"key": key, "kind": "yes-no", "options": ["yes", "no"]} for key in keys], separators=",:")
    voters = {page: world.some_members(f"panel {page}", 20) for page in world.ids([9])[:: 1000 // BLOCK]}
    voters[busiest_panel] = world.members[: min(len(world.members) // 4, MOST_BALLOTS)]
    load(wiki, "footpath_panel", "fpl_page", zip(voters), fpl_items=items, fpl_version=1, fpl_changed=1)
    random = world.random("ballots")
    rows = (
        (page, one, json.dumps({key: "yes" if random.random() < 0.8 else "no" for key in keys}), one % 2)
        for page, members in voters.items()
        for one in members
    )
    same = {"fba_versions": json.dumps(dict.fromkeys(keys, 1)), "fba_version": 1}
    load(wiki, "footpath_ballot", "fba_page fba_user fba_answers fba_shown", rows, **same)


def add_trials(wiki: Wiki, world: World) -> None:
    """One of each kind is running, and none is near its end."""
    times = {"ftr_started": world.now - 20 * DAY, "ftr_ended": world.now + 64 * DAY, "ftr_planned": 1_000_000}
    same = {"ftr_state": "running", "ftr_statements": '["It helps."]', "ftr_result": "", **times}
    rows = ((number, kind, kind) for number, kind in TRIALS.items())
    load(wiki, "footpath_trial", "ftr_id ftr_kind ftr_open", rows, **same)
    random = world.random("exposures")
    rows = (
        (1 + number % 3, random.bytes(8).hex(), f"{number // 6:016x}", number // 6 % 3, page, int(page % 5 == 0), time)
        for number, page, time in zip(
            range(world.size),
            random.choice(world.ids(ARTICLES), world.size).tolist(),
            (world.now - random.integers(0, 19 * DAY, world.size)).tolist(),
            strict=True,
        )
    )
    columns = "fex_trial fex_id fex_reader fex_arm fex_page fex_clicked fex_time"
    load(wiki, "footpath_exposure", columns, rows, fex_reply="")


def add_notices(wiki: Wiki, world: World) -> None:
    """A digest for each of the last weeks."""
    rose = [{"page": FIRST + 7, "before": 10, "after": 31}]
    rows = (
        (f"past/{one}/{week}", one, week, json.dumps({"week": week, "rose": rose, "fell": [], "tips": []}))
        for week in range(world.now - 10 * WEEK, world.now, WEEK)
        for one in world.members[::2]
    )
    same = {"fpn_kind": "digest", "fpn_min_readers": 3, "fpn_token": "0" * 32}
    load(wiki, "footpath_notice", "fpn_key fpn_user fpn_time fpn_news", rows, **same)
    days = range(world.now // DAY - 365, world.now // DAY)
    load(wiki, "footpath_tally", "fpt_day", zip(days), fpt_reason="invalid", fpt_views=world.size // 100)


def add_backlog(wiki: Wiki, world: World) -> None:
    """The beacons that come while the sidecar is away for some hours."""
    random, rows = world.random("backlog"), []
    flags = dict.fromkeys(["printed", "watched", "boxShown", "fromBox"], False)
    for number, page in enumerate(random.choice(world.ids(ARTICLES), world.size // 2).tolist()):
        member, name = 0 if number % 10 else world.members[number % 97], random.bytes(8).hex()
        view = {"id": name, "visit": name, "page": page, "time": world.now - 600, "seconds": 30, **flags}
        fields = {"member": member, "source": "" if member else name, "views": [view]}
        rows.append((random.bytes(16).hex(), member, json.dumps(fields)))
    load(wiki, "footpath_outbox", "fpo_event fpo_member fpo_fields", rows, fpo_kind="views", fpo_time=world.now)
