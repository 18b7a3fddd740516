"""A wiki with the FAQ on, and its forms as a browser without JavaScript uses them."""

from contextlib import contextmanager

import lxml.html

from demo.mail import MailSink
from tests.extension.authors import Press
from tests.extension.conftest import SETTINGS

FAQ = "$wgFootpathFaq = true;"


class Forum(Press):
    def question(self, member=None, stem="Why"):
        title = f"Question:{self.title(stem)}?"
        return title, (member.session if member else self.admin).edit(title, "Some details.")

    def respond(self, target, function="answers", member=None, text="Some text.", stem="Reply"):
        title = f"Answer:{self.title(stem)}"
        markup = f"{{{{#footpath-{function}:{target}}}}}\n{text}"
        return title, (member.session if member else self.admin).edit(title, markup)

    def contribution(self, page):
        return self.sidecar.page(page)["contribution"]

    def move(self, title, to, **parameters):
        self.act("move", to=to, **{"from": title}, **parameters)
        return to

    def stand(self, page, *attached, weak=(), fresh=(), dispute="", rests_on=0):
        entries = [{"page": one, "weak": one in weak, "fresh": one in fresh} for one in attached]
        self.write("answers", standings=[{"page": page, "dispute": dispute, "restsOn": rests_on, "attached": entries}])

    def send(self, session, form, button=None, **fields):
        """Submits an lxml form with its own values, but for `fields`."""
        values = dict(form.form_values()) | fields | (button or {})
        return session.http.post(self.wiki.url + form.action, data=values)

    def fill(self, session, page, query=None, **fields):
        form = self.html(f"Special:{page}", session, **(query or {})).get_element_by_id(f"footpath-{page.lower()}")
        return self.send(session, form, **fields)

    def press(self, session, title, page, mark):
        [form] = self.html(title, session).xpath(f"//form[input[@name='pageid'][@value={page}]][*[@value='{mark}']]")
        return self.send(session, form, {"mark": mark})


@contextmanager
def open_forum(open_wiki, database="sqlite", settings=""):
    with MailSink() as sink, open_wiki(database, settings=SETTINGS + sink.settings + FAQ + settings) as wiki:
        if settings:
            wiki.maintenance("update", "--quick")
        yield Forum(wiki, sink)


def order(html, within=""):
    return [int(page) for page in html.xpath(f"{within}//article/@data-page")]


def marks(html, page):
    byline = f"//*[@id='footpath-contribution-{page}']/div[@class='footpath-byline']"
    return html.xpath(f"{byline}/*[contains(@class, 'footpath-mark')]/text()")


def complaint(response):
    boxes = lxml.html.fromstring(response.text).xpath("//*[contains(@class, 'cdx-message--error')]")
    return " ".join(box.text_content() for box in boxes)
