"""Shows results in a terminal or, as HTML, in a notebook. Users' text is escaped for both."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable

from snakepit._board import State


def one_line(text: str) -> str:
    """The text with an escape for each control character, so that it cannot drive a terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda control: repr(control[0])[1:-1], text)


def columns(rows: list[dict[str, object]]) -> str:
    """A table for the terminal, whose headings are the keys. Numbers stand to the right."""

    def text_of(cell: object) -> str:
        return "-" if cell is None else f"{cell:,.2f}" if isinstance(cell, float) else str(cell)

    shown = []
    for key in rows[0] if rows else ():
        texts = [key.replace("_", " "), *(one_line(text_of(row[key])) for row in rows)]
        justify = str.ljust if isinstance(rows[0][key], str) else str.rjust
        width = max(map(len, texts))
        shown.append([justify(text, width) for text in texts])
    return "\n".join("  ".join(line).rstrip() for line in zip(*shown, strict=True))


def paragraph(text: str) -> str:
    return f"<p>{html.escape(text)}</p>"


def table(heading: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    def row(tag: str, cells: Iterable[object]) -> str:
        texts = ("-" if cell is None else html.escape(str(cell)) for cell in cells)
        return f"<tr>{''.join(f'<{tag}>{text}</{tag}>' for text in texts)}</tr>"

    body = "".join(row("td", cells) for cells in rows)
    return f"<table><thead>{row('th', heading)}</thead><tbody>{body}</tbody></table>"


def boards(captioned: Iterable[tuple[str, State]]) -> str:
    """Side by side, each with its caption."""
    figures = (
        f'<figure style="margin:0">{state._repr_html_()}'
        f"<figcaption>{html.escape(caption)}</figcaption></figure>"
        for caption, state in captioned
    )
    return f'<div style="display:flex;flex-wrap:wrap;gap:1em">{"".join(figures)}</div>'
