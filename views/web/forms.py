"""Reading what a request sends, in memory: Starlette's own reader puts a large upload in a file on disk."""

from email import message_from_bytes, policy
from urllib.parse import parse_qsl

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from whydx.kb import limits
from whydx.kb.errors import InputError
from whydx.kb.files import encoding_of


async def read_body(request: Request, limit: int) -> bytes:
    too_large = HTTPException(413, str(limit >> 10))
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and float(declared) > limit:
        raise too_large
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise too_large
    except ClientDisconnect as error:
        raise HTTPException(400) from error
    return bytes(body)


async def read_form(request: Request) -> dict[str, str]:
    """A form's fields or, if it sends a file, that file's `filename` and its text as `saved`."""
    kind = request.headers.get("content-type", "")
    try:
        if kind.startswith("multipart/form-data"):
            return _file(kind, await read_body(request, limits.SAVED_CONSULTATION_BYTES))
        body = await read_body(request, limits.REQUEST_BYTES)
        return dict(parse_qsl(body.decode(), keep_blank_values=True, strict_parsing=True, errors="strict"))
    except ValueError as error:
        raise HTTPException(400) from error


def _file(kind: str, body: bytes) -> dict[str, str]:
    message = message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + body, policy=policy.HTTP)
    for part in message.iter_parts():
        name, data = part.get_filename(), part.get_payload(decode=True)
        if name and isinstance(data, bytes):
            try:
                return {
                    "filename": name,
                    "saved": data.decode(encoding_of(data, name)).removeprefix("\ufeff"),
                }
            except InputError:  # no text, so the page will say that it is no saved consultation
                return {"filename": name}
    raise HTTPException(400)
