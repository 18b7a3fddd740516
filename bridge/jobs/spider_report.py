"""What became of the spider's rules and addresses."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from footpath.bridge.jobs.spider_plan import is_full
from footpath.bridge.store import documents, frontier
from footpath.bridge.store.database import Store, Transaction
from footpath.config.errors import FootpathError
from footpath.importer.spider.errors import RefusedError
from footpath.importer.spider.records import Address, State
from footpath.importer.spider.rules import Mistake, Rules
from footpath.importer.spider.urls import normalised


@dataclass(frozen=True, slots=True)
class Outcome:
    url: str
    state: str
    reason: str


@dataclass(frozen=True, slots=True)
class RuleReport:
    rule: str
    category: str
    full: bool
    states: dict[str, int]
    addresses: list[Outcome]


def report(store: Store, most: int) -> tuple[list[RuleReport], tuple[Mistake, ...]]:
    with store.reading() as transaction:
        plan, addresses = _plan(transaction), frontier.everything(transaction)
    by_rule = defaultdict(list)
    for address in sorted(addresses, key=lambda one: one.url):
        by_rule[address.rule].append(address)
    reports = []
    for rule in plan.rules:
        own = by_rule[frontier.rule_id(rule)]
        counts = Counter(one.state for one in own)
        states = {state.value: counts[state] for state in State if counts[state]}
        full = rule.prefix and is_full(states, most)
        reports.append(RuleReport(rule.pattern, rule.category, full, states, list(map(_outcome, own))))
    return reports, plan.mistakes


def explain(store: Store, written: str, most: int) -> Outcome:
    try:
        url = normalised(written)
    except RefusedError as error:
        return Outcome(written, State.REFUSED, str(error))
    with store.reading() as transaction:
        rule = Rules(_plan(transaction).rules).approving(url)
        if not rule:
            return Outcome(url, State.REFUSED, "No rule approves it.")
        if known := frontier.named(transaction, [documents.id_of(url)]):
            return _outcome(known[0])
        full = is_full(frontier.states(transaction, frontier.rule_id(rule)), most)
    why = "that rule has reached spider.pages_per_rule" if full else "no link that the spider follows leads to it"
    return Outcome(url, "unknown", f"{rule.pattern} approves it, but {why}.")


def _plan(transaction: Transaction) -> frontier.Plan:
    if plan := frontier.PLAN.read(transaction):
        return plan
    raise FootpathError("The spider is off. Set `$wgFootpathSpider = true;` in the wiki, then start `footpath run`.")


def _outcome(address: Address) -> Outcome:
    fault = f"{address.fault} It will be tried again." if address.fault else ""
    return Outcome(address.url, address.state, f"{address.reason} {fault}".strip())
