"""The demo's wiki for fruit growers. In the text files beside this one, a line `@@ Title` starts a page."""

import re
from pathlib import Path

_PAGE_START = re.compile(r"^@@ (.+)\n", re.M)


def pages() -> dict[str, str]:
    """Wikitext by title. Templates come first, so that no page is saved before what it transcludes."""
    found: dict[str, str] = {}
    for path in sorted(Path(__file__).parent.glob("*.wiki")):
        _, *pieces = _PAGE_START.split(path.read_text(encoding="utf-8"))
        found |= {title: text.strip() for title, text in zip(pieces[::2], pieces[1::2], strict=True)}
    return dict(sorted(found.items(), key=lambda page: not page[0].startswith("Template:")))
