"""How a game of Valoria is folded and shown."""

from functools import partial

from events.valoria.attacks import AttackEvent
from events.valoria.calls import CallEvent
from events.valoria.characters import CharacterEvent
from events.valoria.content import ValoriaContent, ValoriaSettings
from events.valoria.counterspells import CounterspellEvent
from events.valoria.edits import EditEvent
from events.valoria.effects import EffectEvent
from events.valoria.fights import FightEvent
from events.valoria.hands import HandEvent
from events.valoria.items import ItemEvent
from events.valoria.rolls import RollEvent
from events.valoria.social import SocialEvent
from events.valoria.spells import SpellEvent
from events.valoria.wounds import WoundEvent
from projections.projection import Projection
from projections.topics import Topic, Topics
from projections.valoria import folds, narration
from projections.valoria.bounds import out_of_bounds
from projections.valoria.facts import command_facts, facts
from projections.valoria.highlights import highlights
from projections.valoria.narration.acts import narrate
from projections.valoria.narration.changes import narrate_change
from projections.valoria.prompts import prompts
from projections.valoria.redaction import redact_command, redact_event
from projections.valoria.state import ValoriaTable
from projections.valoria.views import ValoriaView, view
from projections.valoria.wording import ActView

TOPICS: Topics[ValoriaTable, ActView] = Topics(
    Topic(AttackEvent, folds.attacks.evolve, narration.attacks.narrate),
    Topic(CallEvent, folds.calls.evolve, narration.calls.narrate),
    Topic(CharacterEvent, folds.characters.evolve, narration.characters.narrate),
    Topic(CounterspellEvent, folds.counterspells.evolve, narration.counterspells.narrate),
    Topic(EditEvent, folds.edits.evolve, narration.edits.narrate),
    Topic(EffectEvent, folds.effects.evolve, narration.effects.narrate),
    Topic(FightEvent, folds.fights.evolve, narration.fights.narrate),
    Topic(HandEvent, folds.hands.evolve, narration.hands.narrate),
    Topic(ItemEvent, folds.items.evolve, narration.items.narrate),
    Topic(RollEvent, folds.rolls.evolve, narration.rolls.narrate),
    Topic(SocialEvent, folds.social.evolve, narration.social.narrate),
    Topic(SpellEvent, folds.spells.evolve, narration.spells.narrate),
    Topic(WoundEvent, folds.wounds.evolve, narration.wounds.narrate),
)

PROJECTION = Projection(
    ruleset="valoria",
    fold_version=2,
    character_fields=("character", "target", "by", "id"),
    blank=ValoriaTable(settings=ValoriaSettings(), content=ValoriaContent()),
    view_type=ValoriaView,
    evolve=TOPICS.evolve,
    out_of_bounds=out_of_bounds,
    view=view,
    prompts=prompts,
    redact_command=redact_command,
    redact_event=redact_event,
    secret_content=frozenset({"bestiary"}),
    narrate=partial(narrate, TOPICS),
    narrate_change=narrate_change,
    facts=facts,
    command_facts=command_facts,
    highlights=highlights,
)
