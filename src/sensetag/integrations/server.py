"""The reading page and the JSON API, over HTTP."""

import ipaddress
import json
import logging
import re
import socket
from bisect import bisect_left
from collections.abc import Iterable
from html import escape
from typing import Annotated, Any
from urllib.parse import parse_qs

import uvicorn
from fastapi import FastAPI, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import HTMLResponse
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from sensetag import __version__
from sensetag.errors import SensetagError
from sensetag.integrations import schemas
from sensetag.output.json_lines import record
from sensetag.output.page import RUNNERS_UP, whole_page
from sensetag.results import Mention
from sensetag.tagger import Tagger
from sensetag.text.candidates import CandidateFinder

_log = logging.getLogger(__name__)
_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")
_FORM = """<h1>sensetag</h1>
<form method="post" action="./">
<label for="text">English text. Tag it, then point at a word, tap it or reach it with Tab.</label>
<textarea id="text" name="text" rows="5" required>
{}</textarea>
<button>Tag</button>
</form>
"""


def make_app(tagger: Tagger, *, largest: int) -> FastAPI:
    """The application. A request of over `largest` bytes is refused."""
    faults: dict[int | str, dict[str, Any]] = {422: {"model": schemas.Fault}}
    faults[413] = {"description": f"The request is over {largest:,} bytes."}
    # FastAPI's own documentation pages fetch scripts from the internet.
    app = FastAPI(
        title="sensetag", version=__version__, docs_url=None, redoc_url=None, responses=faults
    )
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=largest)
    app.add_exception_handler(SensetagError, _refusal)
    app.add_exception_handler(RequestValidationError, _refusal)
    finder = CandidateFinder(tagger.lexicon)

    @app.api_route("/", methods=["GET", "POST"], include_in_schema=False)
    async def page(request: Request) -> Response:
        text = parse_qs((await request.body()).decode(errors="replace")).get("text", [""])[0]
        document = await run_in_threadpool(tagger, text, top=1 + RUNNERS_UP)
        return HTMLResponse(whole_page(document, before=_FORM.format(escape(text))))

    @app.post("/api/tag", response_model=schemas.Tagged)
    def tag(asked: schemas.TagRequest) -> Response:
        """Every mention in a text."""
        found = tagger(asked.text, top=asked.top, min_confidence=asked.min_confidence)
        return _reply(asked.text, found.mentions)

    @app.post("/api/rank", response_model=schemas.Tagged)
    def rank(asked: schemas.RankRequest) -> Response:
        """Every sense of one span, best first."""
        start, end = asked.span
        if asked.units == "utf16":
            wide = [m.start() + n for n, m in enumerate(_TWO_UNITS.finditer(asked.text))]
            start, end = (unit - bisect_left(wide, unit) for unit in asked.span)
        return _reply(asked.text, tagger.rank(asked.text, (start, end)))

    @app.get("/api/senses", response_model=schemas.Senses)
    def senses(word: Annotated[str, Query(max_length=200)]) -> Response:
        """The senses of a word or phrase, inflected or not."""
        lexicon = tagger.lexicon
        found = (sense for entry in finder.lookup(word) for sense in lexicon.sense_range(entry))
        return _json({"senses": [lexicon.meaning(sense)._asdict() for sense in found]})

    return app


def _json(content: object, status: int = 200) -> Response:
    # Escaping all but ASCII lets half of a surrogate pair come back as it was sent.
    return Response(json.dumps(content), status, media_type="application/json")


def _reply(text: str, mentions: Iterable[Mention]) -> Response:
    wide = [match.start() for match in _TWO_UNITS.finditer(text)]

    def with_units(fields: dict[str, Any]) -> dict[str, Any]:
        spans = fields["spans"]
        fields["spans_utf16"] = (
            [[p + bisect_left(wide, p) for p in s] for s in spans] if wide else spans
        )
        for other in fields.get("alternatives", ()):
            with_units(other)
        return fields

    return _json({"text": text, "mentions": [with_units(record(one)) for one in mentions]})


def _refusal(_: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        return _json({"detail": f"{place}: {first['msg']}; see /openapi.json"}, 422)
    return _json({"detail": str(error)}, 422)


def serve(tagger: Tagger, host: str, port: int, *, largest: int) -> None:
    """Answer requests until interrupted. Port 0 takes a free one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        remedy = "choose another --port or --host"
        raise SensetagError(f"{host}:{port}: {error.strerror}; {remedy}") from error
    # Accepted sockets inherit this. Without it, each reply waits 40 ms between head and body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    address, port = listener.getsockname()[:2]
    name = f"[{address}]" if ":" in address else address
    app = make_app(tagger, largest=largest)
    if ipaddress.ip_address(address).is_loopback:
        # A web page must not reach a private server by pointing its own name at loopback.
        app.add_middleware(TrustedHostMiddleware, allowed_hosts=["localhost", name, host])
    _log.info("serving on http://%s:%d/", name, port)
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
