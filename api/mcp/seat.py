"""One member's requests to their game."""

import asyncio
from typing import Any
from uuid import uuid4

import aiohttp

Json = dict[str, Any]

ATTEMPTS = 4
FIRST_WAIT = 0.25
LONGEST_WAIT = 5.0
TIMEOUT = aiohttp.ClientTimeout(total=30)


class Refused(Exception):
    """The service said no, or said nothing. The message is for the agent to read."""


class Seat:
    def __init__(self, http: aiohttp.ClientSession, url: str, token: str) -> None:
        self._http = http
        self._url = url.rstrip("/")
        self._token = token
        self.me: Json = {}
        # `GET /v1/rulesets/{id}`, which has each command's schema.
        self.rules: Json = {}

    async def sit(self) -> None:
        self.me = await self._request("GET", "/me")
        if not self.me.get("game"):
            raise Refused("That is an API key, which has no seat. Use a member's token.")
        self.rules = await self._request("GET", f"/rulesets/{self.me['ruleset']}")

    async def get(self, path: str, **query: str | int | None) -> Json:
        given = {name: value for name, value in query.items() if value is not None}
        return await self._request("GET", f"/games/{self.me['game']}{path}", params=given)

    async def preview(self, command: Json) -> Json:
        return await self._request("POST", f"/games/{self.me['game']}/preview", json=command)

    async def play(self, command: Json, at: int | None) -> Json:
        # The key makes it safe to send again when an answer is lost.
        headers = {"Idempotency-Key": uuid4().hex} | ({} if at is None else {"If-Match": f'"{at}"'})
        return await self._request("POST", f"/games/{self.me['game']}/acts", headers, json=command)

    async def _request(self, method: str, path: str, headers: dict[str, str] | None = None, **options: Any) -> Json:
        headers = {"Authorization": f"Bearer {self._token}"} | (headers or {})
        wait = 0.0
        for attempt in range(ATTEMPTS):
            await asyncio.sleep(wait)
            wait = FIRST_WAIT * 2**attempt
            try:
                async with self._http.request(
                    method, f"{self._url}/v1{path}", headers=headers, timeout=TIMEOUT, **options
                ) as answer:
                    read = await _body_of(answer)
            except (aiohttp.ClientError, TimeoutError):
                trouble = f"{self._url} did not answer."
                if "Idempotency-Key" in headers:
                    trouble += " Read the log before you play that again: it may have been played."
                continue
            if answer.ok and read is not None:
                return read
            trouble = (read or {}).get("detail") or f"{self._url} answered {answer.status}, but not as Chronicler does."
            if answer.status not in (429, 502, 503, 504):
                break
            if (asked := answer.headers.get("Retry-After", "")).isdecimal():
                wait = min(float(asked), LONGEST_WAIT)
        raise Refused(trouble)


async def _body_of(answer: aiohttp.ClientResponse) -> Json | None:
    """A proxy's error page is not JSON."""
    try:
        read = await answer.json(content_type=None)
    except ValueError:
        return None
    return read if isinstance(read, dict) else None
