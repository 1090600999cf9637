"""Freeform, as the referee sees it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from service.rules import kit
from service.rules.freeform import accounts, bot, characters, fights, offers, redaction, state, tags, tracks
from service.rules.freeform.state import FreeformView, Game

TOPICS: kit.Topics[Game, FreeformView] = kit.Topics(
    kit.Topic(characters.Created | characters.Edited | characters.Removed, characters.evolve, characters.narrate),
    kit.Topic(tracks.Adjusted, tracks.evolve, tracks.narrate),
    kit.Topic(tags.Tagged, tags.evolve, tags.narrate),
    kit.Topic(fights.FightEvent, fights.evolve, fights.narrate),
)
RULES: tuple[kit.Rule[Game, Any], ...] = (
    kit.Rule(characters.CreateCharacter, characters.admit_create, characters.create),
    kit.Rule(characters.AddEnemy, characters.admit_add_enemy, characters.create, gm_only=True),
    kit.Rule(characters.EditCharacter, characters.admit_edit, characters.edit),
    kit.Rule(characters.RemoveCharacter, fights.admit_own, characters.remove, gm_only=True),
    kit.Rule(tracks.Roll, tracks.admit_roll, tracks.roll, tracks.forecast_roll),
    kit.Rule(tracks.Adjust, tracks.admit_adjust, tracks.adjust),
    kit.Rule(tags.AddTag, tags.admit_tag, tags.add_tag),
    kit.Rule(tags.RemoveTag, tags.admit_tag, tags.remove_tag),
    kit.Rule(fights.StartFight, fights.admit_start, fights.start, gm_only=True),
    kit.Rule(fights.JoinFight, fights.admit_join, fights.join),
    kit.Rule(fights.LeaveFight, fights.admit_own, fights.leave),
    kit.Rule(fights.EndTurn, fights.admit_end_turn, fights.end_turn),
    kit.Rule(fights.EndFight, kit.as_given, fights.end, gm_only=True),
)


def passing_the_turn(rule: kit.Rule[Game, Any]) -> kit.Rule[Game, Any]:
    """Many commands can fell, heal or remove whoever the fight is waiting on."""

    def decide(game: Game, command: Any, context: kit.Context[Game]) -> Iterator[kit.Event]:
        yield from rule.decide(game, command, context)
        yield from fights.advance(context)

    return replace(rule, decide=decide)


RULESET = kit.Ruleset(
    name="Freeform",
    summary="For any other game: dice expressions, tracks such as HP, tags that run out, and an order of turns.",
    rules=[passing_the_turn(rule) for rule in RULES],
    events=TOPICS.events,
    refusals=kit.declared_refusals("service.rules.freeform"),
    react=lambda game, occasion, context: fights.advance(context),
    offers=offers.offers,
    bot=bot.moves,
    sample_name="Under the Weir",
    projection=kit.Projection(
        ruleset="freeform",
        blank=Game(),
        evolve=TOPICS.evolve,
        keep_roll=lambda game, event: kit.replace(game, rolls=kit.rolls_after(game, game.rolls, event)),
        out_of_bounds=state.out_of_bounds,
        view_type=FreeformView,
        view=state.view,
        prompts=fights.prompts,
        redact_command=redaction.redact_command,
        redact_event=redaction.redact_event,
        narrate=TOPICS.narrate,
        narrate_change=accounts.narrate_change,
        highlights=accounts.highlights,
        facts=accounts.facts,
    ),
)
