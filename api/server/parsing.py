"""Two things that uvicorn's parsing lacks: a limit on headers, and the body of a request that offers an upgrade."""

from http import HTTPStatus

import httptools
from litestar.exceptions import HTTPException
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from api.http.cors import ALLOWED
from api.http.problems import MOST_HEADER_BYTES, problem_for

TOO_LARGE = HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
# A socket that is closed with data unread is reset, and its client may then never see the answer.
LINGER_SECONDS = 2


class CarefulParsing(HttpToolsProtocol):
    # What has come since the parser last finished a head or passed on some of a body. It may be holding all of that.
    _held = 0
    _refused = False

    def data_received(self, data: bytes) -> None:
        if self._refused:
            return
        self._unset_keepalive_if_required()
        self._held += len(data)
        try:
            while data:
                data = self._parse(data)
        except httptools.HttpParserError:
            if self._held <= MOST_HEADER_BYTES:
                self.logger.warning("Invalid HTTP request received.")
                self.send_400_response("Invalid HTTP request received.")
                return
        if self._held > MOST_HEADER_BYTES:
            self._refuse_headers()

    def on_headers_complete(self) -> None:
        self._held = len(self.url) + sum([len(name) + len(value) + len(b": \r\n") for name, value in self.headers])
        if self._held > MOST_HEADER_BYTES:
            raise ValueError  # The only way to stop the parser.
        self._held = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._held = 0
        super().on_body(body)

    def _should_upgrade(self) -> bool:
        """Makes uvicorn leave alone a request that offers one, such as Java's or curl's `Upgrade: h2c`."""
        return self.parser.get_method() != b"CONNECT"

    def _parse(self, data: bytes) -> bytes:
        """The parser takes what follows an offer for the new protocol. Gives that back, behind a head with no offer."""
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            if self._should_upgrade():
                start = b"%b %b HTTP/%b" % (self.parser.get_method(), self.url, self.parser.get_http_version().encode())
                headers = [b"%b: %b" % header for header in self.headers if header[0] != b"upgrade"]
                self.parser = httptools.HttpRequestParser(self)
                self.parser.set_dangerous_leniencies(lenient_data_after_close=True)
                return b"\r\n".join([start, *headers, b"", data[upgrade.args[0] :]])
        return b""

    def _refuse_headers(self) -> None:
        self._refused = True
        if self.cycle is not None and not self.cycle.response_complete:
            self.transport.close()  # An answer now would land in the middle of another.
            return
        problem = problem_for(HTTPException(status_code=TOO_LARGE))
        about = [(b"content-type", problem.media_type.encode()), (b"content-length", b"%d" % len(problem.body))]
        headers = b"".join(b"%b: %b\r\n" % header for header in (*about, *ALLOWED, (b"connection", b"close")))
        self.transport.write(b"%b%b\r\n%b" % (STATUS_LINE[TOO_LARGE], headers, problem.body))
        self.loop.call_later(LINGER_SECONDS, self.transport.close)
