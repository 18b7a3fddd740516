"""Plays the script on a wiki. What the wiki turns away during a fault is tried again until it is taken."""

import json
from contextlib import nullcontext
from threading import Lock

import requests

from demo.api import ApiError
from tests.extension.protocol import account_id
from tests.soak.waiting import insist

LOST_LOGIN = ("assertuserfailed", "badtoken", "login")


class Players:
    def __init__(self, wiki, ids):
        self._wiki, self._ids, self._logins = wiki, dict(ids), {}
        self.saving = Lock()
        """Held while a page is saved. MediaWiki itself leaves a save half done if its database dies."""

    def play(self, acts):
        for act in acts:
            insist(lambda act=act: self._attempt(act), f"the wiki takes {act}", pause=0.2)

    def _attempt(self, act):
        try:
            with self.saving if act.action in ("edit", "move", "delete") else nullcontext():
                answer = self._send(act)
        except requests.JSONDecodeError:
            return False
        except ApiError as error:
            if error.code in LOST_LOGIN:
                self._logins.pop(act.who, None)
            elif not error.code.startswith(("readonly", "internal_api_error_")):
                raise
            return False
        if act.action == "edit":
            self._ids.setdefault(act.fields["title"], answer["pageid"])
        assert act.action != "footpathbeacon" or answer["recorded"] == len(act.fields["views"]), answer
        return True

    def _send(self, act):
        session, member, token = (self._wiki.session(), 0, "") if ":" in act.who else self._login(act.who)
        session.http.headers.update({"Origin": session.url, "X-Soak-Time": str(act.time)})
        fields = act.fields | ({"assert": "user"} if member else {})
        if not member:
            session.http.headers["X-Forwarded-For"] = act.who
        if "pageid" in fields:
            fields["pageid"] = self._ids[fields["pageid"]]
        if "views" in fields:
            views = [view | {"page": self._ids[view["page"]]} for view in fields["views"]]
            fields |= {"views": json.dumps(views), "member": member}
        else:
            fields["token"] = token
        return session.call(act.action, **fields)[act.action]

    def _login(self, name):
        if name not in self._logins:
            session = self._wiki.session(name)
            self._logins[name] = session, account_id(session), session.token()
        return self._logins[name]
