"""Pages as they are read: the ordinary ones that Footpath adds to, its special pages, and its wikitext."""

from demo.wiki import ADMIN
from tests.benchmarks.width.building import PANEL
from tests.benchmarks.width.cases import LISTED, PARSING, Case, Need, call, view
from tests.benchmarks.width.world import BUSIEST, LONG_THREAD

BOX = "footpath-box-description"
SUBJECT = "footpath-faq-subject"
MEASURES = ("score", "readers", "seconds", "rating", "pagerank", "hits", "activation")


def filer(stage):
    stage.session(ADMIN).write("options", optionname="footpath-filing", optionvalue=1)
    return view("{unfiled}", ADMIN)(stage)


def parse(wikitext: str, title: str = "Sandbox"):
    """The page is parsed anew each time, with `[…]` for `{{…}}`."""
    return call("parse", title=title, text=wikitext.replace("[", "{{{{").replace("]", "}}}}"), prop="text")


def special(subpage: str, expected: str, least: int = 1, user: str | None = None, **query) -> Case:
    name = f"Special:{subpage}" + "".join(f", {key}" for key in query)
    return Case(name, view(f"Special:{subpage}", user, **query), expected, least)


PARSED = r'href=\\"/index\.php/[^"]*_\d{4,}'
ORDINARY = [
    Case("article", view("{article}"), BOX, 3),
    Case("article, member", view("{article}", BUSIEST), BOX, 3),
    Case("article with a pin", view("{pinning}"), BOX, 3),
    Case("article with a comment", view("{hub}", BUSIEST), "footpath-comment-count"),
    Case("article to be filed", filer, "footpath-filing-panel"),
    Case("redirect", view("{redirect}"), BOX, 3),
    Case("question", view("{question}"), "<article", LONG_THREAD),
    Case("question, member", view("{question}", BUSIEST), "<article", LONG_THREAD),
    Case("question, imported", view("{imported}"), "Someone", 3),
    Case("answer", view("{answer}", BUSIEST), "footpath-byline"),
    Case("talk page", view("{talk}", BUSIEST), "Special:PromoteComment"),
    Case("edit form", view("{question}", BUSIEST, action="edit"), "wpTextbox1"),
    Case("history of a claimed post", view("{claimed_post}", action="history"), "footpath-claimed"),
    Case("user page of a claimed pseudonym", view("User:{claimed}", action="edit"), BUSIEST),
    Case("panel", view(PANEL), "footpath-panel"),
    Case("panel, member", view(PANEL, BUSIEST), 'title="User:Member', 5),
    Case("preferences", view("Special:Preferences", BUSIEST), "wpfootpath-", 5),
    Case("search", view("Special:Search", BUSIEST, search="{words} {new}", fulltext=1), "mw-search-nonefound"),
]
WIKITEXT = [
    Case("#footpath-top", parse("[#footpath-top:readers|25]"), PARSED, 25),
    Case("#footpath-faq", parse("[#footpath-faq:important|100]"), PARSED, 30),
    Case("#footpath-faq, groups", parse("[#footpath-faq:groups|100]"), PARSED, 30),
    Case("#footpath-topic", parse("[#footpath-topic:{upper_topic}|100]"), PARSED, 30),
    Case("#footpath-about", parse("[#footpath-about:Kin]", "{talk}"), "footpath-about-"),
    Case(
        "#footpath-panel",
        call("parse", title="Sandbox", text="<footpath-panel>Is it? [yes/no]</footpath-panel>"),
        "<ol>",
    ),
]
SPECIAL = [
    special("Footpath", "footpath-figure-value", 4, ADMIN),
    special("MyInterests", LISTED, 10, BUSIEST),
    Case(
        "Special:MyInterests/export", view("Special:MyInterests/export", BUSIEST), '"title"', 20, Need.LINEAR, PARSING
    ),
    special("MyImpact", "footpath-impact-header", 10, BUSIEST),
    Case("Special:MyImpact, lesser author", view("Special:MyImpact", "Member 1002"), "footpath-impact-header"),
    *(special(f"PageScores/{measure}", LISTED, 20) for measure in MEASURES),
    special("PageScores", LISTED, 20, offset="30000000|0"),
    special("PageScores/contributors", "Special:Contributions/", 50),
    special("RatePage", 'name="rating"', 5, BUSIEST, pageid="{article_id}"),
    special("FAQ", SUBJECT, 20),
    special("FAQ/wanted", SUBJECT, 5),
    special("FAQ/{group}", SUBJECT, 3),
    special("FAQ/answerable", SUBJECT, 1, BUSIEST),
    special("AskQuestion", "footpath-ask-question", 1, BUSIEST),
    special("Answer", "footpath-quoted", 1, BUSIEST, target="{question}"),
    special("RateQuestion", 'name="rating"', 5, BUSIEST, pageid="{question_id}"),
    *(special(f"MaintainFAQ/{tool}", LISTED, 1, ADMIN) for tool in ("duplicates", "retire", "retired", "unreached")),
    special("MaintainFAQ/searches", r"missed \d", 20, ADMIN),
    special("MaintainFAQ/adopt", "footpath-section-0", 1, ADMIN, page="{article}"),
    special("MaintainFAQ/round", 'name="previous"', 1, ADMIN),
    special("Comment", "wpfootpath-as", 1, BUSIEST, page="{answer}", critical=1),
    special("Reply", "wpfootpath-as", 1, BUSIEST, page="{talk}", topic="A_doubt"),
    special("PromoteComment", "wpquestion", 1, BUSIEST, page="{talk}", topic="A_doubt"),
    special("MyPseudonyms", "footpath-pseudonym-facts", 12, BUSIEST),
    special("ClaimPseudonym/{pseudonym}", "wpsure", 1, BUSIEST),
    special("Topics", "Special:Topics/", 10),
    special("Topics/{upper_topic}", LISTED, 20, BUSIEST),
    special("Topics/{lower_topic}", LISTED, 20),
    special("Topics/{upper_topic}/questions", LISTED),
    special("FilePages", LISTED, 10, BUSIEST),
    special("FilePages/rejected", LISTED, 10, BUSIEST),
    special("Explore", "studies|Topics", 2),
    special("Explore", LISTED, 10, q="{words}"),
    special("Explore", LISTED, 10, q="{words}", relevant="{article_id}", notrelevant="{hub_id}"),
    special("Research", r"Research \d", 20, BUSIEST),
    special("Research/3", "Notes."),
    special("Research/export", r"Research \d", 4, BUSIEST),
    special("Trials", "Special:Trials/", 3),
    special("Trials/1", "It helps.", 1, BUSIEST),
    Case("Special:Trials, admin", view("Special:Trials", ADMIN), "footpath-trials-rates", 3),
]
CASES = [*ORDINARY, *WIKITEXT, *SPECIAL]
