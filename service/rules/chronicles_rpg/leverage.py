"""Leverage: roll your own dice, then trade one face into someone else's pending Roll."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicles_rpg.actions import DiceChanged, Offer, Passed, Side
from events.chronicles_rpg.leverage import Leverage, Leveraged, SwapDie, Through
from events.chronicles_rpg.sheets import Sheet
from events.chronicles_rpg.words import Boon, Tier, Timing
from events.messages import Event
from events.refusals import Moot, Refusal
from projections.chronicles_rpg.mechanics.groups import penalties_on
from projections.chronicles_rpg.mechanics.reactions import LEVERAGE_TIMING, leverage_means
from projections.chronicles_rpg.mechanics.verdicts import nearest_face, succeeding, swapped
from projections.chronicles_rpg.odds import as_odds, chance_with_help
from projections.chronicles_rpg.state import RpgTable
from projections.names import by_id
from service.rules.asking import Asker
from service.rules.chronicles_rpg.finding import controlled, require_able, require_standing
from service.rules.chronicles_rpg.mechanics.acting import action_taken
from service.rules.chronicles_rpg.mechanics.choosing import RpgPreview, group_of, pool_for, require_dice, resolve_choice
from service.rules.chronicles_rpg.mechanics.reacting import (
    require_face,
    require_unturned,
    same_way,
    side_with_dice,
    standing,
)
from service.rules.chronicles_rpg.mechanics.window import on_top, open_to_change, pending
from service.rules.context import Context
from service.rules.previews import Pool, Preview
from service.rules.ruleset import Rule


def admit_leverage(table: RpgTable, command: Leverage, asker: Asker) -> Leverage:
    sheet = controlled(table, command.character, asker)
    action = open_to_change(table, command.roll, asker)
    side = side_with_dice(action, command.side and table.named(command.side).id)
    require_able(table, sheet)
    if side.character == sheet.id:
        raise Refusal("own_roll", f"{sheet.name} can Leverage only someone else's Roll.")
    if sheet.id in action.leveraged:
        raise Refusal("already_leveraged", f"{sheet.name} has already Leveraged this Roll.")
    means = list(leverage_means(table, action, sheet, side))
    through = command.through or next(iter(means), None)
    if sheet.locked and through is not Through.PLOT:
        raise Refusal("locked", f"{sheet.name} can take no more Actions until their next Moment.")
    if through is Through.NARRATOR:
        asker.require_gm("grant Leverage")
    elif through not in means:
        raise Refusal("cannot_leverage", f"{sheet.name} needs a Squad mate's Action, a Saved Action or a feature.")
    usual = side.group if side.group in sheet.groups else None
    command = resolve_choice(sheet, replace(command, character=sheet.id, side=side.character, through=through), usual)
    if side.tier is Tier.EXTRAORDINARY and command.tier is not Tier.EXTRAORDINARY:
        raise Refusal("extraordinary_required", "Only an Extraordinary Dice Group can Leverage an Extraordinary Roll.")
    require_dice(sheet, command, penalties_on(sheet, group_of(command), _timing(command)))
    return replace(command, stood=standing(table, succeeding(action)))


def _timing(command: Leverage) -> Timing:
    return LEVERAGE_TIMING[command.through or Through.NARRATOR]


def _pool(sheet: Sheet, command: Leverage) -> Pool:
    by_id(sheet.groups, group_of(command), "Dice Group")
    return pool_for(sheet, group_of(command), command.tier, penalties_on(sheet, group_of(command), _timing(command)))


def leverage(table: RpgTable, command: Leverage, context: Context[RpgTable]) -> Iterator[Event]:
    require_standing(context, command.character)
    side, sheet = side_with_dice(pending(table, command.roll), command.side), table.sheet(command.character)
    require_unturned(command.stood, succeeding(table.actions[command.roll]))
    faces = context.dice.roll("pool", _pool(sheet, command).dice, entered=command.dice)
    boons = {Through.FEATURE: [Boon.LEVERAGE], Through.PLOT: [Boon.PLOT]}.get(command.through or Through.NARRATOR, [])
    yield action_taken(sheet, _timing(command), *boons)
    yield Leveraged(command.roll, sheet.id, side.character, group_of(command), faces)


def forecast_leverage(table: RpgTable, command: Leverage, asker: Asker) -> Preview:
    action, pool = pending(table, command.roll), _pool(table.sheet(command.character), command)
    return RpgPreview(
        pool=pool, odds=as_odds(chance_with_help(action, side_with_dice(action, command.side), pool.dice))
    )


def _offer(table: RpgTable, roll: int) -> tuple[Offer, Side]:
    action = pending(table, roll)
    if action.offer is None:
        raise Moot("no_leverage", f"Nobody is Leveraging act {roll}.")
    return action.offer, side_with_dice(action, action.offer.side)


def admit_swap_die(table: RpgTable, command: SwapDie, asker: Asker) -> SwapDie:
    offer, side = _offer(table, on_top(table, command.roll, asker).roll)
    controlled(table, offer.character, asker)
    require_face(replace(side, faces=offer.faces), command.give)
    require_face(side, command.take)
    return command


def swap_die(table: RpgTable, command: SwapDie, context: Context[RpgTable]) -> Iterator[Event]:
    offer, side = _offer(table, command.roll)
    faces, given = side.faces or (), nearest_face(offer.faces, command.give)
    if same_way(faces, command.take, command.give, given):
        yield DiceChanged(command.roll, side.character, swapped(faces, command.take, given), "leverage")
    else:
        # A ruling has changed the dice, and a swap that was meant to help must not hinder.
        yield Passed(command.roll, offer.character)


RULES = (Rule(Leverage, admit_leverage, leverage, forecast_leverage), Rule(SwapDie, admit_swap_die, swap_die))
