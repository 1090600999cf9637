"""Forks, exports and imports."""

from api.http.call import Call
from api.http.negotiation import GZIP, takes_gzip
from api.http.operations import CONDITIONAL, Viewing, operation
from api.http.responses import NDJSON, StreamedResponse, gzipped, in_chunks
from events.reading import shape
from events.refusals import Unsupported
from service.audit.format import ExportedAct, ExportHeader
from service.games.games import Issued, current_row
from service.transfer import exporting, forking, uploads
from service.transfer.forking import NewFork


@operation("POST", "/v1/games/{game}/forks", status=201, body=NewFork, headers=CONDITIONAL)
async def fork_game(call: Call, game: str) -> Issued:
    """Fork a game.

    For the GM. The new game has the acts up to `at` as they were played, and dice of its own from there. Its members
    keep their seats but not their tokens; the token in the answer is a GM's.
    """
    visitor, body = await call.visitor(game), await call.json()
    return await forking.fork_game(call.node, visitor, shape(body, NewFork), call.conditions(body))


@operation("GET", "/v1/games/{game}/export", produces={NDJSON: ExportHeader | ExportedAct})
async def export_game(call: Call, game: str, query: Viewing) -> StreamedResponse:
    """Export a game.

    A header line, then one act a line with the bytes that were hashed. `chronicler verify` checks anyone's export;
    only a GM's holds the secrets, and only that can be imported. It is compressed if `Accept-Encoding` allows gzip.
    """
    reader = await call.reader(game, query.seeing_as)
    await current_row(call.node, reader.game)
    header = await exporting.header_for(call.node.database, reader)
    saved_as = f'attachment; filename="{header.game}-{header.view}.ndjson"'
    headers = {"content-disposition": saved_as, "vary": "Accept-Encoding"}
    chunks = in_chunks(exporting.export_lines(header, reader))
    if takes_gzip(call.header(b"accept-encoding") or ""):
        return StreamedResponse(gzipped(chunks), NDJSON, headers | {"content-encoding": "gzip"})
    return StreamedResponse(chunks, NDJSON, headers)


@operation(
    "POST",
    "/v1/imports",
    status=201,
    body=ExportHeader | ExportedAct,
    consumes=NDJSON,
    key_only=True,
    headers=("Idempotency-Key", "Content-Encoding"),
)
async def import_game(call: Call) -> Issued:
    """Import a GM's export as a new game.

    Takes an API key. The file may be compressed with gzip. One that is cut or altered is refused whole, with the
    `line` and `act` at fault. The token in the answer is a GM's. A retry with the same `Idempotency-Key` gives the
    same game and a further token.
    """
    key, retry_key = await call.key(), call.conditions(None).idempotency_key
    if (call.header(b"content-encoding") or "identity").lower() not in (*GZIP, "identity"):
        raise Unsupported("unsupported_encoding", "Send an export as it is, or with `Content-Encoding: gzip`.")
    return await uploads.import_upload(call.node, key.application, call.chunks(), retry_key)
