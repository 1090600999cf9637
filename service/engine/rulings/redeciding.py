"""Deciding a play again on the corrected state, with its own dice and under the rules that it was played under."""

from msgspec.structs import replace

from events.act import Act
from events.common import Reveal, SeedsCommitted
from events.messages import Command, Event
from events.refusals import Refusal
from projections.table import Table
from service.engine.erasure.ids import ids_kept
from service.engine.history import History
from service.engine.rulings.plays import Play
from service.rules.deciding import context_for, decide
from service.rules.dice import Seeds


class Redecider:
    def __init__(self, history: History, head: int, seeds: Seeds) -> None:
        self._history = history
        self._head = head
        self._seeds = seeds
        # The acts that this ruling has changed so far, for a later reveal to quote.
        self.new_forms: dict[int, Act] = {}

    async def decide(self, play: Play, command: Command, table: Table) -> Act | Refusal:
        """`table` holds the version of the rules that was in force here, since an upgrade is permanent."""
        ruleset, played = self._history.ruleset, play.played
        context = context_for(
            ruleset, table, command, played.member, self._seeds, kept=play.drawn, prefix=play.dice_prefix
        )
        context.number = play.id
        context.mend = ids_kept(ruleset.codec, command, (played, *play.revisions))
        if isinstance(command, Reveal):
            quoted = self.new_forms.get(command.act)
            context.quoted = quoted or await self._history.quoted_by(command, table, self._head)
        try:
            decide(ruleset, command, context)
        except Refusal as refusal:
            return refusal
        events = (*context.events, *seed_events(played))
        return replace(played, command=command, events=events, draws=tuple(context.dice.draws))


def seed_events(act: Act) -> tuple[Event, ...]:
    """Seeds that were retired stay retired, whatever becomes of the act."""
    return tuple([event for event in act.events if isinstance(event, SeedsCommitted)])
