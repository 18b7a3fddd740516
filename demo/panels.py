"""The demo's panels, one of each kind, and the made-up growers who answer them."""

import random
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import lxml.html
import requests

from demo.api import ApiSession
from demo.wiki import Wiki

GROWERS = ("Dara", "Emil", "Fay", "Gus", "Hana", "Ivo", "Jo", "Kit", "Lena", "Milo", "Nia", "Otto", "Pia", "Rhys")
SECOND_CAMP = frozenset(GROWERS[1::3] + GROWERS[:1])


class Panel(NamedTuple):
    lead: str
    items: Mapping[str, tuple[int, ...]]
    """Each item's wikitext, with the place of the option that the growers believe in: one for all, or one a camp."""

    def wikitext(self) -> str:
        return "\n".join([self.lead, "", "<footpath-panel>", *self.items, "</footpath-panel>"])


PANELS = {
    "Growers' quiz": Panel(
        "What do our members know between them? There is no answer sheet: the best answers come from how we agree.",
        {
            "Which rootstock gives the smallest apple tree?\n* M27\n* M9\n* MM106\n* M25": (0,),
            "When is a plum best pruned?\n* Midwinter\n* At bud burst\n* Summer\n* At leaf fall": (2,),
            "What tunnels to the core of an apple?\n* Aphid\n* Codling moth\n* Winter moth\n* Wasp": (1,),
            "Which fruit needs acid soil?\n* Fig\n* Gooseberry\n* Damson\n* Blueberry": (3,),
            "Which fruit is left to soften before it is eaten?\n* Medlar\n* Quince\n* Apricot": (0,),
            "On what wood does a blackcurrant crop best?\n* This year's\n* Last year's\n* Old spurs": (1,),
            "Which fruit does well on a north wall?\n* Peach\n* Greengage\n* Morello cherry\n* Fig": (2,),
            "What keeps leaf curl off a peach?\n* A rain cover\n* Grease bands\n* Lime\n* Netting": (0,),
        },
    ),
    "Orchard lore": Panel(
        "Things that one hears over the fence. Which of them are true?",
        {
            "Does an apple come true from a pip? [yes/no]": (1,),
            "Can a quince set fruit on its own? [yes/no]": (0,),
            "Should pears ripen on the tree? [yes/no]": (1,),
            "Does thinning give larger fruit? [yes/no]": (0,),
            "Does paint help a pruning cut to heal? [yes/no]": (1,),
            "Can a crab apple pollinate an eating apple? [yes/no]": (0,),
            "Should a graft be planted below the soil? [yes/no]": (1,),
            "Does a fig fruit better with its roots confined? [yes/no]": (0,),
            "Do early apples keep through the winter? [yes/no]": (1,),
            "Does grass at its foot slow a young tree? [yes/no]": (0,),
        },
    ),
    "How should we run the community orchard?": Panel(
        "Say how far you agree with each proposal before the spring meeting.",
        {
            "We should spray against scab. [1-5]": (0, 4),
            "The grass should be left long until July. [1-5]": (4, 1),
            "New trees should be old local varieties. [1-5]": (4, 0),
            "We should replant on dwarfing rootstocks. [1-5]": (1, 4),
            "Dead trees should be left standing for wildlife. [1-5]": (3, 0),
            "Every tree should have a label. [1-5]": (4,),
            "We should buy a press together. [1-5]": (3,),
            "The gate should be locked at harvest. [1-5]": (0,),
        },
    ),
    "What makes a good crop?": Panel(
        "Judge each proposed link. Those that we agree on make up the diagram.",
        {
            "Late frost -> Fruit set": (1,),
            "Bees -> Fruit set": (0,),
            "Spring rain -> Bees": (1,),
            "Spring rain -> Scab": (0,),
            "Fruit set -> Crop": (0,),
            "Scab -> Crop": (1,),
            "Open pruning -> Scab": (1,),
            "Wild flowers -> Bees": (0,),
            "Moonlight -> Fruit set": (2,),
            "Bees -> Scab": (2,),
        },
    ),
}


class Form(NamedTuple):
    page: str
    options: dict[str, list[str]]
    """The values of each item's field. The last one skips the item."""

    @classmethod
    def on(cls, title: str, member: ApiSession) -> "Form":
        [form] = lxml.html.fromstring(member.view(title).text).findall(".//*[@id='footpath-panel']//form")
        options: dict[str, list[str]] = {}
        for radio in form.findall(".//input[@type='radio']"):
            options.setdefault(radio.get("name", ""), []).append(radio.get("value", ""))
        [page] = form.findall(".//input[@name='pageid']")
        return cls(page.get("value", ""), options)

    def send(self, member: ApiSession, places: Sequence[int], **fields: str) -> requests.Response:
        chosen = {name: values[place] for (name, values), place in zip(self.options.items(), places, strict=False)}
        data = {"title": "Special:AnswerPanel", "pageid": self.page, **chosen, **fields}
        data["wpEditToken"] = fields.get("wpEditToken") or member.token()
        return member.http.post(f"{member.url}/index.php", data=data, allow_redirects=False, timeout=120)


def hold(wiki: Wiki) -> None:
    """Makes the pages and the growers' accounts on a running wiki, and sends their answers."""
    wiki.add_pages({title: panel.wikitext() for title, panel in PANELS.items()})
    wiki.add_accounts(GROWERS)
    chance, forms = random.Random(0), dict[str, Form]()
    for name in GROWERS:
        session, competence = wiki.session(name), chance.uniform(0.45, 0.95)
        token, shown = session.token(), {"shown": "1"} if name in GROWERS[2::4] else {}
        for title, panel in PANELS.items():
            form = forms[title] = forms.get(title) or Form.on(title, session)
            places = [
                _choice(chance, competence, beliefs[-1 if name in SECOND_CAMP else 0], len(values) - 1)
                for beliefs, values in zip(panel.items.values(), form.options.values(), strict=True)
            ]
            form.send(session, places, wpEditToken=token, **shown).raise_for_status()


def _choice(chance: random.Random, competence: float, belief: int, options: int) -> int:
    if options == 5:
        return min(max(round(chance.gauss(belief, 1.3 - competence)), 0), 4)
    return belief if chance.random() < competence else chance.randrange(options)
