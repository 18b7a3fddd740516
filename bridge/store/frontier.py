"""The addresses that the spider knows, and when each is due."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass

import sqlalchemy as sa

from footpath.bridge.store import documents
from footpath.bridge.store.database import Transaction, in_parts
from footpath.bridge.store.facts import Fact
from footpath.bridge.store.schema import address, origin
from footpath.importer.spider.records import Address, Origin, State
from footpath.importer.spider.rules import Mistake, Rule
from footpath.importer.spider.urls import host_of, origin_of


@dataclass(frozen=True, slots=True)
class Plan:
    """What the stored addresses were last brought in line with."""

    rules: tuple[Rule, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    limits: str = ""
    """The settings that decide what is fetched."""


PLAN = Fact[Plan | None]("spider_plan", Plan | None, None)


def rule_id(rule: Rule) -> int:
    return documents.id_of(rule.pattern)


def new_address(url: str, rule: Rule, due: float, redirects: int = 0) -> Address:
    site = documents.id_of(origin_of(url))
    return Address(id=documents.id_of(url), url=url, rule=rule_id(rule), origin=site, due=due, redirects=redirects)


def save(transaction: Transaction, addresses: Sequence[Address]) -> None:
    """Only an address that is kept keeps its document."""
    for part in in_parts(addresses):
        transaction.connection.execute(sa.delete(address).where(address.c.id.in_([one.id for one in part])))
        transaction.connection.execute(sa.insert(address), [asdict(one) for one in part])
    documents.remove(transaction, [one.id for one in addresses if one.state != State.KEPT])


def forget(transaction: Transaction, ids: Sequence[int]) -> None:
    for part in in_parts(ids):
        transaction.connection.execute(sa.delete(address).where(address.c.id.in_(part)))
    documents.remove(transaction, ids)


def everything(transaction: Transaction) -> list[Address]:
    return _addresses(transaction, sa.select(address))


def named(transaction: Transaction, ids: Sequence[int]) -> list[Address]:
    queries = (sa.select(address).where(address.c.id.in_(part)) for part in in_parts(ids))
    return [one for query in queries for one in _addresses(transaction, query)]


def original(transaction: Transaction, digest: str, other_than: int) -> str | None:
    """The URL under which the same text is kept."""
    same = (address.c.digest == digest) & (address.c.state == State.KEPT) & (address.c.id != other_than)
    url: str | None = transaction.connection.scalar(sa.select(address.c.url).where(same).limit(1))
    return url


def states(transaction: Transaction, rule: int) -> dict[str, int]:
    query = sa.select(address.c.state, sa.func.count()).where(address.c.rule == rule).group_by(address.c.state)
    return dict(transaction.connection.execute(query).all())


def upcoming(transaction: Transaction) -> tuple[float, Address, Origin] | None:
    """The address whose turn comes first, and when. Hosts take turns."""
    due = sa.select(sa.func.min(address.c.due)).where(address.c.origin == origin.c.id).scalar_subquery()
    waits = transaction.connection.execute(sa.select(origin.c.ready, due, origin.c.id)).all()
    turns = [(max(ready, first), number) for ready, first, number in waits if first is not None]
    if not turns:
        return None
    when, number = min(turns)
    columns = (column for column in origin.c if column is not origin.c.ready)
    site = transaction.connection.execute(sa.select(*columns).where(origin.c.id == number)).mappings().one()
    query = sa.select(address).where(address.c.origin == number).order_by(address.c.due).limit(1)
    return when, _addresses(transaction, query)[0], Origin(**site)


def save_origin(transaction: Transaction, site: Origin) -> None:
    transaction.connection.execute(sa.update(origin).where(origin.c.id == site.id).values(asdict(site)))


def rest(transaction: Transaction, host: str, until: float) -> None:
    transaction.connection.execute(sa.update(origin).where(origin.c.host == host).values(ready=until))


def keep_origins(transaction: Transaction, urls: Collection[str]) -> None:
    """Leaves those of these URLs. A robots.txt that could not be read gets another try."""
    connection, hosts = transaction.connection, {documents.id_of(origin_of(url)): host_of(url) for url in urls}
    known = set(connection.scalars(sa.select(origin.c.id)))
    ready = dict(
        connection.execute(sa.select(origin.c.host, sa.func.max(origin.c.ready)).group_by(origin.c.host)).all()
    )
    connection.execute(sa.delete(origin).where(origin.c.id.in_(known - hosts.keys())))
    connection.execute(sa.update(origin).where(origin.c.problem != "").values(expires=0))
    if new := [Origin(id=number, host=host) for number, host in hosts.items() if number not in known]:
        connection.execute(sa.insert(origin), [asdict(site) | {"ready": ready.get(site.host, 0)} for site in new])


def _addresses(transaction: Transaction, query: sa.Executable) -> list[Address]:
    return [Address(**row) for row in transaction.connection.execute(query).mappings()]
