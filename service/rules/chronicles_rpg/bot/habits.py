"""Moves that every part of the bot makes alike."""

from events.chronicles_rpg.attacks import Attack
from events.chronicles_rpg.sheets import Sheet
from events.chronicles_rpg.words import Boon, Timing
from events.messages import Command
from projections.chronicles_rpg.mechanics.groups import whole
from projections.chronicles_rpg.state import RpgTable
from service.rules.ruleset import Move


def own_move(table: RpgTable, sheet: Sheet, command: Command) -> Move:
    return Move(table.answerers(sheet.owner)[0], command)


def attack_by(sheet: Sheet, target: Sheet) -> Attack:
    weapon = next((id_ for id_, group in sheet.groups.items() if group.weapon and group.wielded and whole(group)), None)
    if not sheet.is_pc:
        return Attack(sheet.id, target.id, group=weapon)
    return Attack(
        sheet.id, target.id, item=weapon, timing=Timing.QUICK if Boon.QUICK in sheet.boons else Timing.ORDINARY
    )
