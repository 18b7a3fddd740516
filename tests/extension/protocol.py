"""The sidecar's and the browser's sides of the extension's API, written from docs/protocol.md and docs/extension.md."""

import gzip
import json
import secrets

from demo.wiki import BOT_LOGIN


class Sidecar:
    def __init__(self, wiki):
        self.session = wiki.session(BOT_LOGIN)
        self.token = self.session.token()

    def call(self, module, **parameters):
        action = f"footpath{module}"
        return self.session.call(action, **{"protocol": 1, "assert": "user", **parameters})[action]

    def pull(self, limit=1000):
        return self.call("pull", limit=limit)

    def acknowledge(self, events, status=None):
        figures = {"status": json.dumps(status)} if status else {}
        return self.call("acknowledge", events=json.dumps(events), token=self.token, **figures)

    def take(self, kind):
        """Empties the outbox and returns its events of one kind."""
        events = self.pull()["events"]
        self.acknowledge([event["id"] for event in events])
        return [event for event in events if event["kind"] == kind]

    def catalogue(self):
        return {page["title"]: page for page in self.call("catalogue", after=0, limit=5000)["pages"]}

    def pages(self, *ids):
        return self.call("pages", pages=json.dumps(ids))

    def page(self, page):
        return self.pages(page)["pages"][0]

    def publish(self, *lists):
        return self.call("publish", lists=json.dumps(lists), token=self.token)

    def describe(self, page, description):
        return self.publish(listing(page, description=description, revision=self.page(page)["revision"]))


def listing(page, *targets, linked=(), reason="readers", description="", revision=0):
    entries = [{"page": target, "reason": reason, "linked": target in linked} for target in targets]
    digest = secrets.token_hex(8)
    return {"page": page, "digest": digest, "revision": revision, "description": description, "entries": entries}


def status(**figures):
    counts = dict.fromkeys(["pagesWaiting", "listsWaiting", "views", "imported", "boxShown", "boxClicks"], 0)
    return {"version": "0.1.0", "learnedAt": 1, "days": 30, "discounted": {}} | counts | figures


def view(page=1, **fields):
    return {"id": secrets.token_hex(8), "visit": secrets.token_hex(8), "page": page, "age": 0, "seconds": 5} | fields


def post_beacon(session, views, member=0, headers=None):
    """Posts as the script does. `views` may be a string, to send what the script never would."""
    body = views if isinstance(views, str) else json.dumps(views)
    fields = {"action": "footpathbeacon", "format": "json", "member": member, "views": body}
    return session.http.post(f"{session.url}/api.php", data=fields, headers={"Origin": session.url} | (headers or {}))


def beacon(session, views, member=0, headers=None):
    return post_beacon(session, views, member, headers).json()["footpathbeacon"]


def account_id(session):
    return session.call("query", meta="userinfo")["query"]["userinfo"]["id"]


def for_you(session, page, visit=(), **parameters):
    """The entries of "For you". With `visit=None` the request says nothing of the reader."""
    if visit is not None:
        parameters["visit"] = json.dumps(visit)
    return session.call("footpathforyou", pageid=page, **parameters)["footpathforyou"]["pages"]


def rate(session, page, rating):
    return session.write("footpathrate", pageid=page, rating=rating)["footpathrate"]


def submit(session, title, **fields):
    """Posts a special page's form, as a browser without JavaScript does."""
    fields = {"title": title, "wpEditToken": session.token()} | fields
    return session.http.post(f"{session.url}/index.php", data=fields)


def gzipped_sizes(session):
    """The bytes of the script and of the style that an article with a box loads."""

    def size(**query):
        query |= {"lang": "en", "skin": "vector-2022", "version": "0"}
        answer = session.http.get(f"{session.url}/load.php", params=query)
        assert "footpath" in answer.text
        assert len(answer.text) > 500
        return len(gzip.compress(answer.content))

    return size(modules="ext.footpath.lazy,record"), size(modules="ext.footpath.box", only="styles")
