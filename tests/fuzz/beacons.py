"""Sends beacons that are nearly right, and follows what the wiki accepts into the sidecar's stores."""

import json
import time
from collections import Counter
from contextlib import closing
from random import Random

from footpath.bridge.jobs.intake import take_events
from footpath.bridge.store import views
from footpath.bridge.store.database import open_store
from footpath.bridge.wiki.client import Wiki
from footpath.bridge.wiki.messages import ViewsEvent
from footpath.config.settings import Settings
from tests.extension.protocol import account_id

BEACONS_A_ROUND = 25
IDS = [json.dumps(digits.ljust(16, digits[-1])) for digits in ("0", "f", "80", "7f", "0e1", "1")]
SECONDS = ["0", "-0", "-0.0", "1e-320", "0.04", "59.95", "86400", "8.64e4", "86399.9999"]
FLAG = ["true", "false", "null"]
SOUND = {
    "id": IDS,
    "visit": IDS,
    "page": ["1", "2", "2147483648", "4294967295"],
    "age": SECONDS,
    "seconds": [*SECONDS, "null"],
} | dict.fromkeys(("printed", "watched", "boxShown", "fromBox"), FLAG)
"""As JSON, at the edges of what each field may hold."""
ODD = [
    *("null", "true", "0", "-1", "1.0", "86400.01", "4294967296", "9223372036854775808", "1e999", "-1e999", "NaN"),
    *('""', '"1"', '"\\ud800"', '"\\u0000"', f'"{"0" * 16}\\n"', f'"{"F" * 16}"', f'"{"٣" * 16}"', '"<b>\'--"'),
    *("[]", "{}", "[1]", '{"":1}', '{"\\u0000a":1}', "[" * 40 + "]" * 40, "9" * 400),
]
HEADERS = {
    "Origin": ["null", "", "//", "\xff"],
    "Sec-Fetch-Site": ["same-origin", "cross-site", "\xff"],
    "User-Agent": ["", "Mozilla/\xff\xfe", "Mozilla/" + "cu" * 3000],
    "DNT": ["0", "1"],
}


class Beacons:
    def __init__(self, wiki, store_urls):
        self._wiki, self._outcomes = wiki, Counter()
        wiki.add_accounts(["Fuzzer"])
        member = wiki.session("Fuzzer")
        self._readers = [(wiki.session(), 0), (member, account_id(member))]
        login = {
            name.removeprefix("FOOTPATH_WIKI__").lower(): value for name, value in wiki.sidecar_environment.items()
        }
        self._homes = [Settings(home=wiki.folder, wiki=login, store={"url": url}) for url in store_urls]
        self._sidecar = Wiki(self._homes[0].wiki)

    def round(self, chance: Random) -> None:
        recorded = sum(self._send(chance) for _ in range(BEACONS_A_ROUND))
        events = self._sidecar.pull().events
        self._sidecar.acknowledge([event.id for event in events])
        assert sum(len(event.views) for event in events if isinstance(event, ViewsEvent)) == recorded
        kept = []
        for settings in self._homes:
            with closing(open_store(settings)) as store:
                take_events(store, events, time.time())
                with store.reading() as transaction:
                    stored = views.current(transaction)
            kept.append(sorted(zip(stored.reader, stored.page, stored.time, stored.marks, strict=True)))
        assert all(one == kept[0] for one in kept)
        assert kept[0] or not recorded

    def summary(self) -> str:
        return ", ".join(f"{count:,} {outcome}" for outcome, count in self._outcomes.most_common())

    def _send(self, chance: Random) -> int:
        session, member = chance.choice(self._readers)
        form = {"action": "footpathbeacon", "format": "json", "member": member, "views": _views(chance)}
        headers = {"Origin": session.url, "X-Forwarded-For": f"2001:db8:{chance.randrange(9):x}::1"}
        match chance.randrange(20):
            case 0:
                form["member"] = chance.choice(ODD)
            case 1:
                name = chance.choice(["views", "member"])
                form[f"{name}[]"] = form.pop(name)
            case 2 | 3:
                name = chance.choice(list(HEADERS))
                headers[name] = chance.choice(HEADERS[name])
        response = session.http.post(f"{session.url}/api.php", data=form, headers=headers)
        assert (response.status_code, self._wiki.take_errors()) == (200, ""), (form, headers)
        answer = response.json().get("footpathbeacon") or {"refused": response.json()["error"]["code"]}
        self._outcomes[answer.get("refused", "recorded")] += 1
        return answer.get("recorded", 0)


def _views(chance: Random) -> bytes:
    views = [_view(chance) for _ in range(chance.choice((1, 1, 2, 3, 8, 30, 31)))]
    match chance.randrange(8):
        case 0 | 1:
            chance.choice(views)[chance.choice([*SOUND, "time", "0", ""])] = chance.choice(ODD)
        case 2:
            del chance.choice(views)[chance.choice(list(SOUND))]
    items = ["{" + ",".join(f'"{name}":{value}' for name, value in view.items()) + "}" for view in views]
    written = f"[{','.join(items)}]".encode()
    match chance.randrange(12):
        case 0:
            at = chance.randrange(len(written))
            return written[:at] + chance.randbytes(chance.randrange(3)) + written[at + chance.randrange(3) :]
        case 1:
            return chance.choice(("%s", "[%s]")).encode() % chance.choice(ODD).encode()
    return written


def _view(chance: Random) -> dict[str, str]:
    view = {name: chance.choice(values) for name, values in SOUND.items()}
    return view | {"id": f'"{chance.getrandbits(64):016x}"'} if chance.random() < 0.5 else view
