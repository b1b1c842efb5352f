"""Tagged text as one self-contained web page."""

import base64
import hashlib
import heapq
import json
from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path

from sensetag.output.tagged import Tagged
from sensetag.results import Document, Mention

RUNNERS_UP = 2

_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
FOOT = (
    f'</main>\n<div id="card" role="tooltip" hidden></div>\n<script>{_SCRIPT}</script>\n</html>\n'
)


def head() -> str:
    """The page up to its first article. Its policy lets it run our script and fetch nothing."""
    style = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    checksum = base64.b64encode(hashlib.sha256(_SCRIPT.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{checksum}'"
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>sensetag</title>
<style>{style}</style>
<main>
"""


def article(document: Tagged) -> Iterator[str]:
    """A document's text with its mentions marked, and then the senses that they refer to."""
    text, end = document.text, 0
    senses: dict[tuple[str, str, str], int] = {}
    yield "<article>" if document.id is None else f"<article><h2>{escape(str(document.id))}</h2>"
    yield "<p>"
    for start, stop, mention in _in_order(document.mentions):
        listed = " ".join(
            f"{senses.setdefault(_card(one), len(senses))}:{one.confidence * 100:.0f}"
            for one in (mention, *mention.alternatives)
        )
        word = f'<span tabindex="0" data-senses="{listed}">{escape(text[start:stop])}</span>'
        yield escape(text[end:start]) + word
        end = stop
    table = json.dumps(list(senses)).replace("<", "\\u003c")
    yield f'{escape(text[end:])}</p><script type="application/json">{table}</script></article>\n'


def _in_order(mentions: Iterable[Mention]) -> Iterator[tuple[int, int, Mention]]:
    """Every span. A separated verb's second comes after the mentions in its gap."""
    waiting: list[tuple[int, int, Mention]] = []
    for mention in mentions:
        while waiting and waiting[0][0] < mention.spans[0][0]:
            yield heapq.heappop(waiting)
        for start, end in mention.spans:
            heapq.heappush(waiting, (start, end, mention))
    yield from sorted(waiting)


def _card(mention: Mention) -> tuple[str, str, str]:
    extra = (f"{name}: {value}" for name, value in (mention.extra or {}).items() if value)
    details = ", ".join(filter(None, [mention.sense, mention.supersense, *extra]))
    return f"{mention.lemma.replace('_', ' ')} ({mention.pos})", mention.definition, details


def whole_page(document: Document, *, before: str = "") -> str:
    """One document's page, under the markup `before`."""
    return "".join([head(), before, *article(Tagged(None, document.text, document.mentions)), FOOT])


def notebook_frame(document: Document) -> str:
    """The page in a frame, which keeps its style and script apart from the notebook's."""
    style = "width: 100%; height: 22rem; border: 0; resize: vertical"
    source = escape(whole_page(document))
    settings = f'title="senses" sandbox="allow-scripts" style="{style}"'
    return f'<iframe {settings} srcdoc="{source}"></iframe>'
