"""Chronicle, as the referee sees it."""

from collections.abc import Iterator

from events.chronicle.content import ChronicleContent
from events.chronicle.words import Limit
from events.common import Revealed, SessionStarted, SettingsChanged
from events.messages import Event
from projections.chronicle.projection import PROJECTION, TOPICS
from projections.chronicle.state import ChronicleTable
from service.rules.chronicle import (
    attacks,
    calls,
    conditions,
    costs,
    edits,
    enemies,
    fights,
    growth,
    health,
    heroes,
    items,
    luck,
    magic,
    rolls,
    talents,
    turns,
    veterans,
)
from service.rules.chronicle.bot.campaign import moves
from service.rules.chronicle.mechanics.luck import trim_luck
from service.rules.chronicle.mechanics.rolling import RollPreview
from service.rules.chronicle.moving_on import moving_on
from service.rules.chronicle.offers import offers
from service.rules.context import Context
from service.rules.ruleset import Occasion, Ruleset, declared_refusals, starter_content


def react(table: ChronicleTable, occasion: Occasion, context: Context[ChronicleTable]) -> Iterator[Event]:
    if isinstance(occasion, SessionStarted):
        for hero in table.heroes.values():
            yield from talents.ready_talents(hero, Limit.SESSION)
    elif isinstance(occasion, SettingsChanged):
        yield from trim_luck(table)
    elif isinstance(occasion, Revealed):
        yield from rolls.reveal_roll(table, occasion, context)


RULESET = Ruleset(
    name="Chronicle",
    summary="Pools of d6 where 5s and 6s succeed, Luck that comes from trouble, and magic that always has a Price.",
    version=2,
    projection=PROJECTION,
    rules=(
        *heroes.RULES,
        *veterans.RULES,
        *edits.RULES,
        *rolls.RULES,
        *calls.RULES,
        *luck.RULES,
        *costs.RULES,
        *health.RULES,
        *conditions.RULES,
        *items.RULES,
        *talents.RULES,
        *growth.RULES,
        *magic.RULES,
        *enemies.RULES,
        *fights.RULES,
        *turns.RULES,
        *attacks.RULES,
    ),
    events=TOPICS.events,
    refusals=declared_refusals("service.rules.chronicle"),
    starter_content=starter_content("service.rules.chronicle", ChronicleContent),
    preview_type=RollPreview,
    moving_on=moving_on,
    react=react,
    offers=offers,
    bot=moves,
    sample_name="The Drowned Bell of Thornwharf",
)
