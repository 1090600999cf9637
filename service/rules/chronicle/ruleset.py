"""Chronicle, as the referee sees it."""

from collections.abc import Iterator

from events.chronicle.content import ChronicleContent
from events.chronicle.words import Limit
from events.common import Revealed, SessionStarted
from events.messages import Event
from projections.chronicle.projection import PROJECTION, TOPIC_OF
from projections.chronicle.state import Chronicle
from service.rules.chronicle import (
    blows,
    conditions,
    costs,
    debts,
    defending,
    donations,
    editing,
    enemies,
    fights,
    gear,
    growth,
    health,
    heroes,
    luck,
    magic,
    rolls,
    settling,
    talents,
    turns,
)
from service.rules.chronicle.bot.campaign import moves
from service.rules.chronicle.finding import Play
from service.rules.chronicle.moving_on import moving_on
from service.rules.chronicle.rolling import RollPreview
from service.rules.ruleset import Occasion, Ruleset, starter_content


def react(table: Chronicle, occasion: Occasion, play: Play) -> Iterator[Event]:
    if isinstance(occasion, SessionStarted):
        for hero in table.heroes.values():
            yield from talents.ready_talents(hero, Limit.SESSION)
    elif isinstance(occasion, Revealed):
        yield from rolls.reveal_roll(table, occasion, play)


RULESET = Ruleset(
    name="Chronicle",
    summary="Pools of d6 where 5s and 6s succeed, Luck that comes from trouble, and magic that always has a Price.",
    projection=PROJECTION,
    rules=(
        *heroes.RULES,
        *editing.RULES,
        *rolls.RULES,
        *settling.RULES,
        *luck.RULES,
        *costs.RULES,
        *health.RULES,
        *conditions.RULES,
        *gear.RULES,
        *talents.RULES,
        *enemies.RULES,
        *fights.RULES,
        *turns.RULES,
        *blows.RULES,
        *defending.RULES,
        *magic.RULES,
        *debts.RULES,
        *donations.RULES,
        *growth.RULES,
    ),
    events=tuple(TOPIC_OF),
    starter_content=starter_content("service.rules.chronicle", ChronicleContent),
    preview_type=RollPreview,
    moving_on=moving_on,
    react=react,
    bot=moves,
    sample_name="The Drowned Bell of Thornwharf",
)
