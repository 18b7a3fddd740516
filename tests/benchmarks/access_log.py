"""A made-up access log of a `large_wiki`: its readers' views, among assets, edits and crawlers."""

import time

import numpy as np

from tests.benchmarks.large_wiki import zipf

BROWSERS = 3000
BROWSER = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.{}.0 Safari/537.36"
CRAWLER = "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)"


def write_log(path, views, seed=0):
    """Four lines for each view. The addresses are in 2001:db8::/32, which is kept for examples."""
    random = np.random.default_rng(seed)
    browsers, others = zipf(random, BROWSERS, 1 << 16).tolist(), random.choice(views.page, len(views)).tolist()
    with path.open("w") as file:
        rows = zip(views.reader.tolist(), views.page.tolist(), views.time.tolist(), others, strict=True)
        for reader, page, when, other in rows:
            own = (
                f"2001:db8:{reader & 0xFFFF:x}:{reader >> 16 & 0xFFFF:x}::1",
                BROWSER.format(browsers[reader & 0xFFFF]),
            )
            stamp, article = time.strftime("%d/%b/%Y:%H:%M:%S +0000", time.gmtime(when)), f"/wiki/Page_{page - 1}"
            for (address, agent), url in (
                (own, article),
                (own, "/w/load.php?lang=en&modules=startup&only=scripts&skin=vector"),
                (own, f"/w/images/thumb/{page}.jpg" if other % 8 else f"/w/index.php?title=Page_{page}&action=edit"),
                (("2001:db8::1", CRAWLER), f"/wiki/Page_{other - 1}"),
            ):
                request = f'"GET {url} HTTP/1.1" 200 5120 "https://wiki.example.org{article}"'
                file.write(f'{address} - - [{stamp}] {request} "{agent}"\n')
