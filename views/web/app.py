"""The web application: its routes, and what it asks of every request and adds to every response."""

import base64
import hashlib
import ipaddress
import logging
import re
import secrets
import traceback
from collections.abc import Collection

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from whydx.kb import limits
from whydx.views.render.html import style
from whydx.views.web import api, pages
from whydx.views.web.actions import ACTIONS
from whydx.views.web.forms import read_body, read_form
from whydx.views.web.records import Records
from whydx.views.web.visit import Visit
from whydx.views.web.watching import WatchedRules
from whydx.views.wording import Words

API = "/api/consult"
LOOPBACK = ("localhost", "127.0.0.1", "::1")

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([^:\[\]]+))(?::[0-9]*)?")
_BROWSER = re.compile("[0-9a-f]{64}")
_PATH = re.compile(r"(?:/([0-9a-f]{16}))?/([a-z0-9-]*)")
"""A consultation's key and a page. Without a key, a new consultation starts on that page."""


def _digest(*names: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(style(*names).encode()).digest()).decode()}'"


_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": f"default-src 'none'; style-src {_digest('document.css', 'web/pages.css')}; "
    f"script-src {_digest('web/pages.js')}; connect-src 'self'; img-src data:; form-action 'self'; "
    "base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def create_app(rules: WatchedRules, names: Collection[str] = (), any_address: bool = False) -> Starlette:
    """It answers to loopback's names, to `names` and, with `any_address`, to every numeric address.

    Any other name may belong to a web site that points it at this computer in order to read the pages.
    """
    allowed, records = {*LOOPBACK, *(name.lower() for name in names)}, Records()

    async def endpoint(request: Request) -> Response:
        host = _host(request)
        if host in allowed or (any_address and _is_address(host)):
            response = await _respond(request, rules, records)
        else:
            refusal = "whydx does not answer to that host name. To allow it, serve with --allow-host NAME.\n"
            response = PlainTextResponse(refusal, 400)
        response.headers.update(_HEADERS)
        return response

    return Starlette(routes=[Route("/{path:path}", endpoint, methods=["GET", "POST"])])


async def _respond(request: Request, rules: WatchedRules, records: Records) -> Response:
    try:
        if request.scope["path"] == API:
            return await _api(request, rules)
        return await _page(request, rules, records)
    except HTTPException as error:
        return _failed(request, rules, error)
    except Exception as error:  # its message may quote an answer, so only its kind and place are logged
        place = "".join(traceback.format_tb(error.__traceback__))
        logging.getLogger("whydx").error("A request failed with %s:\n%s", type(error).__name__, place)
        return _failed(request, rules, HTTPException(500))


async def _api(request: Request, rules: WatchedRules) -> Response:
    if request.method != "POST":
        raise HTTPException(405, headers={"Allow": "POST"})
    body = await read_body(request, limits.REQUEST_BYTES)
    rules.refresh()
    if rules.problems:
        return api.refusal(503, Words(rules.consultation.kb.language)("broken"), problems=rules.problems)
    return api.consult(rules.consultation, body)


async def _page(request: Request, rules: WatchedRules, records: Records) -> Response:
    found, posted = _PATH.fullmatch(request.scope["path"]), request.method == "POST"
    key, name = found.groups() if found else (None, "?")
    handler = ACTIONS.get(name) if posted else pages.named(name or "next")
    if handler is None or (posted and key is None):
        raise HTTPException(404)
    form = await read_form(request) if posted else request.query_params
    # Nothing is awaited from here on, so no other request can touch the consultation.
    rules.refresh()
    records.expire()
    cookie = f"whydx-{request.url.port or 80}"  # a browser shares its cookies among all ports of a host
    sent = request.cookies.get(cookie, "")
    browser = sent if _BROWSER.fullmatch(sent) else secrets.token_hex(32)
    record = records.find(key, browser) if key else records.start()
    if posted and name != "remove":  # which must work when there is no room
        records.claim(record, browser)
    visit = Visit(rules, records, record, browser, form)
    if visit.broken and not posted and name != "list":
        again = visit.address(name or "next")
        return pages.render("broken", 503, visit.words, kb=visit.kb, again=again, problems=rules.problems)
    response = handler(visit) if key or not name else visit.go(name)
    if browser != sent:
        response.set_cookie(cookie, browser, httponly=True, samesite="lax")
    return response


def _failed(request: Request, rules: WatchedRules, error: HTTPException) -> Response:
    kb = rules.consultation.kb
    words, status = Words(kb.language), error.status_code
    message = words(f"failed_{status}", limit=error.detail)
    if request.scope["path"] == API:
        response = api.refusal(status, message)
        response.headers.update(error.headers or {})
        return response
    return pages.render("failed", status, words, kb=kb, message=message)


def _host(request: Request) -> str:
    found = _HOST.fullmatch(request.headers.get("host", "").lower())
    return (found[1] or found[2]) if found else ""


def _is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True
