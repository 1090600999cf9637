"""A scrubbed line keeps a digest that its bytes no longer give, so a later act must vouch for those bytes."""

from msgspec import Struct

from events.words import ActNumber
from service.audit.format import BadExport, Flaw, Hash
from service.audit.records import PlainAct, read_as

# The command that may vouch, and the event in which it does.
VOUCHERS = {"erase_text": "text_erased", "fork": "scrubs_inherited"}


class _Scrub(Struct, frozen=True):
    act: ActNumber
    digest: Hash


class _Vouching(Struct, frozen=True):
    scrubbed: tuple[_Scrub, ...]


class Scrubs:
    def __init__(self) -> None:
        # Each scrubbed act, and the act that last vouched for its present bytes.
        self.vouched_by: dict[int, int | None] = {}
        self._shown: dict[int, tuple[int, str]] = {}

    def take(self, line: int, act: PlainAct, present_digest: bytes | None) -> None:
        """`present_digest` is None unless the line is scrubbed."""
        for command, kind in VOUCHERS.items():
            for event in act.events_of(kind):
                if (act.command or {}).get("type") != command:
                    raise Flaw(f"It has a `{kind}` event, which only `{command}` gives.")
                for scrub in read_as(_Vouching, event, "The erasure").scrubbed:
                    if scrub.act not in self._shown:
                        raise Flaw(f"It says that act {scrub.act} is scrubbed, and the file does not show it so.")
                    self.vouched_by[scrub.act] = act.number if self._shown[scrub.act][1] == scrub.digest else None
        if present_digest is not None:
            if act.number == 1:
                raise Flaw("Act 1 is never scrubbed.")
            self._shown[act.number], self.vouched_by[act.number] = (line, present_digest.hex()), None

    def close(self) -> None:
        for number, voucher in self.vouched_by.items():
            if voucher is None:
                problem = "It is marked as scrubbed, and no erasure or fork vouches for what it holds."
                raise BadExport(self._shown[number][0], number, problem)
