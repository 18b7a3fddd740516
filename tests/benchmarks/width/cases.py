"""What a case is, and the common ways to make one. Texts are templates for `Stage`."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

import lxml.html
import requests

from demo.wiki import ADMIN
from tests.benchmarks.width.stage import Stage

Action = Callable[[], str]
LISTED = r'href="/index\.php/[^"]*_\d{4,}'
"""A link to one of the world's pages."""
SAVED = r"^30[23] "
PARSING = "^(?!.*[Ff]ootpath)"
"""MediaWiki's own queries, as it parses or saves a page and tells of the page's links."""
NOTIFYING = f"{PARSING}|NoticeStore::(add|update)|Owners::resolve"
"""Each notice is a row, an event of Echo's and perhaps a mail, which stand or fall together."""
FAULT = r'cdx-message--error|class="error"|footpath-\w*-?away|⧼'


class Need(Enum):
    """How its job grows with the wiki."""

    CONSTANT = 0
    LINEAR = 1


class WrongAnswerError(Exception):
    pass


@dataclass(frozen=True)
class Case:
    name: str
    """Begins with what it covers."""
    prepare: Callable[[Stage], Action]
    """Not timed."""
    expected: str
    """A pattern that only a real answer holds, `least` times or more."""
    least: int = 1
    need: Need = Need.CONSTANT
    repeats: str = "$^"
    """A pattern for the queries that it may make for each item, because MediaWiki takes those one at a time."""
    rounds: int = 3


def filled(stage: Stage, fields: dict) -> dict:
    """A function gives its value. Lists and objects travel as JSON."""
    values = {
        name: value.format_map(stage) if isinstance(value, str) else value(stage) if callable(value) else value
        for name, value in fields.items()
    }
    return {name: json.dumps(value) if isinstance(value, list | dict) else value for name, value in values.items()}


def view(title: str, user: str | None = None, **query) -> Callable[[Stage], Action]:
    def prepare(stage: Stage) -> Action:
        session, fields = stage.session(user), filled(stage, {"title": title, **query})
        return lambda: shown(session.view(**fields))

    return prepare


def post(title: str, user: str | None, /, **fields) -> Callable[[Stage], Action]:
    def prepare(stage: Stage) -> Action:
        session = stage.session(user)
        data = filled(stage, {"title": title, **fields}) | {"wpEditToken": session.token()}
        return lambda: shown(session.http.post(f"{session.url}/index.php", data, allow_redirects=False))

    return prepare


def form(title: str, user: str, query: dict, /, **fields) -> Callable[[Stage], Action]:
    """Sends the first form in a page's content, with its own values but for `fields`."""

    def prepare(stage: Stage) -> Action:
        session = stage.session(user)
        page = lxml.html.fromstring(shown(session.view(**filled(stage, {"title": title, **query}))))
        found = page.xpath("//*[@id='mw-content-text']//form")[0]
        data = dict(found.form_values()) | filled(stage, fields)
        return lambda: shown(session.http.post(session.url + found.action, data, allow_redirects=False))

    return prepare


def call(action: str, user: str | None = None, /, **parameters) -> Callable[[Stage], Action]:
    def prepare(stage: Stage) -> Action:
        session = stage.session(user)
        fields = filled(stage, parameters) | {"token": session.token()}
        return lambda: json.dumps(session.call(action, **fields)[action], ensure_ascii=False)

    return prepare


def admin(action: str, **parameters) -> Callable[[Stage], Action]:
    return call(action, ADMIN, **parameters)


def sync(module: str, **parameters) -> Callable[[Stage], Action]:
    """A call that the sidecar makes."""

    def prepare(stage: Stage) -> Action:
        fields = filled(stage, parameters) | {"token": stage.bot.token}
        return lambda: json.dumps(stage.bot.call(module, **fields))

    return prepare


def shown(response: requests.Response) -> str:
    if response.status_code >= 400:
        raise WrongAnswerError(f"HTTP {response.status_code}")
    return f"{response.status_code} {response.headers['Location']}" if response.is_redirect else response.text


def unused_id(place: int) -> Callable[[Stage], int]:
    return lambda stage: stage.unused(place)


def unused_title(place: int) -> Callable[[Stage], str]:
    return lambda stage: stage.world.title(stage.unused(place))
