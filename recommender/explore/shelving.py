"""Which documents the directory holds, and under which branches."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from footpath.learner.filing.tree import Tree
from footpath.learner.records import Page, Site
from footpath.learner.threads import Threads
from footpath.recommender.exclusions import CATEGORY, Exclusions
from footpath.recommender.topics.atlas import Atlas

CATEGORISED_SHARE, CATEGORY_PAGES = 0.1, 2
"""Categories are the tree once two of them have this many pages, and this share of the pages are in one."""


def findable(site: Site) -> Callable[[Page], bool]:
    exclusions = Exclusions(site)
    return lambda page: (
        bool(page.url)
        or (page.namespace in site.related_namespaces and not page.redirect and not exclusions.cover(page))
    )


def category_tree(
    cards: Sequence[Page | None], categories: Sequence[Page], filings: Mapping[int, str] | None = None
) -> Tree:
    """Without hidden categories. `filings` gives the branch of an outside document that no editor has filed."""
    pages = {page.name: page for page in categories if page.namespace == CATEGORY}
    targets = {name: page.redirect.partition(":")[2] for name, page in pages.items() if page.redirect}

    def keys(page: Page | None) -> list[str]:
        return [f"c:{targets.get(name, name)}" for name in page.categories if name not in page.tracked] if page else []

    homes = [keys(card) or _filed(card, filings) for card in cards]
    above = {f"c:{name}": keys(page) for name, page in pages.items()}
    hidden = {f"c:{name}" for name, page in pages.items() if page.hidden}
    names = {key: key[2:] for own in (*homes, *above.values()) for key in own if key[:2] == "c:" and key not in hidden}
    return Tree.of(_with_responses(cards, homes), above, names)


def topic_tree(cards: Sequence[Page | None], atlas: Atlas, filings: Mapping[int, str] | None = None) -> Tree:
    """An outside document whose rule names a category is in that, beside the topics."""
    ruled = {card.id: [f"c:{name}" for name in card.categories] for card in cards if card and card.url}
    homes = {one.page: [f"t:{one.topics[0]}"] for one in atlas.members} | ruled
    return Tree.of(
        _with_responses(cards, [homes.get(card.id) or _filed(card, filings) if card else [] for card in cards]),
        {f"t:{one.id}": [f"t:{one.parent}"] for one in atlas.topics},
        {f"t:{one.id}": one.name for one in atlas.topics} | {key: key[2:] for own in ruled.values() for key in own},
    )


def has_categories(cards: Sequence[Page | None], tree: Tree, atlas: Atlas) -> bool:
    """Those that editors have made by accepting a topic's name do not count, or the rest would lose their topics."""
    topics = {one.name for one in atlas.topics}
    pages = [place for place, card in enumerate(cards) if card and not (card.is_response or card.url)]
    made = tree.filed[pages][:, [node for node, name in enumerate(tree.names) if name not in topics]]
    used = sum(size >= CATEGORY_PAGES for size in Counter(made.indices.tolist()).values())
    return used >= 2 and (made.getnnz(axis=1) > 0).sum() >= CATEGORISED_SHARE * len(pages)


def _with_responses(cards: Sequence[Page | None], homes: list[list[str]]) -> list[list[str]]:
    """A response is where its question is."""
    threads = Threads.of(cards).responses.tocoo()
    for question, response in zip(threads.row.tolist(), threads.col.tolist(), strict=True):
        homes[response] = homes[response] + homes[question]
    return homes


def _filed(card: Page | None, filings: Mapping[int, str] | None) -> list[str]:
    return [filings[card.id]] if card and card.url and filings and card.id in filings else []
