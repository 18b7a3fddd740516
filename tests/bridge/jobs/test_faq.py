"""The whole story of a question, with the real sidecar and several members in Chromium."""

import pytest
from playwright.sync_api import expect

from demo.mail import MailSink, body
from footpath.bridge.store import authors
from tests.extension.protocol import account_id

MEMBERS = ["Ada", "Ben", "Cleo", "Dov", "Zebedee"]
QUESTION = "When should plums be pruned?"
PHONE = {"java_script_enabled": False, "viewport": {"width": 360, "height": 740}}
SETTINGS = "$wgFootpathFaq = $wgFootpathComments = $wgFootpathPseudonyms = true;"


class Member:
    def __init__(self, tab, url):
        self.tab, self.url = tab, url

    def open(self):
        self.tab.goto(self.url)
        return self

    def press(self, name):
        with self.tab.expect_navigation():
            self.tab.get_by_role("button", name=name).click()

    def part(self, words):
        """The innermost contribution that holds the words."""
        return self.tab.locator("article", has_text=words).last

    def follow(self, link):
        with self.tab.expect_navigation():
            link.first.click()

    def respond(self, link, kind, text):
        self.follow(link)
        self.tab.fill("[name=text]", text)
        self.press(f"Publish {kind}")

    def answer(self, text):
        self.respond(self.open().tab.get_by_role("link", name="Write an answer"), "answer", text)

    def rate(self, button):
        with self.tab.expect_response(
            lambda response: response.request.method == "POST" and is_rating(response.request)
        ):
            button.first.click()
        self.tab.wait_for_load_state()

    def rate_part(self, words, points):
        self.rate(self.open().part(words).locator(f".footpath-rating button[value='{points}']"))


def written_by(pair, name):
    member = account_id(pair.wiki.session(name))
    with pair.store.reading() as transaction:
        return authors.written_by(transaction, member)


def is_rating(request):
    return "rating" in (request.post_data or "")


@pytest.mark.parametrize("on_a_phone", [False, True], ids=["desktop", "phone without JavaScript"])
def test_ask_rate_answer_rebut_reply_and_claim(pair, new_reader, on_a_phone):
    wiki = pair.wiki
    wiki.add_accounts(MEMBERS)
    wiki.settle_accounts(MEMBERS, 10**9)
    url = wiki.page_url(f"Question:{QUESTION}")
    ada, ben, cleo, dov, critic = (
        Member(new_reader(wiki.session(name), **PHONE if on_a_phone else {}), url) for name in MEMBERS
    )

    def shown():
        return wiki.session().view(f"Question:{QUESTION}").text

    def first():
        html = shown()
        return min(("In winter", "In summer"), key=html.index)

    with MailSink() as sink:
        wiki.configure(SETTINGS + sink.settings + ("$wgDefaultSkin = 'minerva';" if on_a_phone else ""))
        with pair.running():
            ada.tab.goto(wiki.page_url("Special:AskQuestion"))
            ada.tab.get_by_label("Your question").fill(QUESTION)
            ada.press("Publish question")
            if ada.tab.get_by_role("button", name="Publish question anyway").count():
                ada.press("Publish question anyway")
            dov.rate(dov.open().tab.locator("#footpath-importance button[value='5']"))
            pair.wait_until(lambda: "1 rating" in wiki.session().view("Special:FAQ").text)

            ben.answer("In winter, when they are bare.")
            cleo.answer("In summer, when cuts heal.")
            for member in (ada, dov):
                member.rate_part("In winter", 4)
            ada.rate_part("In summer", 3)
            assert first() == "In winter"

            critic.respond(
                critic.open().part("In winter").locator("a[href*='rebuttal']"), "rebuttal", "That spreads silver leaf."
            )
            pseudonym = critic.part("silver leaf").locator(".footpath-author").inner_text()
            assert "Zebedee" not in shown()

            ben.follow(ben.open().part("silver leaf").locator("a[href*='Special:Comment']"))
            ben.tab.fill("[name=wpsubject]", "A source")
            ben.tab.fill("[name=wptext]", "Who says so?")
            ben.press("Post comment")
            critic.tab.goto(ben.tab.url)
            critic.follow(critic.tab.locator(".footpath-topic-reply"))
            critic.tab.fill("[name=wptext]", "Every grower that I know.")
            critic.press("Post reply")
            expect(critic.tab.locator("#mw-content-text")).to_contain_text(f"Every grower that I know. {pseudonym}")

            for member in (ada, cleo, dov):
                member.rate_part("silver leaf", 5)
            dov.rate_part("In summer", 5)
            pair.wait_until(lambda: first() == "In summer" and "footpath-mark-disputed" in shown())
            pair.wait_until(lambda: all(sink.to(f"{name}@example.org") for name in ("ada", "ben", "zebedee")))
            assert "rebutted" in sink.to("ben@example.org")[0]["Subject"]
            assert not [mail for mail in sink.taken if "Zebedee" in body(mail) and "zebedee" not in mail["To"]]

            critic.tab.goto(wiki.page_url("Special:MyPseudonyms"))
            critic.follow(critic.tab.locator(".footpath-pseudonym-claim"))
            critic.tab.check("[name=wpsure]")
            critic.press("Claim")
            expect(dov.open().part("silver leaf").locator(".footpath-author")).to_have_text("Zebedee")
            pair.wait_until(lambda: written_by(pair, "Zebedee"))
    if on_a_phone:
        assert dov.part("In summer").bounding_box()["width"] <= 360
