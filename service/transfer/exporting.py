"""Writing a game out, as one viewer may have it."""

from collections.abc import AsyncIterator

import msgspec
from msgspec import UNSET

from events.codec import encode
from events.refusals import Unavailable
from events.words import Visibility
from projections.projection import AnyProjection
from projections.showing.acts import show_step
from projections.showing.redaction import redact
from projections.showing.statuses import exported_mark_of
from projections.showing.steps import Entry, Step
from projections.views import SPECTATOR, Viewer
from service.audit.format import FORMAT, ExportedPerson, ExportHeader, Trimmings, checksum, shows_entropy
from service.engine.history import PAGE
from service.games.reader import HistoryKind, Reader
from service.runtime.pacing import Pace
from service.store.database import Sql
from service.store.people import people_of

# JSON allows these raw, but many tools take them for the end of a line.
LINE_BREAKS = {mark.encode(): b"\\u%04x" % ord(mark) for mark in "\x85\u2028\u2029"}


async def header_for(sql: Sql, reader: Reader) -> ExportHeader:
    row, viewer = reader.game.row, reader.viewer
    people = [
        ExportedPerson(id_, name, external_id if viewer.is_gm or viewer.member == id_ else None)
        for id_, (name, external_id) in sorted((await people_of(sql, row.id)).items())
    ]
    scrubbed = await reader.game.log.has_scrubs(reader.head, secret_too=viewer.is_gm)
    return ExportHeader(
        format=FORMAT,
        version=2 if scrubbed or await _shows_entropy(reader) else 1,
        game=row.id,
        ruleset=row.ruleset,
        name=row.name,
        external_id=row.external_id,
        view=viewer.role,
        member=viewer.member,
        acts=reader.head,
        hash=(await reader.game.log.hash_at(reader.head) or b"").hex(),
        people=tuple(people),
    )


async def _shows_entropy(reader: Reader) -> bool:
    """Only what this reader's file shows counts, or else its version would tell them of a secret roll."""
    log, viewer, number = reader.game.log, reader.viewer, 0
    while found := await log.may_show_entropy(number, reader.head, every_seal=viewer.is_gm, member=viewer.member):
        for number in found:
            (entry,) = await log.entries(number - 1, number)
            act, whole = entry.act, viewer.is_gm
            if _is_own(entry, viewer) and not whole:
                after = await reader.table_at(number, HistoryKind.PLAYED)
                whole = redact(reader.projection, after, act, viewer) is act
            if shows_entropy(msgspec.json.decode(entry.link.whole if whole else entry.link.open)):
                return True
    return False


async def export_lines(header: ExportHeader, reader: Reader) -> AsyncIterator[bytes]:
    pace = Pace()
    yield line_of(header)
    async for step in reader.steps_to_show(reader.projection.blank, reader.head, HistoryKind.PLAYED):
        # A page has just been read. Had an erasure come before that, the file would have no act to vouch for it.
        if step.act.number % PAGE == 1 and await reader.game.log.erased_since(reader.head):
            raise Unavailable("unavailable", "Text was erased while the game was being exported. Export it again.")
        yield act_line(reader.projection, step, reader.viewer)
        await pace.pause()


def act_line(projection: AnyProjection, step: Step, viewer: Viewer) -> bytes:
    """A line shows what was hashed, so it shows all of an act or only its open part: never a player's share of it."""
    act, link = step.act, step.entry.link
    own = _is_own(step.entry, viewer) and redact(projection, step.after, act, viewer) is act
    whole = viewer.is_gm or own
    shown = show_step(projection, step, viewer if viewer.is_gm else SPECTATOR)
    text = show_step(projection, step, viewer).text if own and not viewer.is_gm else shown.text
    status, ruling = exported_mark_of(projection, step, viewer if viewer.is_gm else SPECTATOR) or (UNSET, UNSET)
    extra = Trimmings(
        text=text,
        status=status,
        ruling=ruling,
        checksum=checksum(act.number, status, ruling, text),
        digest=shown.digest,
        hash=shown.hash,
        seal=(link.seal if whole else link.kept_seal or link.seal).hex(),
        open=link.open.decode(),
        salt=link.salt.hex() if whole else UNSET,
        sealed=link.sealed.decode() if whole else UNSET,
        scrubbed=True if link.kept_digest and (whole or not link.kept_seal) else UNSET,
        kept_seal=link.kept_seal.hex() if whole and link.kept_seal else UNSET,
    )
    # From the stored bytes, since a later release may read them into structs with further fields.
    return line_of(msgspec.json.decode(link.whole if whole else link.open) | msgspec.to_builtins(extra))


def _is_own(entry: Entry, viewer: Viewer) -> bool:
    """Not once it has been scrubbed in secret, since only the GM's export has the digest that vouches for that."""
    return entry.act.visibility is Visibility.PRIVATE and entry.act.member == viewer.member and not entry.link.kept_seal


def line_of(value: object) -> bytes:
    line = encode(value)
    if not line.isascii():
        for raw, escaped in LINE_BREAKS.items():
            line = line.replace(raw, escaped)
    return line + b"\n"
