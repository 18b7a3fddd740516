from xml.sax.saxutils import escape

import pytest

from footpath.importer.export import read_export

HEAD = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="de">
<siteinfo><sitename>Obst</sitename><base>https://example.org/w/Start_hier</base><case>first-letter</case><namespaces>
<namespace key="0" /><namespace key="6">Datei</namespace><namespace key="14">Kategorie</namespace>
</namespaces></siteinfo>
"""


@pytest.fixture
def export_file(tmp_path):
    """Writes an export from wikitext by title, followed by any raw XML."""

    def written(pages, raw=""):
        body = "".join(
            f"<page><title>{escape(title)}</title><id>{number}</id>"
            f"<revision><id>{100 + number}</id><text>{escape(text)}</text></revision></page>\n"
            for number, (title, text) in enumerate(pages.items(), 1)
        )
        path = tmp_path / "export.xml"
        path.write_text(f"{HEAD}{body}{raw}</mediawiki>\n", encoding="utf-8")
        return path

    return written


@pytest.fixture
def exported(export_file):
    """Takes the arguments of `export_file` and returns the page records by title."""
    return lambda *content: {page.title: page for page in read_export(export_file(*content), lambda share: None)[1]}
