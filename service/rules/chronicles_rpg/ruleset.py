"""ChroniclesRPG, as the referee sees it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from events.chronicles_rpg.actions import ActionKind, ActionLapsed
from events.chronicles_rpg.attacks import Attack
from events.chronicles_rpg.content import RpgContent
from events.chronicles_rpg.rolls import Roll, ShortRoll
from events.chronicles_rpg.work import StartWork
from events.common import Revealed
from events.messages import Command, Event
from projections.chronicles_rpg.projection import PROJECTION, TOPICS
from projections.chronicles_rpg.state import RpgTable
from service.rules.chronicles_rpg import (
    actions,
    attacks,
    calls,
    challenges,
    characters,
    deeds,
    details,
    edits,
    empowering,
    fates,
    fights,
    glimpses,
    harm,
    items,
    legends,
    leverage,
    lore,
    plot_dice,
    rolls,
    spotlight,
    squads,
    stages,
    tags,
    work,
)
from service.rules.chronicles_rpg.bot.campaign import moves
from service.rules.chronicles_rpg.finding import Forestalled
from service.rules.chronicles_rpg.mechanics import window
from service.rules.chronicles_rpg.mechanics.choosing import RpgPreview
from service.rules.chronicles_rpg.mechanics.holding import hold_dice
from service.rules.chronicles_rpg.moving_on import moving_on
from service.rules.chronicles_rpg.offers import offers
from service.rules.context import Context
from service.rules.ruleset import Occasion, Rule, Ruleset, declared_refusals, starter_content

_TOPICS = (
    characters,
    items,
    edits,
    legends,
    spotlight,
    stages,
    fights,
    squads,
    rolls,
    calls,
    challenges,
    actions,
    attacks,
    harm,
    leverage,
    empowering,
    fates,
    plot_dice,
    deeds,
    glimpses,
    work,
    details,
    tags,
    lore,
)


def _then_proceeding(rule: Rule[RpgTable, Any]) -> Rule[RpgTable, Any]:
    """Nearly any command can free, change or undo a pending Action, so each is followed by a look at them all."""

    def decide(table: RpgTable, command: Command, context: Context[RpgTable]) -> Iterator[Event]:
        try:
            yield from rule.decide(table, command, context)
        except Forestalled:
            yield ActionLapsed(context.number, getattr(command, "character", None), _kind_of(command))
        yield from window.proceed(context)
        yield from hold_dice(context)

    return replace(rule, decide=decide)


def _kind_of(command: Command) -> ActionKind | None:
    if isinstance(command, Roll):
        return "opposed" if command.against else "roll"
    return "attack" if isinstance(command, Attack) else "short" if isinstance(command, ShortRoll | StartWork) else None


def react(table: RpgTable, event: Occasion, context: Context[RpgTable]) -> Iterator[Event]:
    if isinstance(event, Revealed):
        yield from rolls.after_reveal(context, event)


RULESET = Ruleset(
    name="ChroniclesRPG",
    summary="Legends told Chapter by Chapter, with small Dice Groups, Tags, and many ways to change a Roll.",
    version=2,
    projection=PROJECTION,
    rules=[_then_proceeding(rule) for topic in _TOPICS for rule in topic.RULES],
    events=TOPICS.events,
    refusals=declared_refusals("service.rules.chronicles_rpg"),
    starter_content=starter_content("service.rules.chronicles_rpg", RpgContent),
    preview_type=RpgPreview,
    moving_on=moving_on,
    react=react,
    offers=offers,
    bot=moves,
    sample_name="Lamps Across the Fen",
)
