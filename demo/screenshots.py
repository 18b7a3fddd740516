"""`python -m demo.screenshots URL`: takes the manual's pictures from a demo that has just started."""

import io
import shutil
from pathlib import Path
from typing import Annotated, NamedTuple
from urllib.parse import urlencode

import typer
from PIL import Image, ImageOps
from playwright.sync_api import Browser, Page, sync_playwright

from demo.api import USER_AGENT, ApiSession
from demo.mediawiki import CHECKOUT
from demo.wiki import ADMIN, PASSWORD

CHROMIUM = "chromium-headless-shell"
FLAGS = [f"--user-agent={USER_AGENT}", "--disable-blink-features=AutomationControlled", "--disable-lcd-text"]
MARGIN, COLOURS = 12, 128
TITLE = "#firstHeading"
NEWCOMER, LIKED = "Dara", ("Quince", "Cherry", "Cider")


class Shot(NamedTuple):
    """The part of a page from the top of the element `first` to the foot of the element `last`."""

    name: str
    member: str
    title: str
    first: str
    last: str
    search: str = ""
    """Words for Explore, whose first result is then marked as relevant."""


SHOTS = (
    Shot("interests", "Cleo", "Special:MyInterests", TITLE, ".footpath-interests li:nth-child(7)"),
    Shot("impact", "Ada", "Special:MyImpact", *[".footpath-impact:has(.footpath-trend-edit)"] * 2),
    Shot("status", ADMIN, "Special:Footpath", TITLE, ".footpath-figures"),
    Shot("filing", ADMIN, "Special:FilePages", TITLE, ".footpath-faq-list > :nth-child(2)"),
    Shot("box", ADMIN, "Quince", TITLE, ".footpath-box"),
    Shot("for-you", NEWCOMER, "Cider", ".footpath-rating", ".footpath-foryou:has(li)"),
    Shot("faq", NEWCOMER, "Special:FAQ", TITLE, ".footpath-faq-list > :nth-child(5)"),
    Shot("question", NEWCOMER, "Question:When should I prune a plum tree?", TITLE, ".footpath-add"),
    Shot("explore", NEWCOMER, "Special:Explore", TITLE, ".footpath-explore-results > :nth-child(3)", "frost"),
    Shot("topics", NEWCOMER, "Special:Topics", TITLE, ".footpath-topics-details"),
)

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def screenshots(
    url: Annotated[str, typer.Argument(help="The address that the demo printed.")],
    digest: Annotated[str | None, typer.Option(help="The address of one of the digests that it listed.")] = None,
    width: Annotated[int, typer.Option(min=320, help="The window's width in pixels.")] = 860,
    folder: Annotated[Path, typer.Option(exists=True, file_okay=False)] = CHECKOUT / "docs/images",
) -> None:
    """Write the manual's pictures."""
    url = url.rstrip("/")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which(CHROMIUM), args=FLAGS)
        tabs = {member: _tab(browser, url, member, width) for member in {shot.member for shot in SHOTS}}
        for shot in SHOTS:
            tab = tabs[shot.member]
            tab.goto(f"{url}/index.php?{urlencode({'title': shot.title})}")
            if shot.search:
                _search(tab, shot.search)
            _save(tab, shot.first, shot.last, folder / f"{shot.name}.png")
        if digest:
            tab.goto(digest)
            _save(tab, "body > div", "body > div", folder / "digest.png")


def _tab(browser: Browser, url: str, member: str, width: int) -> Page:
    session = ApiSession(url)
    session.log_in(member, PASSWORD)
    if member == NEWCOMER:
        for title in LIKED:
            session.write("footpathrate", title=title, rating=5)
    # "For you" loads once the end of the article is on screen.
    context = browser.new_context(viewport={"width": width, "height": 3000})
    context.add_cookies(
        [{"name": cookie.name, "value": cookie.value or "", "url": url} for cookie in session.http.cookies]
    )
    return context.new_page()


def _search(tab: Page, words: str) -> None:
    tab.goto(f"{tab.url}&{urlencode({'q': words})}")
    tab.get_by_role("button", name="Relevant").first.click()
    tab.locator(".footpath-explore-marks li").wait_for()


def _save(tab: Page, first: str, last: str, path: Path) -> None:
    tab.wait_for_load_state("networkidle")
    top, foot = (
        tab.locator(selector).first.evaluate("node => node.getBoundingClientRect()") for selector in (first, last)
    )
    column = tab.locator("#content, body > div:only-child").evaluate("node => node.getBoundingClientRect()")
    with Image.open(io.BytesIO(tab.screenshot())) as window:
        part = window.convert("RGB").crop((column["left"], top["top"], column["right"], foot["bottom"]))
    ImageOps.expand(part, MARGIN, "white").quantize(COLOURS, Image.Quantize.MAXCOVERAGE).save(path, optimize=True)


app(prog_name="python -m demo.screenshots")
