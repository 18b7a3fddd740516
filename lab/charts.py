"""Charts in one calm style, as SVG to place in a page.

with new_figure(height=2.5) as figure:
    figure.subplots().plot(weeks, clicks)
    chart = as_chart(figure, "Clicks rise week by week")
"""

import io
import re
import textwrap
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import matplotlib
from lxml import etree
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.text import Text

# Okabe and Ito's colours, which stay apart under every common colour blindness.
BLUE, ORANGE, GREEN, VERMILION, PURPLE, SKY = "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9"
COLOURS = (BLUE, ORANGE, GREEN, VERMILION, PURPLE, SKY)
INK, GREY, FAINT = "#202122", "#72777d", "#eaecf0"
# Inches. Narrow enough that the lettering can still be read when a phone scales the chart down.
WIDTH = 5.0

_STYLE: dict[Any, Any] = {
    "axes.axisbelow": True,
    "axes.edgecolor": GREY,
    "axes.formatter.useoffset": False,
    "axes.grid": True,
    "axes.labelcolor": INK,
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": "medium",
    "font.size": 10.5,
    "grid.color": FAINT,
    "legend.frameon": False,
    "svg.fonttype": "none",  # The browser sets the text, so that every script renders.
    "svg.hashsalt": "footpath",
    "text.color": INK,
    "text.parse_math": False,
    "xtick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.color": GREY,
    "ytick.labelcolor": INK,
}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_REFERENCE = re.compile(r"^(url\()?#")
_HREF = "{http://www.w3.org/1999/xlink}href"


@dataclass(frozen=True)
class Chart:
    """A finished drawing, with the sentence that stands in for it with a screen reader."""

    drawing: bytes
    description: str

    def svg(self, name: str) -> str:
        """Markup that scales with its container. Every id starts with `name`, which must be unique in the page."""
        root = etree.fromstring(self.drawing, etree.XMLParser(remove_comments=True, remove_blank_text=True))
        # Matplotlib's style sheet would apply to the whole page.
        etree.strip_elements(root, "{*}style", "{*}metadata")
        for element in root.iter():
            if identity := element.get("id"):
                element.set("id", f"{name}-{identity}")
            for attribute in (_HREF, "clip-path"):
                if reference := element.get(attribute):
                    element.set(attribute, _REFERENCE.sub(rf"\1#{name}-", reference))
        del root.attrib["width"], root.attrib["height"]
        root.attrib.update({"role": "img", "aria-label": xml_text(self.description), "stroke-linejoin": "round"})
        return etree.tostring(root, encoding="unicode")


@contextmanager
def new_figure(height: float = 3.0, width: float = WIDTH) -> Iterator[Figure]:
    """An empty figure. Draw inside the `with` block, since Matplotlib reads the style as each part is made."""
    with _styled():
        yield Figure(figsize=(width, height), layout="constrained")


def as_chart(figure: Figure, description: str) -> Chart:
    drawing = io.BytesIO()
    with _styled():
        for text in figure.findobj(Text):
            text.set_text(xml_text(text.get_text()))
        figure.savefig(drawing, format="svg", metadata={"Date": None})
    return Chart(drawing.getvalue(), description)


def label(text: str, width: int = 22, lines: int = 2) -> str:
    """A name of any length, wrapped and cut to fit beside an axis."""
    return textwrap.fill(xml_text(text), width, max_lines=lines, placeholder="…")


def xml_text(text: str) -> str:
    """The text without the control characters that XML cannot hold."""
    return _NOT_XML.sub("\ufffd", text)


@contextmanager
def _styled() -> Iterator[None]:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        # Matplotlib's own font only measures the text.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield
