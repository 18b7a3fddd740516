"""One self-contained HTML page, for a screen of any width or for paper. All text is escaped; there is no markup."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from jinja2 import Environment, StrictUndefined

from footpath.lab.charts import Chart


@dataclass(frozen=True)
class Paragraph:
    text: str
    lead: str = ""
    """Set in bold before the text."""


@dataclass(frozen=True)
class Note:
    """Set apart in a box: a warning, or that there is too little data and what would help."""

    text: str
    lead: str = ""


@dataclass(frozen=True)
class Heading:
    """Starts a part of a section."""

    text: str


@dataclass(frozen=True)
class Bullets:
    items: Sequence[Paragraph]


@dataclass(frozen=True)
class Table:
    caption: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: int = 1
    """How many columns, from the first, hold words. The rest are aligned as numbers."""


@dataclass(frozen=True)
class Picture:
    chart: Chart
    caption: str


Block = Paragraph | Note | Heading | Bullets | Table | Picture


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


def render(title: str, subtitle: str, sections: Sequence[Section]) -> str:
    names = (f"chart{number}" for number in count(1))
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters["kind"] = lambda block: type(block).__name__
    environment.filters["svg"] = lambda chart: chart.svg(next(names))
    return environment.from_string(_PAGE).render(title=title, subtitle=subtitle, sections=sections)


_PAGE = """\
{% macro words(block) %}{% if block.lead %}<strong>{{ block.lead }}</strong> {% endif %}{{ block.text }}{% endmacro %}
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>{{ title }}</title>
<style>
body { margin: 0 auto; padding: 1rem 1rem 3rem; max-width: 46rem; background: #fff; color: #202122;
  font: 1rem/1.55 system-ui, sans-serif; overflow-wrap: break-word; }
h1, h2 { font-family: Georgia, serif; font-weight: normal; line-height: 1.25; }
h1 { margin-bottom: .25rem; }
h2 { margin-top: 2.5rem; padding-bottom: .25rem; border-bottom: 1px solid #a2a9b1; }
h3 { margin: 1.75rem 0 .5rem; font-size: 1.05rem; }
h2, h3 { break-after: avoid; }
a { color: #36c; }
header p, figcaption, caption { margin: 0; color: #54595d; font-size: .9rem; }
nav { display: flex; flex-wrap: wrap; gap: .25rem 1.25rem; margin-top: 1rem; font-size: .9rem; }
ul { padding-left: 1.25rem; }
li { margin: .5rem 0; }
.note { padding: .75rem 1rem; border-left: 4px solid #a2a9b1; background: #f8f9fa; }
figure { margin: 1.5rem 0; break-inside: avoid; }
svg { display: block; width: 100%; max-width: 32rem; height: auto; margin-bottom: .5rem; overflow: visible; }
svg text { font-family: "DejaVu Sans", Verdana, sans-serif !important; }
.table { margin: 1.5rem 0; overflow-x: auto; }
table { min-width: min(100%, 32rem); border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums; }
caption { padding-bottom: .25rem; text-align: left; }
th, td { padding: .35rem .5rem; border-bottom: 1px solid #eaecf0; text-align: right; vertical-align: top; }
thead th { border-color: #a2a9b1; vertical-align: bottom; }
tbody th { font-weight: normal; overflow-wrap: anywhere; min-width: 6em; }
tr { break-inside: avoid; }
tr > :first-child { padding-left: 0; }
.words { text-align: left; }
@media (max-width: 30rem) { table { font-size: .8rem; } th, td { padding: .35rem .3rem; } }
@media print { nav { display: none; } body { max-width: none; font-size: 10.5pt; } .table { overflow: visible; } }
</style>
</head>
<body>
<header><h1>{{ title }}</h1><p>{{ subtitle }}</p></header>
{% if sections | length > 3 %}
<nav aria-label="Contents">
{% for section in sections %}<a href="#section{{ loop.index }}">{{ section.title }}</a>{% endfor %}
</nav>
{% endif %}
<main>
{% for section in sections %}
<section id="section{{ loop.index }}">
<h2>{{ section.title }}</h2>
{% for block in section.blocks %}
  {% if block | kind == "Paragraph" %}
<p>{{ words(block) }}</p>
  {% elif block | kind == "Note" %}
<p class="note">{{ words(block) }}</p>
  {% elif block | kind == "Heading" %}
<h3>{{ block.text }}</h3>
  {% elif block | kind == "Bullets" %}
<ul>{% for item in block.items %}<li>{{ words(item) }}</li>{% endfor %}</ul>
  {% elif block | kind == "Picture" %}
<figure>{{ block.chart | svg | safe }}<figcaption>{{ block.caption }}</figcaption></figure>
  {% elif block | kind == "Table" %}
<div class="table" role="region" aria-label="{{ block.caption }}" tabindex="0"><table>
<caption>{{ block.caption }}</caption>
<thead><tr>
    {% for column in block.columns %}
<th scope="col"{% if loop.index <= block.text_columns %} class="words"{% endif %}>{{ column }}</th>
    {% endfor %}
</tr></thead>
<tbody>
    {% for row in block.rows %}
<tr><th scope="row" class="words"><bdi>{{ row[0] }}</bdi></th>
      {% for cell in row[1:] %}
<td{% if loop.index < block.text_columns %} class="words"{% endif %}><bdi>{{ cell }}</bdi></td>
      {% endfor %}
</tr>
    {% endfor %}
</tbody>
</table></div>
  {% endif %}
{% endfor %}
</section>
{% endfor %}
</main>
</body>
</html>
"""
