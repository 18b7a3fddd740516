"""Keeps the spider's addresses and documents within the rules, and within each rule's number of pages."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from footpath.bridge.store import documents, facts, frontier
from footpath.bridge.store.database import Store, Transaction, in_parts
from footpath.bridge.store.frontier import PLAN, Plan
from footpath.config.settings import SpiderSettings
from footpath.importer.spider.records import Address, State
from footpath.importer.spider.rules import Rule, Rules, read_rules
from footpath.importer.titles import Titles


def adopt(store: Store, settings: SpiderSettings, wikitext: str) -> Rules:
    with store.reading() as transaction:
        old, site = PLAN.read(transaction), facts.SITE.read(transaction)
    found, mistakes = read_rules(wikitext, Titles(site))
    limits = settings.model_dump_json(exclude={"delay_seconds", "timeout_seconds"})
    plan, rules = Plan(tuple(found), tuple(mistakes), limits), Rules(found)
    if plan != old:
        with store.writing() as transaction:
            _align(transaction, rules, old or Plan(), settings.pages_per_rule, afresh=not old or old.limits != limits)
            PLAN.write(transaction, plan)
    return rules


def abandon(store: Store) -> None:
    with store.reading() as transaction:
        old = PLAN.read(transaction)
    if old:
        with store.writing() as transaction:
            _align(transaction, Rules([]), old, 0, afresh=False)
            PLAN.write(transaction, None)


def admit(transaction: Transaction, rules: Rules, urls: Iterable[str], most: int, now: float, redirects: int) -> None:
    """Adds those that are approved and new, while their rules have room."""
    found = [frontier.new_address(url, rule, now, redirects) for url in urls if (rule := rules.approving(url))]
    known = {one.id for one in frontier.named(transaction, [one.id for one in found])}
    new = [one for one in found if one.id not in known]
    counts = {rule: Counter(frontier.states(transaction, rule)) for rule in {one.rule for one in new}}
    frontier.save(transaction, [one for one in new if _take_place(counts[one.rule], one, most)])


def is_full(states: Mapping[str, int], most: int) -> bool:
    """A redirect leaves its place to its target, but there is an end to redirects too."""
    total = sum(states.values())
    return total - states.get(State.MOVED, 0) >= most or total >= 3 * most + 3


def categories(rule: Rule) -> tuple[str, ...]:
    return (rule.category,) if rule.category else ()


def _take_place(states: Counter[str], address: Address, most: int) -> bool:
    if is_full(states, most):
        return False
    states[address.state] += 1
    return True


def _align(transaction: Transaction, rules: Rules, old: Plan, most: int, afresh: bool) -> None:
    stored = {one.url: one for one in frontier.everything(transaction)}
    starts = {rule.url: frontier.new_address(rule.url, rule, 0) for rule in rules.all}
    # A new rule may approve links that were passed over, and only a full answer shows them again.
    widened = {one.origin for one in starts.values()} if afresh else set()
    widened |= {starts[rule.url].origin for rule in _added(rules, old)}
    counts: dict[Rule, Counter[str]] = {rule: Counter() for rule in rules.all}
    staying: dict[int, tuple[Address, Rule]] = {}
    for one in sorted((starts | stored).values(), key=lambda one: _rank(one, starts)):
        if (rule := rules.approving(one.url)) and _take_place(counts[rule], one, most):
            # What kept out a duplicate or a redirect may have changed.
            again = one.origin in widened or one.state == State.REFUSED or (one.digest and one.state != State.KEPT)
            fresh = replace(one, due=0, etag="", modified="") if again else one
            staying[one.id] = replace(fresh, rule=frontier.rule_id(rule)), rule
    frontier.forget(transaction, [one.id for one in stored.values() if one.id not in staying])
    frontier.save(transaction, [one for one, _ in staying.values() if one != stored.get(one.url)])
    frontier.keep_origins(transaction, starts)
    before = Rules(old.rules)
    refiled = [one.id for one, rule in staying.values() if before.approving(one.url) != rule]
    for ids in in_parts(refiled, 200):
        records = documents.named(transaction, ids)
        documents.save(transaction, [replace(one, categories=categories(staying[one.id][1])) for one in records])


def _added(rules: Rules, old: Plan) -> list[Rule]:
    patterns = {rule.pattern for rule in old.rules}
    return [rule for rule in rules.all if rule.pattern not in patterns]


def _rank(address: Address, starts: Mapping[str, Address]) -> tuple[bool, bool, bool, int]:
    """Which addresses stay when a rule has too many."""
    return address.state != State.MOVED, address.url not in starts, address.state != State.KEPT, len(address.url)
