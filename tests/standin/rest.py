"""The front door of the REST API: reading, recording, checking and spoiling requests."""

import json
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from aiohttp import BodyPartReader, web

from tests.payloads import check_request
from tests.standin.faults import Faults
from tests.standin.messages import Upload
from tests.standin.wire import ApiError

API = "/api/v10"
TOKEN_ROUTES = ("/interactions/", "/webhooks/")

# Without these, discord.py sends one request at a time on each route.
ROOMY_LIMITS = {
    "X-RateLimit-Limit": "1000",
    "X-RateLimit-Remaining": "999",
    "X-RateLimit-Reset-After": "0.001",
}


@dataclass
class Request:
    method: str
    path: str
    query: dict[str, str]
    body: Any
    uploads: list[Upload]
    at: float  # by perf_counter
    status: int = 0  # until it is answered
    code: int = 0


class Rest:
    def __init__(
        self,
        answer: Callable[[Request], object],
        count: Callable[[Request], None],
        accepts: Callable[[str], bool],
        *,
        record: bool,
        check: bool,
    ) -> None:
        self.requests: list[Request] = []
        self.problems: list[str] = []
        self.faults = Faults()
        self._answer = answer
        self._count = count
        self._accepts = accepts
        self._record = record
        self._check = check

    async def serve(self, raw: web.Request) -> web.Response:
        try:
            request = await _read(raw)
        except ConnectionError:  # the bot was killed in mid-request
            return web.Response(status=400)
        if self._record:
            self.requests.append(request)
        fault = self.faults.take(request.method, request.path)
        try:
            self._authorize(request, raw.headers.get("Authorization", ""))
            if fault:
                await fault.wait()
                request.at = time.perf_counter()
            if fault and fault.error:
                if fault.applied:
                    self._handle(request)
                raise fault.error
            result = self._handle(request)
            response = _response(204 if result is None else 200, result, ROOMY_LIMITS)
        except ApiError as error:
            request.code = error.code
            response = _error_response(error, fault.retry_after if fault else 0)
        self._count(request)
        request.status = response.status
        return response

    def _authorize(self, request: Request, header: str) -> None:
        if not (request.path.startswith(TOKEN_ROUTES) or self._accepts(header[len("Bot ") :])):
            raise ApiError(status=401, text="401: Unauthorized")

    def _handle(self, request: Request) -> object:
        try:
            if self._check:
                files = [(upload.filename, len(upload.data)) for upload in request.uploads]
                check_request(request.method, request.path, request.body, files)
            return self._answer(request)
        except ApiError as error:
            if error.code == 50035:
                self.problems.append(f"{request.method} {request.path}: {error}")
            raise
        except Exception as error:
            # A bot may well swallow the error response, so the stand-in reports it on closing.
            self.problems.append(traceback.format_exc())
            raise ApiError(50035, text=str(error)) from error


async def _read(raw: web.Request) -> Request:
    text = b""
    uploads = []
    if raw.content_type == "multipart/form-data":
        async for part in await raw.multipart():
            assert isinstance(part, BodyPartReader)
            data = bytes(await part.read())
            if part.name == "payload_json":
                text = data
            else:
                uploads.append(Upload(part.filename or "", data))
    else:
        text = await raw.read()
    at = time.perf_counter()
    body = json.loads(text) if text else None
    return Request(raw.method, raw.path.removeprefix(API), dict(raw.query), body, uploads, at)


def _response(status: int, body: object, headers: dict[str, str]) -> web.Response:
    if body is None:
        return web.Response(status=status, headers=headers)
    # As bytes, since discord.py doesn't take a content type with a charset for JSON.
    data = json.dumps(body).encode()
    return web.Response(status=status, body=data, content_type="application/json", headers=headers)


def _error_response(error: ApiError, retry_after: float) -> web.Response:
    body = {"code": error.code, "message": str(error)}
    if error.status != 429:
        return _response(error.status, body, {})
    # Without Via, discord.py takes a 429 for a ban and doesn't retry.
    headers = {"Via": "1.1 google", "Retry-After": str(retry_after)}
    return _response(429, body | {"retry_after": retry_after, "global": False}, headers)
