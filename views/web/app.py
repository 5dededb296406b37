"""The web application: its routes, and what it asks of every request and adds to every response."""

import base64
import hashlib
import ipaddress
import logging
import re
import traceback
from collections.abc import Collection
from urllib.parse import parse_qsl

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from whydx.kb import limits
from whydx.views.render.html import style
from whydx.views.web import api, pages
from whydx.views.web.visit import Visit
from whydx.views.web.watching import BrokenRuleFile, WatchedRules
from whydx.views.wording import Words

API = "/api/consult"
LOOPBACK = ("localhost", "127.0.0.1", "::1")

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([^:\[\]]+))(?::[0-9]*)?")
_STYLE_DIGEST = base64.b64encode(hashlib.sha256(style("document.css", "web/pages.css").encode()).digest())
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": f"default-src 'none'; style-src 'sha256-{_STYLE_DIGEST.decode()}'; "
    "img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def create_app(rules: WatchedRules, names: Collection[str] = (), any_address: bool = False) -> Starlette:
    """It answers to loopback's names, to `names` and, with `any_address`, to every numeric address.

    Any other name may belong to a web site that points it at this computer in order to read the pages.
    """
    allowed = {*LOOPBACK, *(name.lower() for name in names)}

    async def endpoint(request: Request) -> Response:
        host = _host(request)
        if host in allowed or (any_address and _is_address(host)):
            response = await _respond(request, rules)
        else:
            refusal = "whydx does not answer to that host name. To allow it, serve with --allow-host NAME.\n"
            response = PlainTextResponse(refusal, 400)
        response.headers.update(_HEADERS)
        return response

    return Starlette(routes=[Route("/{path:path}", endpoint, methods=["GET", "POST"])])


async def _respond(request: Request, rules: WatchedRules) -> Response:
    path, form = request.scope["path"], dict[str, str]()
    try:
        if path != API and path not in pages.PAGES:
            raise HTTPException(404)
        if path == API and request.method != "POST":
            raise HTTPException(405, headers={"Allow": "POST"})
        body = await _body(request) if request.method == "POST" else b""
        # Nothing is awaited from here on, so no other request can touch the consultation.
        if path == API:
            return api.consult(rules.consultation(), body)
        form = _form(body)
        return pages.PAGES[path](Visit(rules.consultation(), form))
    except BrokenRuleFile as error:
        return _broken(rules, path, form, error.messages)
    except HTTPException as error:
        response = _failed(rules, path, error.status_code)
        response.headers.update(error.headers or {})
        return response
    except Exception as error:  # its message may quote an answer, so only its kind and place are logged
        place = "".join(traceback.format_tb(error.__traceback__))
        logging.getLogger("whydx").error("A request failed with %s:\n%s", type(error).__name__, place)
        return _failed(rules, path, 500)


async def _body(request: Request) -> bytes:
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and float(declared) > limits.REQUEST_BYTES:
        raise HTTPException(413)
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limits.REQUEST_BYTES:
                raise HTTPException(413)
    except ClientDisconnect as error:
        raise HTTPException(400) from error
    return bytes(body)


def _form(body: bytes) -> dict[str, str]:
    try:
        return dict(parse_qsl(body.decode(), keep_blank_values=True, strict_parsing=True, errors="strict"))
    except ValueError as error:
        raise HTTPException(400) from error


def _broken(rules: WatchedRules, path: str, form: dict[str, str], messages: list[str]) -> Response:
    """The page holds the whole request, so trying again loses not even the answer just given."""
    kb = rules.last_sound.kb
    words = Words(kb.language)
    if path == API:
        return api.refusal(503, words("broken"), problems=messages)
    return pages.render("broken", 503, words, kb=kb, path=path, form=form, messages=messages)


def _failed(rules: WatchedRules, path: str, status: int) -> Response:
    kb = rules.last_sound.kb
    words = Words(kb.language)
    message = words(f"failed_{status}", limit=limits.REQUEST_BYTES >> 10)
    return (
        api.refusal(status, message)
        if path == API
        else pages.render("failed", status, words, kb=kb, message=message)
    )


def _host(request: Request) -> str:
    found = _HOST.fullmatch(request.headers.get("host", "").lower())
    return (found[1] or found[2]) if found else ""


def _is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True
