"""Writes GraphML one element at a time."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape

from footpath.lab.charts import xml_text


class Elements(NamedTuple):
    """Each row has a node's id, or an edge's two, and then its values. None leaves a value out."""

    types: Mapping[str, str]
    """GraphML's type of each value, by name."""
    rows: Iterable[Sequence[object]]


def write_graph(path: Path, nodes: Elements, edges: Elements, *, directed: bool) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.write('<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
        for kind, types in (("node", nodes.types), ("edge", edges.types)):
            for name, type_ in types.items():
                file.write(f'<key id="{name}" for="{kind}" attr.name="{name}" attr.type="{type_}"/>\n')
        file.write(f'<graph edgedefault="{"directed" if directed else "undirected"}">\n')
        for node, *values in nodes.rows:
            file.write(f'<node id="{node}">{_data(nodes.types, values)}</node>\n')
        for source, target, *values in edges.rows:
            file.write(f'<edge source="{source}" target="{target}">{_data(edges.types, values)}</edge>\n')
        file.write("</graph>\n</graphml>\n")


def _data(names: Iterable[str], values: Sequence[object]) -> str:
    return "".join(
        f'<data key="{name}">{escape(xml_text(value)) if isinstance(value, str) else value}</data>'
        for name, value in zip(names, values, strict=True)
        if value is not None
    )
