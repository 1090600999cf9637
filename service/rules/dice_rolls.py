"""Anyone who plays may roll any dice. A ruleset rolls expressions with `resolved`, `foreseen` and `rolled`."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from events.dice_rolls import DiceRolled, RollDice, RollingExpression
from events.messages import Event
from events.words import Visibility
from projections.table import Table
from service.rules.asking import Asker
from service.rules.context import Context
from service.rules.dice import Dice
from service.rules.expressions.bounds import bounds
from service.rules.expressions.entering import lay_out
from service.rules.expressions.odds import odds
from service.rules.expressions.parsing import parse
from service.rules.expressions.rolling import OWN_DICE, Roll, roll
from service.rules.expressions.tree import Expression
from service.rules.previews import Preview
from service.rules.ruleset import Rule

C = TypeVar("C", bound=RollingExpression)
Values = Mapping[str, int] | None


def resolved(command: C, values: Values = None) -> C:
    """For `admit`: the expression tidied, and its label in `label`. `values` is what `@dex` and the like may name."""
    expression = parse(command.expression, values)
    return replace(command, expression=expression.text, label=command.label or expression.label, entered_for=None)


def foreseen(command: RollingExpression, values: Values = None) -> Preview:
    expression = parse(command.expression, values)
    least, greatest = bounds(expression)
    return Preview(least=least, greatest=greatest, odds=odds(expression))


def rolled(
    command: RollingExpression,
    character: str | None,
    context: Context[Any],
    values: Values = None,
    *,
    concealed: bool = False,
) -> DiceRolled:
    """For `decide`. Of a `concealed` roll, all but the GM see only the label and the total."""
    dice, expression, given = context.dice, parse(command.expression, values), command.dice or ()
    places, sizes = lay_out(command.entered_for or command.expression, given) if given else ({}, [])
    # An open roll that an amendment conceals gets new dice, since everyone has seen the old ones.
    secret, used = concealed or dice.secrecy(OWN_DICE, False), [0]

    def faces(label: str, count: int, sides: int) -> list[int]:
        # Where an amendment has added dice to those that were entered, the server rolls the rest.
        entered = places.get(label, range(0))[:count]
        used.append(entered.stop)
        more = dice.roll(label, count - len(entered), sides=sides, secret=secret)
        return [*(given[place] for place in entered), *more]

    result = roll(expression, faces)
    # A verifier finds entered dice in `dice` by their index, which must run from 0 with no gap under one label.
    dice.enter(OWN_DICE, given[: max(used)], sizes, secret=secret)
    return DiceRolled(
        roll=context.number,
        character=character,
        expression=command.expression,
        label=command.label,
        dice=result.dice,
        total=result.total,
        # A verifier must find an open draw for each die that it is shown.
        concealed=concealed or (secret and command.visibility is Visibility.PUBLIC),
    )


def rolled_as(label: str, expression: Expression, dice: Dice, *, secret: bool = False) -> Roll:
    """For an expression that is not the command's own, such as one combatant's initiative."""
    secret = dice.secrecy(f"{label}.", secret)
    return roll(expression, lambda name, count, sides: dice.roll(name, count, sides=sides, secret=secret), label)


def admit_roll_dice(table: Table, command: RollDice, asker: Asker) -> RollDice:
    return resolved(command)


def forecast_roll_dice(table: Table, command: RollDice, asker: Asker) -> Preview:
    return foreseen(command)


def roll_dice(table: Table, command: RollDice, context: Context[Table]) -> Iterator[Event]:
    yield rolled(command, command.character, context)


RULES: tuple[Rule[Table, Any], ...] = (Rule(RollDice, admit_roll_dice, roll_dice, forecast_roll_dice),)
