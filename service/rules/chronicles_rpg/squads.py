"""A Squad gives up separate turns to share one Moment."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicles_rpg.sheets import Sheet
from events.chronicles_rpg.squads import JoinSquad, LeaveSquad, SquadJoined, SquadLeft
from events.messages import Event
from events.refusals import Moot, Refusal
from projections.chronicles_rpg.state import RpgTable
from service.rules.asking import Asker
from service.rules.chronicles_rpg.fights import start_turn, yet_to_act
from service.rules.chronicles_rpg.finding import controlled, require_able, require_standing
from service.rules.context import Context
from service.rules.ruleset import Rule


def admit_join_squad(table: RpgTable, command: JoinSquad, asker: Asker) -> JoinSquad:
    sheet = table.named(command.character)
    asker.require_consent(table, sheet.owner, sheet.name)
    require_able(table, sheet)
    if sheet.squad:
        raise Refusal("already_in_squad", f'{sheet.name} is in the Squad "{sheet.squad}", and must leave it first.')
    members = [one for one in table.sheets.values() if one.squad == command.squad]
    if members and not (asker.is_gm or asker.vouched or any(one.is_pc for one in members)):
        # A place in an enemy's Squad would be free Leverage against its every Action.
        raise Refusal("narrators_squad", "That Squad is the Narrator's. Start one that its members can join.")
    done = set(table.combat.acted) - set(table.combat.turn) if table.combat else set()
    fresh_turn_ahead = table.combat and sheet.id in yet_to_act(table)
    if sheet.id in done or ((sheet.lag or sheet.locked) and not fresh_turn_ahead):
        raise Refusal("already_acted", f"{sheet.name} has acted, and can join a Squad only before doing so.")
    if any(table.sheets[id_].squad == command.squad for id_ in done if id_ in table.sheets):
        raise Refusal("already_acted", "That Squad has had its Moment this round.")
    return replace(command, character=sheet.id)


def join_squad(table: RpgTable, command: JoinSquad, context: Context[RpgTable]) -> Iterator[Event]:
    require_standing(context, command.character)
    yield SquadJoined(table.sheet(command.character).id, command.squad)
    if table.combat and any(context.now.sheets[id_].squad == command.squad for id_ in table.combat.turn):
        yield from start_turn(context, command.character)


def _squad_left(sheet: Sheet) -> SquadLeft:
    if sheet.squad is None or sheet.leaving_squad:
        raise Moot("not_in_squad", f"{sheet.name} has no Squad to leave.")
    return SquadLeft(sheet.id, sheet.squad, pending=True)


def admit_leave_squad(table: RpgTable, command: LeaveSquad, asker: Asker) -> LeaveSquad:
    return LeaveSquad(_squad_left(controlled(table, command.character, asker)).character)


def leave_squad(table: RpgTable, command: LeaveSquad, context: Context[RpgTable]) -> Iterator[Event]:
    yield _squad_left(table.sheet(command.character))


RULES = (Rule(JoinSquad, admit_join_squad, join_squad), Rule(LeaveSquad, admit_leave_squad, leave_squad))
