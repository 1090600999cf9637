"""Chronicle's projection: each topic's events, with their fold and their words."""

from collections.abc import Iterator, Sequence

from events.chronicle.attacks import AttackEvent
from events.chronicle.calls import CallEvent
from events.chronicle.conditions import ConditionEvent
from events.chronicle.content import ChronicleContent, ChronicleSettings
from events.chronicle.costs import CostEvent
from events.chronicle.edits import EditEvent
from events.chronicle.enemies import EnemyEvent, EnemyHealed, EnemyHurt
from events.chronicle.fights import FightEvent
from events.chronicle.growth import GrowthEvent
from events.chronicle.health import HealthEvent, HpLost, HpRegained, MaxHpChanged
from events.chronicle.heroes import HeroEvent
from events.chronicle.items import ItemEvent
from events.chronicle.luck import LuckEvent
from events.chronicle.magic import MagicEvent
from events.chronicle.rolls import Rolled, RollEvent, RollSettled
from events.chronicle.talents import TalentEvent
from events.chronicle.turns import TurnEvent
from events.messages import Event
from projections.chronicle import folds, narration
from projections.chronicle.bounds import out_of_bounds
from projections.chronicle.departed import with_names
from projections.chronicle.facts import command_facts, facts
from projections.chronicle.highlights import highlights
from projections.chronicle.narration.changes import narrate_change
from projections.chronicle.prompts import prompts
from projections.chronicle.redaction import redact_command, redact_event
from projections.chronicle.state import ChronicleTable
from projections.chronicle.views import ChronicleView, view
from projections.lines import Sentence
from projections.projection import Projection
from projections.topics import Topic, Topics

TOPICS: Topics[ChronicleTable, ChronicleView] = Topics(
    Topic(HeroEvent, folds.heroes.evolve, narration.heroes.narrate),
    Topic(EditEvent, folds.edits.evolve, narration.edits.narrate),
    Topic(RollEvent, folds.rolls.evolve, narration.rolls.narrate),
    Topic(CallEvent, folds.calls.evolve, narration.calls.narrate),
    Topic(LuckEvent, folds.luck.evolve, narration.luck.narrate),
    Topic(CostEvent, folds.costs.evolve, narration.costs.narrate),
    Topic(HealthEvent, folds.health.evolve, narration.health.narrate),
    Topic(ConditionEvent, folds.conditions.evolve, narration.conditions.narrate),
    Topic(ItemEvent, folds.items.evolve, narration.items.narrate),
    Topic(TalentEvent, folds.talents.evolve, narration.talents.narrate),
    Topic(GrowthEvent, folds.growth.evolve, narration.growth.narrate),
    Topic(MagicEvent, folds.magic.evolve, narration.magic.narrate),
    Topic(EnemyEvent, folds.enemies.evolve, narration.enemies.narrate),
    Topic(FightEvent, folds.fights.evolve, narration.fights.narrate),
    Topic(TurnEvent, folds.turns.evolve, narration.turns.narrate),
    Topic(AttackEvent, folds.attacks.evolve, narration.attacks.narrate),
)


def narrate(after: ChronicleView, events: Sequence[Event]) -> Iterator[Sentence]:
    rolled = {event.roll for event in events if isinstance(event, Rolled)}
    for named, event in with_names(after, events):
        if isinstance(event, RollSettled) and event.roll not in rolled and not event.luck_spent:
            yield narration.rolls.left_standing(named, event)
        yield from TOPICS.narrate(named, (event,))
    # Events hold differences, so that a ruling leaves them be; the total comes from the view.
    changes = (HpLost, HpRegained, MaxHpChanged, EnemyHurt, EnemyHealed)
    for id_ in dict.fromkeys(one.character for one in events if isinstance(one, changes)):
        if (sheet := after.sheets.get(id_)) and sheet.hp:
            yield f"{sheet.name} is at {sheet.hp}/{sheet.max_hp} HP."


PROJECTION = Projection(
    ruleset="chronicle",
    fold_version=2,
    character_fields=(
        *("character", "enemy", "target", "payer", "id", "to", "by", "donor", "hurt"),
        *("characters", "heroes", "enemies", "friends", "targets", "helpers"),
    ),
    blank=ChronicleTable(settings=ChronicleSettings(), content=ChronicleContent()),
    view_type=ChronicleView,
    evolve=TOPICS.evolve,
    out_of_bounds=out_of_bounds,
    view=view,
    prompts=prompts,
    redact_command=redact_command,
    redact_event=redact_event,
    secret_content=frozenset({"bestiary"}),
    narrate=narrate,
    narrate_change=narrate_change,
    facts=facts,
    command_facts=command_facts,
    highlights=highlights,
)
