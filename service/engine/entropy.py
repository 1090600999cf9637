"""A member may use an `entropy` string once under a seed. A second use would give dice that they have seen."""

from typing import Protocol, runtime_checkable

from events.messages import Command, entropy_of
from events.refusals import Refusal
from service.engine.decisions import Position


@runtime_checkable
class IndexedLog(Protocol):
    """A log that can answer without being read through."""

    async def has_entropy(self, member: str | None, entropy: str, after: int, upto: int) -> bool: ...


async def require_fresh_entropy(position: Position, command: Command, member: str | None) -> None:
    """Checks the acts as played, not the state, so that undoing a roll does not free its string."""
    if (entropy := entropy_of(command)) is None:
        return
    history, span = position.history, (position.table.seed, position.table.at)
    if isinstance(history.log, IndexedLog):
        used = await history.log.has_entropy(member, entropy, *span)
    else:
        used = any((act.member, entropy_of(act.command)) == (member, entropy) for act in await history.acts(*span))
    if used:
        raise Refusal("entropy_used", "You have rolled with this `entropy` under this seed. Send a fresh one.")
