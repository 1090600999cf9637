"""One signed request to a receiver, by Standard Webhooks 1.0."""

import errno
import os
import socket
from collections.abc import Sequence
from datetime import UTC, datetime
from importlib.metadata import version

import aiohttp
from standardwebhooks import Webhook

from service.webhooks.addresses import may_reach

ANSWER_SECONDS = 15


class Sender:
    def __init__(self, allowed: Sequence[str]) -> None:
        self._allowed = allowed
        self._session = aiohttp.ClientSession(
            # A limit on the shared pool would make one receiver's requests queue behind another's.
            connector=aiohttp.TCPConnector(limit=0, socket_factory=self._guarded_socket),
            timeout=aiohttp.ClientTimeout(total=ANSWER_SECONDS, ceil_threshold=2 * ANSWER_SECONDS),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"user-agent": f"Chronicler/{version('chronicler')}", "content-type": "application/json"},
            auto_decompress=False,
        )

    async def send(self, url: str, secret: str, id_: str, body: bytes) -> int | str:
        """The status of the answer, or why there was none. The answer's body is never read."""
        now = datetime.now(UTC)
        headers = {
            "webhook-id": id_,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": Webhook(secret).sign(id_, now, body.decode()),
        }
        try:
            async with self._session.post(url, data=body, headers=headers, allow_redirects=False) as answer:
                return answer.status
        except (aiohttp.ClientError, OSError, ValueError) as error:
            return _explained(error)

    async def close(self) -> None:
        await self._session.close()

    def _guarded_socket(self, target: aiohttp.AddrInfoType) -> socket.socket:
        """Check the address at the moment of connecting, so that DNS cannot change it after the check."""
        family, kind, protocol, _, address = target
        if not may_reach(str(address[0]), self._allowed):
            raise OSError(errno.EACCES, "not a public address")
        return socket.socket(family, kind, protocol)


def _explained(error: Exception) -> str:
    """A fixed message for each failure, since the exception's own may quote the URL or the response."""
    match error:
        case TimeoutError():
            return f"No answer within {ANSWER_SECONDS} seconds."
        case aiohttp.ClientConnectorDNSError():
            return "The host's name could not be resolved."
        case aiohttp.ClientSSLError():
            return "The TLS handshake failed, or the certificate is not trusted."
        case aiohttp.ClientConnectorError(errno=errno.EACCES):
            return "The host's address is not public, and CHRONICLER_WEBHOOK_ALLOW does not list it."
        case aiohttp.ClientConnectorError(errno=int(number)):
            return f"Could not connect: {os.strerror(number)}."
    return "The connection failed, or the answer was not HTTP."
