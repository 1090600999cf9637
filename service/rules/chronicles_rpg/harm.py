"""Harm from the Narrator, and sending it to Fortune."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicles_rpg.actions import Action, ActionDeclared, Blow
from events.chronicles_rpg.harm import HarmRedirected, RedirectHarm, Shatter, Shattered, TakeHarm
from events.chronicles_rpg.words import Kind, Talent
from events.messages import Event
from events.refusals import Moot, Refusal
from projections.chronicles_rpg.mechanics.reactions import redirectable
from projections.chronicles_rpg.mechanics.verdicts import harm_coming
from projections.chronicles_rpg.state import RpgTable
from service.rules.asking import Asker
from service.rules.chronicles_rpg.attacks.attacking import harmable_group
from service.rules.chronicles_rpg.finding import controlled, legend_of, require_present, require_standing
from service.rules.chronicles_rpg.mechanics.choosing import opening_side
from service.rules.chronicles_rpg.mechanics.window import close, open_to_change, pending, require_short_stack
from service.rules.context import Context
from service.rules.ruleset import Rule


def admit_take_harm(table: RpgTable, command: TakeHarm, asker: Asker) -> TakeHarm:
    sheet = table.named(command.character)
    require_present(sheet)
    require_short_stack(table)
    return replace(
        command, character=sheet.id, group=command.group and harmable_group(sheet, command.group, tuple(Talent))
    )


def take_harm(table: RpgTable, command: TakeHarm, context: Context[RpgTable]) -> Iterator[Event]:
    require_standing(context, command.character)
    sheet = table.sheet(command.character)
    called = (command.group,) * command.amount if command.group else ()
    blow = Blow(amount=command.amount, physical=False, called=called, strike=sheet.kind is Kind.GOON)
    sides = (opening_side(sheet, faces=()),)
    yield ActionDeclared(Action(roll=context.number, kind="harm", sides=sides, blow=blow, text=command.reason))
    if command.accept:
        yield from close(context, context.number)


def admit_redirect_harm(table: RpgTable, command: RedirectHarm, asker: Asker) -> RedirectHarm:
    sheet = controlled(table, command.character, asker)
    room = redirectable(table, open_to_change(table, command.roll, asker), sheet)
    if command.points > room:
        raise Refusal("cannot_redirect", f"{sheet.name} can send {room or 'no'} more Harm to Fortune.")
    return replace(command, character=sheet.id)


def redirect_harm(table: RpgTable, command: RedirectHarm, context: Context[RpgTable]) -> Iterator[Event]:
    action = pending(table, command.roll)
    if not harm_coming(table, action, command.character):
        raise Moot("cannot_redirect", f"Act {action.roll} holds no Harm for that character.")
    yield HarmRedirected(action.roll, command.character, command.points)


def admit_shatter(table: RpgTable, command: Shatter, asker: Asker) -> Shatter:
    sheet = table.named(command.character)
    legend_of(sheet)
    return replace(command, character=sheet.id)


def shatter(table: RpgTable, command: Shatter, context: Context[RpgTable]) -> Iterator[Event]:
    sheet = table.sheet(command.character)
    legend_of(sheet)
    yield Shattered(sheet.id, sheet.crisis, None, command.reason)


RULES = (
    Rule(TakeHarm, admit_take_harm, take_harm, gm_only=True),
    Rule(RedirectHarm, admit_redirect_harm, redirect_harm),
    Rule(Shatter, admit_shatter, shatter, gm_only=True),
)
