"""A Twist overrules the rules, and a Legendary Deed overrules both."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicles_rpg.actions import Action, ActionDeclared
from events.chronicles_rpg.deeds import DeedPerformed, UseDeed, UseTwist
from events.chronicles_rpg.legends import ResourceSpent
from events.chronicles_rpg.sheets import Deed
from events.chronicles_rpg.words import Result
from events.messages import Event
from events.refusals import Refusal
from projections.chronicles_rpg.mechanics.resources import deeds_left, twists_left
from projections.chronicles_rpg.mechanics.verdicts import succeeding
from projections.chronicles_rpg.state import RpgTable
from projections.names import by_id, find_id
from service.rules.asking import Asker
from service.rules.chronicles_rpg.finding import controlled, legend_of, missing_field, require_able, require_standing
from service.rules.chronicles_rpg.mechanics.reacting import not_needed, standing, turned
from service.rules.chronicles_rpg.mechanics.window import close, on_top, pending, require_short_stack
from service.rules.context import Context
from service.rules.ruleset import Rule


def admit_use_deed(table: RpgTable, command: UseDeed, asker: Asker) -> UseDeed:
    sheet = controlled(table, command.character, asker)
    require_able(table, sheet)
    if deeds_left(table, legend_of(sheet)) == 0:
        raise Refusal("no_deeds", f"{sheet.name}'s Legend has no Legendary Deed left.")
    option = find_id(sheet.deed_options, command.option, "Deed Option", f"that {sheet.name} has")
    outcome = stood = None
    if command.roll is not None:
        action = on_top(table, command.roll, asker)
        outcome, stood = command.outcome or _favouring(action, sheet.id), standing(table, succeeding(action))
    elif command.outcome:
        raise missing_field("roll", "the pending Action that `outcome` is for")
    return replace(command, character=sheet.id, option=option, outcome=outcome, stood=stood)


def _favouring(action: Action, character: str) -> Result:
    if action.kind in ("twist", "harm"):
        return Result.FAILURE
    actor = action.sides[0]
    on_its_side = actor.character == character or (actor.player and action.side_of(character) is None)
    return Result.SUCCESS if on_its_side else Result.FAILURE


def _require_needed(table: RpgTable, command: UseDeed | UseTwist) -> None:
    """A Deed or Twist is not spent if a ruling has already given the Action the outcome that it was played for."""
    if command.roll is not None:
        winning = succeeding(pending(table, command.roll))
        if turned(command.stood, winning) and winning == (command.outcome is Result.SUCCESS):
            raise not_needed()


def use_deed(table: RpgTable, command: UseDeed, context: Context[RpgTable]) -> Iterator[Event]:
    """It resolves within its own act, so of two Deeds the first is over before the second starts."""
    require_standing(context, command.character)
    sheet = table.sheet(command.character)
    owner, option = legend_of(sheet), by_id(sheet.deed_options, command.option, "Deed Option")
    _require_needed(table, command)
    yield ResourceSpent(owner, sheet.id, "deed", 1, "deed")
    yield DeedPerformed(sheet.id, Deed(option.name, command.text or option.text, command.witnesses))
    if command.roll is not None:
        yield from close(context, command.roll, command.outcome)


def admit_use_twist(table: RpgTable, command: UseTwist, asker: Asker) -> UseTwist:
    if twists_left(table) == 0:
        raise Refusal("no_twists", "The Narrator has no Twist left.")
    require_short_stack(table)
    stood = None if command.roll is None else standing(table, succeeding(on_top(table, command.roll, asker)))
    option = command.option and find_id(table.content.twist_options, command.option, "Twist Option")
    return replace(command, option=option, stood=stood)


def use_twist(table: RpgTable, command: UseTwist, context: Context[RpgTable]) -> Iterator[Event]:
    _require_needed(table, command)
    option = table.content.twist_options.get(command.option or "")
    text = f"{option.name}. {command.text}" if option else command.text
    target, forces = (command.roll, command.outcome) if command.roll in table.actions else (None, None)
    yield ResourceSpent(None, None, "twist", 1, "twist")
    yield ActionDeclared(
        Action(roll=context.number, kind="twist", sides=(), interrupts=target, forces=forces, text=text)
    )
    if command.accept:
        yield from close(context, context.number)


RULES = (Rule(UseDeed, admit_use_deed, use_deed), Rule(UseTwist, admit_use_twist, use_twist, gm_only=True))
