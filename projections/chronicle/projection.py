"""Chronicle's projection: each topic's events, with their fold and their words."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, get_args

from events.chronicle.blows import BlowEvent
from events.chronicle.content import ChronicleContent, ChronicleSettings
from events.chronicle.costs import CostEvent
from events.chronicle.enemies import EnemyEvent, EnemyHurt
from events.chronicle.fights import FightEvent
from events.chronicle.gear import GearEvent
from events.chronicle.growth import GrowthEvent
from events.chronicle.health import HealthEvent, HpLost, HpRegained, MaxHpChanged
from events.chronicle.heroes import HeroEvent
from events.chronicle.luck import LuckEvent
from events.chronicle.magic import MagicEvent
from events.chronicle.rolls import RollEvent
from events.chronicle.talents import TalentEvent
from events.messages import Event
from projections.chronicle.belongings import evolve_gear, evolve_talents
from projections.chronicle.bounds import out_of_bounds
from projections.chronicle.combat import evolve_blows, evolve_enemies, evolve_fights
from projections.chronicle.debts import evolve_magic
from projections.chronicle.facts import facts
from projections.chronicle.narration.changes import narrate_change
from projections.chronicle.narration.fights import tell_blow, tell_enemy, tell_fight
from projections.chronicle.narration.rolls import tell_cost, tell_luck, tell_magic, tell_roll
from projections.chronicle.narration.sheets import tell_gear, tell_growth, tell_health, tell_hero, tell_talent
from projections.chronicle.prompts import prompts
from projections.chronicle.redaction import redact_command, redact_event
from projections.chronicle.rolls import evolve_costs, evolve_rolls
from projections.chronicle.sheets import evolve_growth, evolve_health, evolve_heroes, evolve_luck
from projections.chronicle.state import Chronicle
from projections.chronicle.views import ChronicleView, view
from projections.projection import Projection


class Topic(NamedTuple):
    events: object
    evolve: Callable[[Chronicle, Any], Chronicle]
    tell: Callable[[ChronicleView, Any], Iterator[str]]


TOPICS = (
    Topic(HeroEvent, evolve_heroes, tell_hero),
    Topic(RollEvent, evolve_rolls, tell_roll),
    Topic(LuckEvent, evolve_luck, tell_luck),
    Topic(CostEvent, evolve_costs, tell_cost),
    Topic(HealthEvent, evolve_health, tell_health),
    Topic(GearEvent, evolve_gear, tell_gear),
    Topic(TalentEvent, evolve_talents, tell_talent),
    Topic(GrowthEvent, evolve_growth, tell_growth),
    Topic(MagicEvent, evolve_magic, tell_magic),
    Topic(EnemyEvent, evolve_enemies, tell_enemy),
    Topic(FightEvent, evolve_fights, tell_fight),
    Topic(BlowEvent, evolve_blows, tell_blow),
)
TOPIC_OF: dict[type[Event], Topic] = {kind: topic for topic in TOPICS for kind in get_args(topic.events)}


def evolve(table: Chronicle, event: Event) -> Chronicle:
    return TOPIC_OF[type(event)].evolve(table, event)


def narrate(after: ChronicleView, events: Sequence[Event]) -> Iterator[str]:
    for event in events:
        yield from TOPIC_OF[type(event)].tell(after, event)
    # Events hold differences, so that a ruling leaves them be; the total comes from the view.
    changes = (HpLost, HpRegained, MaxHpChanged, EnemyHurt)
    for id_ in dict.fromkeys(one.character for one in events if isinstance(one, changes)):
        if (sheet := after.sheets.get(id_)) and sheet.hp:
            yield f"{sheet.name} is at {sheet.hp}/{sheet.max_hp} HP."


PROJECTION = Projection(
    ruleset="chronicle",
    fold_version=2,
    character_fields=("character", "enemy", "target", "payer", "id"),
    blank=Chronicle(settings=ChronicleSettings(), content=ChronicleContent()),
    view_type=ChronicleView,
    evolve=evolve,
    out_of_bounds=out_of_bounds,
    view=view,
    prompts=prompts,
    redact_command=redact_command,
    redact_event=redact_event,
    secret_content=frozenset({"bestiary"}),
    narrate=narrate,
    narrate_change=narrate_change,
    facts=facts,
)
