"""Checking an export from its first line to its last, in bounded memory."""

import io
from collections.abc import Iterator
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import NamedTuple

import msgspec
from msgspec import UNSET

from events.chain import ORIGIN, Link, digest_of, hash_of, seal_of
from events.codec import encode
from events.words import Document, Role
from service.audit.agreement import require_agreement, require_discreet, require_shown_as_hashed
from service.audit.dice import DiceLedger, DiceTally, require_faces_drawn
from service.audit.format import (
    FORMAT,
    VERSIONS,
    BadExport,
    ExportHeader,
    Flaw,
    Trimmings,
    checksum,
    saved_refusal,
    shows_entropy,
)
from service.audit.lines import Lines, object_in
from service.audit.records import PlainAct, read_as, revisions_of
from service.audit.rulings import RulingTally
from service.audit.scrubs import Scrubs
from service.audit.statuses import Statuses

SPOOL_IN_MEMORY = 4 * 1024 * 1024


class _AmongOthers(Trimmings, frozen=True, kw_only=True, forbid_unknown_fields=False):
    pass


_read_trimmings = msgspec.json.Decoder(_AmongOthers).decode


class Checked(NamedTuple):
    """A line that holds so far: its dice and status may yet fail. Without a salt, `link` has only the open part."""

    line: int
    number: int
    link: Link


class Verification:
    """Iterate to check the file: the header comes first, then each act. A None between them is a place to pause.

    The file holds only if iteration ends without `BadExport`. The counts are then complete.
    """

    header: ExportHeader

    def __init__(self, file: io.BufferedReader) -> None:
        self.acts = 0
        self.hidden_acts = 0
        # The length of the line that is being checked, or is about to be.
        self.in_hand = 0
        self.dice = DiceTally()
        self.scrubs = Scrubs()
        self.rulings = RulingTally()
        self._lines = Lines(file)
        self._hash = ORIGIN
        self._version = 1
        self._statuses = Statuses()

    def __iter__(self) -> Iterator[ExportHeader | Checked | None]:
        reading: int | None = None
        texts = self._texts()
        try:
            for text in texts:
                if text is not None:
                    self.header = _header(object_in(text, "The header"))
                    break
                yield None
            else:
                raise Flaw("The file is empty.")
            yield self.header
            with SpooledTemporaryFile(SPOOL_IN_MEMORY) as spool:
                ledger = DiceLedger(spool, sees_all=self.header.view is Role.GM)
                reading = 1
                for text in texts:
                    if text is None:
                        yield None
                        continue
                    act, link = self._check(text)
                    yield from ledger.take(self._lines.number, act)
                    yield Checked(self._lines.number, act.number, link)
                    reading += 1
                self.dice = ledger.close()
        except Flaw as flaw:
            raise BadExport(self._lines.number, reading, str(flaw)) from None
        self._finish()

    def _texts(self) -> Iterator[str | None]:
        for text in self._lines:
            self.in_hand = len(text or "")
            yield None
            if text is not None:
                yield text

    def _check(self, text: str) -> tuple[PlainAct, Link]:
        number = self.acts + 1
        if number > self.header.acts:
            raise Flaw(f"The header promises only {self.header.acts:,} acts.")
        if extra := _if_as_written(text, number):
            try:
                return self._check_parts(None, extra, number)
            except Flaw:
                # What is wrong with the line as a whole is said first.
                _parts_of(text, number)
                raise
        return self._check_parts(*_parts_of(text, number), number)

    def _check_parts(self, shown: Document | None, extra: Trimmings, number: int) -> tuple[PlainAct, Link]:
        """`shown` is None if the line shows the very bytes that were hashed."""
        link, present_digest = self._link(extra)
        hashed = object_in(extra.open, "The open part")
        act = open_part = _act(hashed)
        require_discreet(open_part)
        if extra.sealed:
            hashed = object_in(extra.sealed, "The sealed part")
            act = _act(hashed)
            require_agreement(open_part, act)
            for form in (open_part, *revisions_of(open_part)):
                require_faces_drawn(form)
        if shown is not None:
            require_shown_as_hashed(shown, hashed)
        self.scrubs.take(self._lines.number, act, present_digest if extra.scrubbed else None)
        if extra.scrubbed or ('"entropy"' in (extra.sealed or extra.open) and shows_entropy(hashed)):
            self._needs_version_2()
        self._check_place(act, whole=extra.salt is not UNSET)
        if extra.checksum != checksum(number, extra.status, extra.ruling, extra.text):
            raise Flaw("The line's `text`, `status` or `ruling` has been changed: its checksum does not match.")
        self._statuses.take(self._lines.number, act, (extra.status, extra.ruling))
        self.rulings.take(act, extra.status)
        self.acts, self._hash = number, link.hash
        self.hidden_acts += act.visibility != "public" and act.command is None
        return act, link

    def _needs_version_2(self) -> None:
        self._version = 2
        if self.header.version == 1:
            raise Flaw("It is scrubbed or shows `entropy`, which an export of version 1 cannot.")

    def _link(self, extra: Trimmings) -> tuple[Link, bytes]:
        """Also the digest of the bytes that the line holds."""
        link = Link(extra.open.encode(), (extra.sealed or "").encode(), bytes.fromhex(extra.salt or ""), b"")
        if (extra.salt is UNSET) != (extra.sealed is UNSET):
            raise Flaw("`salt` and `sealed` come together or not at all.")
        seal = bytes.fromhex(extra.seal)
        if link.salt and seal_of(link.salt, link.sealed) != seal:
            raise Flaw("The salt and the sealed part do not give its `seal`.")
        digest, present = bytes.fromhex(extra.digest), digest_of(seal, link.open)
        if not extra.scrubbed and digest != present:
            raise Flaw("The seal and the open part do not give its `digest`.")
        kept_seal = bytes.fromhex(extra.kept_seal) if extra.kept_seal else None
        if extra.scrubbed is False or (
            kept_seal and not (extra.scrubbed and digest_of(kept_seal, link.open) == digest)
        ):
            raise Flaw("`scrubbed` is true or absent, and only with it comes a `kept_seal`, which gives the `digest`.")
        hash_ = hash_of(self._hash, digest)
        if hash_.hex() != extra.hash:
            raise Flaw("Its `hash` does not follow from the act before it.")
        kept_digest = digest if extra.scrubbed else None
        return Link(link.open, link.sealed, link.salt, hash_, kept_digest, kept_seal, fresh_digest=present), present

    def _check_place(self, act: PlainAct, *, whole: bool) -> None:
        """Whether the act belongs under this header."""
        header = self.header
        if header.view is Role.GM:
            if not whole:
                raise Flaw("The header says that this is a GM's export, and the line has no `salt` or `sealed`.")
        elif whole and not (act.visibility == "private" and act.member == header.member):
            raise Flaw(f"The header says that this is a {header.view}'s export, and the line is from a GM's.")
        if act.number == 1 and [event.get("ruleset") for event in act.events_of("game_created")] != [header.ruleset]:
            raise Flaw(f"It does not create a game of `{header.ruleset}`, which the header names.")

    def _finish(self) -> None:
        header, line = self.header, self._lines.number
        if self.acts < header.acts:
            problem = f"The file is cut short: it ends after {self.acts:,} of {header.acts:,} acts."
            raise BadExport(line + 1, self.acts + 1, problem)
        if self._hash.hex() != header.hash:
            raise BadExport(line, self.acts, "The last act's hash is not the one in the header.")
        if self._version != header.version:
            raise BadExport(1, None, "The export has version 2, and shows no scrubbed act and no `entropy`.")
        self._statuses.close()
        self.scrubs.close()


def _if_as_written(text: str, number: int) -> Trimmings | None:
    """The trimmings of a line that is just its hashed bytes and those. Such a line's act need not be read twice."""
    if text.startswith(f'{{"format":1,"number":{number},'):
        with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
            extra = _read_trimmings(text)
            as_written = f"{(extra.sealed or extra.open)[:-1]},{encode(extra)[1:].decode()}"
            if text == as_written and "\0" not in extra.text:
                return extra
    return None


def _parts_of(text: str, number: int) -> tuple[Document, Trimmings]:
    """The act that a line shows, and the rest of it."""
    shown = object_in(text, "The line")
    if (found := shown.get("number")) != number:
        if type(found) is not int:
            raise Flaw("The line has no `number` of an act.")
        raise Flaw(f"This line holds act {found} instead. A line is missing, repeated or out of order.")
    return shown, read_as(Trimmings, {key: shown.pop(key) for key in Trimmings.__struct_fields__ if key in shown}, "It")


def _header(value: Document) -> ExportHeader:
    if value.get("format") != FORMAT:
        raise Flaw(saved_refusal(value) or f'This is not the header of an export, which has `"format": "{FORMAT}"`.')
    if value.get("version") not in VERSIONS:
        found = repr(value.get("version"))[:20]
        raise Flaw(f"The export has version {found}, and this release reads versions 1 and 2.")
    return read_as(ExportHeader, value, "The header")


def _act(value: Document) -> PlainAct:
    if value.get("format") != 1:
        raise Flaw("The act is in a format that this release cannot read. A newer release may have written it.")
    return read_as(PlainAct, value, "The hashed act")
