"""Default, Opposed and Short Rolls, in the open or in secret."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicles_rpg.actions import RollSettled
from events.chronicles_rpg.calls import CallClosed, RollCalled
from events.chronicles_rpg.rolls import Opponent, Roll, ShortRoll
from events.chronicles_rpg.sheets import Sheet
from events.chronicles_rpg.words import Kind, Result, Talent
from events.common import Revealed
from events.messages import Event
from events.refusals import Refusal
from events.words import Visibility
from projections.chronicles_rpg.mechanics.groups import strongest
from projections.chronicles_rpg.mechanics.verdicts import succeeding
from projections.chronicles_rpg.state import RpgTable
from service.rules.asking import Asker
from service.rules.chronicles_rpg.calls import as_called, call_binding, hindered_by, with_terms
from service.rules.chronicles_rpg.finding import bad_field, controlled, find_group, require_present, require_standing
from service.rules.chronicles_rpg.mechanics.acting import (
    UNPLAYED,
    Plan,
    action_of,
    admit_entered_defence,
    admit_means,
    attempt_of,
    carry_out,
    foresee,
    rolling_action_taken,
    tags_of,
)
from service.rules.chronicles_rpg.mechanics.choosing import opening_side, resolve_choice
from service.rules.chronicles_rpg.mechanics.defences import opposing_side, resisted_by
from service.rules.chronicles_rpg.mechanics.resolution import pay_for_failure
from service.rules.chronicles_rpg.mechanics.timing import IN_OWN_MOMENT, admit_timing, catch_up, require_place
from service.rules.context import Context
from service.rules.previews import Preview
from service.rules.ruleset import Rule


def admit_roll(table: RpgTable, command: Roll, asker: Asker) -> Roll:
    sheet = controlled(table, command.character, asker)
    _check_shape(command)
    command = resolve_choice(
        sheet, replace(command, character=sheet.id), Talent.INTUITION if command.metagame else None
    )
    if command.metagame and command.talent is not Talent.INTUITION:
        raise Refusal("wrong_talent", "Acting on what the character does not know takes Intuition.")
    command = with_terms(table, sheet, command, asker)
    if not asker.vouched:
        in_turn = table.combat is not None and sheet.id in table.combat.turn
        command = replace(command, own_turn=in_turn and command.prompt is not None and table.rules_version >= 2)
    command = admit_timing(table, sheet, command, asker, any_turn=_in_any_turn(command))
    against = tuple(_opponent(table, sheet, opponent, asker) for opponent in command.against)
    if len({opponent.character for opponent in against}) < len(against):
        raise bad_field("against", "Each opponent rolls once.")
    require_place(table, sheet, [opponent.character for opponent in against], command.timing, asker)
    command = admit_means(table, sheet, replace(command, against=against), asker)
    if call := _call_for(table, sheet, command):
        admit_means(table, sheet, hindered_by(command, call), asker)
    if command.opposing_dice is not None:
        admit_entered_defence(table, _plan_roll(table, command), asker)
    return command


def _in_any_turn(command: Roll) -> bool:
    """A called Roll needs no turn. One that was made in its own turn stays with that turn through rulings."""
    return command.prompt is not None and not command.own_turn


def _check_shape(command: Roll) -> None:
    if command.as_default and not (command.unguarded and command.against):
        raise bad_field("as_default", "Only against the Unguarded can an Opposed Roll become a Default Roll.")
    if command.against and (command.metagame or command.prompt):
        raise bad_field("against", "This is a Default Roll, which has no opponents.")
    plain_roll = not (command.against or command.prompt) and command.timing in IN_OWN_MOMENT
    if command.visibility is not Visibility.PUBLIC and not plain_roll:
        raise bad_field("visibility", "A secret Roll has no opponents, answers no call and interrupts nothing.")


def _opponent(table: RpgTable, sheet: Sheet, opponent: Opponent, asker: Asker) -> Opponent:
    other = opponent_of(table, sheet, opponent.character)
    if other.kind is Kind.GOON:
        raise Refusal("goons_never_roll", f"{other.name} is a Goon. Strike it with `attack`, by any Talent.")
    return Opponent(other.id, named_defence(other, opponent.group, asker))


def opponent_of(table: RpgTable, sheet: Sheet, asked: str) -> Sheet:
    other = table.named(asked)
    if other.id == sheet.id:
        raise Refusal("own_opponent", f"{sheet.name} cannot be their own opponent.")
    require_present(other)
    return other


def named_defence(sheet: Sheet, asked: str | None, asker: Asker) -> str | None:
    if asked is None:
        return None
    asker.require_control(sheet.owner, sheet.name)
    group = find_group(sheet, asked)
    if strongest(sheet, [group]) is None:
        raise Refusal("no_dice", f"{sheet.name} has no dice to roll in {sheet.groups[group].name}.")
    return group


def _call_for(table: RpgTable, sheet: Sheet, command: Roll) -> RollCalled | None:
    """The call that an Opposed Roll answers. It can answer one only if no opponent rolls, as in a Default Roll."""
    others = [table.sheet(opponent.character) for opponent in command.against]
    defended = any(
        opposing_side(other, (), command.unguarded, not command.as_default).faces is None for other in others
    )
    return call_binding(table, sheet, command) if others and not defended else None


def _plan_roll(table: RpgTable, command: Roll, number: int = UNPLAYED) -> Plan:
    sheet = table.sheet(command.character)
    call = _call_for(table, sheet, command)
    # The call's threshold applies, unless the Narrator has given this Roll one other than the default.
    if call and command.threshold == table.settings.default_threshold:
        command = replace(command, threshold=call.threshold)
    command = hindered_by(command, call)
    others = [table.sheet(opponent.character) for opponent in command.against]
    tags = tags_of(sheet, command) if others else command.tags
    sides = [opposing_side(other, tags, command.unguarded, not command.as_default) for other in others]
    action = action_of(
        table,
        number,
        command,
        "opposed" if others else "intuition" if command.metagame else "roll",
        (opening_side(sheet), *sides),
        threshold=None if any(side.faces is None for side in sides) else command.threshold,
        opposition=command.potency or 0,
        contest=command.contest,
        tags=tags,
        text=command.reason,
    )
    attempt = attempt_of(sheet, command, improvised=command.improvised or resisted_by(others, tags))
    defences = {opponent.character: opponent.group for opponent in command.against}
    return Plan(action, attempt, defences, call, command.opposing_dice)


def roll(table: RpgTable, command: Roll, context: Context[RpgTable]) -> Iterator[Event]:
    if command.visibility is not Visibility.PUBLIC:
        yield from _in_secret(context, command)
        return
    for opponent in command.against:
        require_standing(context, opponent.character, acting=False)
    yield from catch_up(context, command.character, command.timing, any_turn=_in_any_turn(command))
    call = table.calls.get(command.prompt or "")
    if call and call.character == command.character:
        # A ruling may have corrected the call since it was answered.
        command = command if command.overrules else as_called(context.now.sheet(call.character), command, call)
        yield CallClosed(call.prompt, call.character, answered=True)
    yield from carry_out(context, command, _plan_roll(context.now, command, context.number))


def _in_secret(context: Context[RpgTable], command: Roll) -> Iterator[Event]:
    """Nobody can react to what they cannot see. Lag and the price of failure wait for `reveal`."""
    require_standing(context, command.character)
    yield from carry_out(context, command, _plan_roll(context.now, command, context.number))
    action = context.now.actions[context.number]
    faces, passed = action.sides[0].faces or (), succeeding(action)
    outcome, winner = (Result.SUCCESS, command.character) if passed else (Result.FAILURE, None)
    borne = context.now.sheets[command.character].friction if context.now.rules_version >= 2 else None
    yield RollSettled(action.roll, command.character, action.kind, outcome, faces, sum(faces), winner, False, borne)


def after_reveal(context: Context[RpgTable], event: Revealed) -> Iterator[Event]:
    command = event.command
    if isinstance(command, Roll) and (sheet := context.now.sheets.get(command.character)):
        for settled in (one for one in event.events if isinstance(one, RollSettled)):
            # Friction that was added after the secret Roll stays for the next Action.
            left = 0 if settled.friction is None else max(0, sheet.friction - settled.friction)
            yield replace(rolling_action_taken(sheet, command, None), friction=left)
            if settled.outcome is Result.FAILURE:
                yield from pay_for_failure(context, sheet.id, settled.kind)


def forecast_roll(table: RpgTable, command: Roll, asker: Asker) -> Preview:
    return foresee(table, _plan_roll(table, command))


def admit_short_roll(table: RpgTable, command: ShortRoll, asker: Asker) -> ShortRoll:
    sheet = controlled(table, command.character, asker)
    return admit_means(table, sheet, admit_timing(table, sheet, replace(command, character=sheet.id), asker), asker)


def _plan_short_roll(table: RpgTable, command: ShortRoll, number: int = UNPLAYED) -> Plan:
    sheet = table.sheet(command.character)
    action = action_of(table, number, command, "short", (opening_side(sheet),), text=command.reason)
    return Plan(action, attempt_of(sheet, command, improvised=command.improvised, short=True))


def short_roll(table: RpgTable, command: ShortRoll, context: Context[RpgTable]) -> Iterator[Event]:
    yield from catch_up(context, command.character, command.timing)
    yield from carry_out(context, command, _plan_short_roll(context.now, command, context.number))


def forecast_short_roll(table: RpgTable, command: ShortRoll, asker: Asker) -> Preview:
    return foresee(table, _plan_short_roll(table, command))


RULES = (
    Rule(Roll, admit_roll, roll, forecast_roll),
    Rule(ShortRoll, admit_short_roll, short_roll, forecast_short_roll),
)
