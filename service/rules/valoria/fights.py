"""Everyone rolls Body + Reflexes once, and then takes one turn a round in that order."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from events.messages import Event
from events.pools import Modifier, successes_in
from events.refusals import Moot, Refusal
from events.valoria.content import BODY, REFLEXES
from events.valoria.effects import EffectKind
from events.valoria.fights import (
    Combatant,
    EditFight,
    EndFight,
    EndRound,
    EndTurn,
    FightEdited,
    FightEnded,
    FightJoined,
    FightLeft,
    FightStarted,
    JoinFight,
    LeaveFight,
    Moved,
    MoveSpaces,
    RoundStarted,
    StartFight,
)
from events.valoria.rolls import RollKind
from events.valoria.sheets import Sheet
from events.valoria.words import Condition, Side
from projections.odds import chances
from projections.prose import counted
from projections.valoria.state import ValoriaTable
from service.rules.asking import Asker
from service.rules.context import Context
from service.rules.previews import Preview
from service.rules.ruleset import Rule
from service.rules.valoria import finding
from service.rules.valoria.mechanics import pools, turns
from service.rules.valoria.mechanics.pools import admit_modifier

Closing = TypeVar("Closing", EndRound, EndFight)

ENDS_WITH_THE_FIGHT = frozenset({EffectKind.ASSIST, EffectKind.SPELL_WEAPON})


def admit_start_fight(table: ValoriaTable, command: StartFight, asker: Asker) -> StartFight:
    if command.characters is None:
        sheets = [sheet for sheet in table.sheets.values() if _takes_part(sheet)]
    else:
        sheets = [finding.character(table, asked) for asked in command.characters]
    if not sheets:
        raise Refusal("nobody_to_fight", "There is nobody here to fight.")
    return replace(command, characters=tuple(dict.fromkeys(sheet.id for sheet in sheets)))


def _takes_part(sheet: Sheet) -> bool:
    return not (sheet.away or sheet.condition is Condition.DEAD or (sheet.fallen and sheet.side is Side.FOES))


def start_fight(table: ValoriaTable, command: StartFight, context: Context[ValoriaTable]) -> Iterator[Event]:
    if table.combat:
        raise Moot("fight_under_way", "A fight is already under way.")
    # The fight goes ahead without anyone whom a ruling has taken out of the game.
    sheets = [table.sheets[id_] for id_ in command.characters or () if id_ in table.sheets]
    if not sheets:
        raise Moot("nobody_to_fight", "There is nobody here to fight.")
    yield FightStarted(context.number, command.title)
    order = []
    for place, sheet in enumerate(sheets):
        faces = yield from pools.roll(context, _initiative(sheet), f"initiative.{sheet.id}")
        order.append(_combatant(table, sheet, faces, (context.number, place)))
    yield FightJoined(tuple(sheet.id for sheet in sheets), _ranked(order))
    yield RoundStarted(1)


def admit_join_fight(table: ValoriaTable, command: JoinFight, asker: Asker) -> JoinFight:
    sheet = finding.controlled(table, command.character, asker)
    admit_modifier(command.modifier, asker)
    _require_outside(table, sheet)
    return replace(command, character=sheet.id)


def forecast_join_fight(table: ValoriaTable, command: JoinFight, asker: Asker) -> Preview:
    pool = _initiative(table.sheets[command.character], command.modifier).pool
    return pools.ValoriaPreview(pool=pool, odds={f"initiative_{n}": float(p) for n, p in enumerate(chances(pool.dice))})


def join_fight(table: ValoriaTable, command: JoinFight, context: Context[ValoriaTable]) -> Iterator[Event]:
    sheet = finding.sheet_of(table, command.character)
    _require_outside(table, sheet)
    faces = yield from pools.roll(context, _initiative(sheet, command.modifier), "pool", command.dice)
    latecomer = _combatant(table, sheet, faces, (context.number, 0))
    yield FightJoined((sheet.id,), _ranked([*turns.fight(table).order, latecomer]))


def _require_outside(table: ValoriaTable, sheet: Sheet) -> None:
    if sheet.id in turns.fight(table).characters:
        raise Moot("already_in_fight", f"{sheet.name} is already in the fight.")


def _initiative(sheet: Sheet, modifier: Modifier | None = None) -> pools.Throw:
    """The fallen roll too, for the place that they will take once healed."""
    if sheet.fallen:
        sheet = replace(sheet, condition=Condition.CRITICAL)
    return pools.gather(sheet, RollKind.INITIATIVE, BODY, [REFLEXES], modifier)


def _combatant(table: ValoriaTable, sheet: Sheet, faces: Sequence[int], joined: tuple[int, int]) -> Combatant:
    player = table.seats_player(sheet.owner)
    return Combatant(character=sheet.id, initiative=successes_in(faces), pool=len(faces), player=player, joined=joined)


def _ranked(order: Iterable[Combatant]) -> tuple[Combatant, ...]:
    return tuple(sorted(order, key=lambda one: (-one.initiative, -one.pool, not one.player, one.joined)))


def admit_leave_fight(table: ValoriaTable, command: LeaveFight, asker: Asker) -> LeaveFight:
    return replace(command, character=finding.character(table, command.character).id)


def leave_fight(table: ValoriaTable, command: LeaveFight, context: Context[ValoriaTable]) -> Iterator[Event]:
    sheet = finding.sheet_of(table, command.character)
    turns.require_fighting(table, sheet)
    if table.turn_of(sheet.id):
        yield from turns.finish(context, sheet.id)
    yield FightLeft(sheet.id, sheet.name, command.reason)
    yield from _stand_down(context, sheet.id)


def _stand_down(context: Context[ValoriaTable], character: str) -> Iterator[Event]:
    yield from turns.lapse_from(context.now, character)
    yield from turns.lapse_on(context.now.sheets[character], ENDS_WITH_THE_FIGHT)


def admit_move(table: ValoriaTable, command: MoveSpaces, asker: Asker) -> MoveSpaces:
    sheet = finding.controlled(table, command.character, asker)
    turns.require_fighting(table, sheet)
    turn = turns.require_turn(table, sheet, asker)
    if turn and command.spaces > (left := max(0, sheet.movement - turn.moved)):
        raise Refusal("too_far", f"{sheet.name} has {counted(left, 'space')} left to move this turn.", left=left)
    return replace(command, character=sheet.id)


def move(table: ValoriaTable, command: MoveSpaces, context: Context[ValoriaTable]) -> Iterator[Event]:
    sheet = finding.sheet_of(table, command.character)
    _require_able_to_have_a_turn(table, sheet)
    yield from turns.claim(context, sheet.id)
    if turn := context.now.turn_of(sheet.id):
        left = max(0, sheet.movement - turn.moved)
        yield Moved(sheet.id, min(left, command.spaces), max(0, left - command.spaces))


def admit_end_turn(table: ValoriaTable, command: EndTurn, asker: Asker) -> EndTurn:
    turn = turns.fight(table).turn
    if turn is None:
        raise Refusal("no_turn", "Nobody in the fight can act.")
    sheet = finding.controlled(table, command.character or turn.character, asker)
    turns.require_fighting(table, sheet)
    turns.require_turn(table, sheet, asker)
    return EndTurn(sheet.id)


def end_turn(table: ValoriaTable, command: EndTurn, context: Context[ValoriaTable]) -> Iterator[Event]:
    sheet = table.sheets.get(command.character or "")
    if sheet is None:
        raise Moot("no_turn", "There is no such turn to end.")
    _require_able_to_have_a_turn(table, sheet)
    yield from turns.claim(context, sheet.id)
    yield from turns.finish(context, sheet.id)


def _require_able_to_have_a_turn(table: ValoriaTable, sheet: Sheet) -> None:
    turns.require_fighting(table, sheet)
    if not sheet.able:
        raise Moot("no_turn", f"{sheet.name} has no turn.")


def admit_in_fight(table: ValoriaTable, command: Closing, asker: Asker) -> Closing:
    turns.fight(table)
    return command


def end_round(table: ValoriaTable, command: EndRound, context: Context[ValoriaTable]) -> Iterator[Event]:
    combat = turns.fight(table)
    if combat.turn:
        yield from turns.finish(context, combat.turn.character)
    for id_ in combat.characters:
        if id_ not in turns.fight(context.now).acted:
            yield from turns.pass_over(context, id_)
    yield RoundStarted(combat.round + 1)


def end_fight(table: ValoriaTable, command: EndFight, context: Context[ValoriaTable]) -> Iterator[Event]:
    combat = turns.fight(table)
    yield FightEnded(combat.id, combat.round)
    for id_ in combat.characters:
        yield from _stand_down(context, id_)


def admit_edit_fight(table: ValoriaTable, command: EditFight, asker: Asker) -> EditFight:
    turns.fight(table)
    initiative = {}
    for asked, successes in command.initiative.items():
        sheet = finding.character(table, asked)
        turns.require_fighting(table, sheet)
        initiative[sheet.id] = successes
    return replace(command, initiative=initiative)


def edit_fight(table: ValoriaTable, command: EditFight, context: Context[ValoriaTable]) -> Iterator[Event]:
    combat = turns.fight(table)
    order = (replace(one, initiative=command.initiative.get(one.character, one.initiative)) for one in combat.order)
    used = {name: getattr(command, name) for name in ("moved", "action_used", "minor_action_used")}
    turn = combat.turn and replace(combat.turn, **{name: value for name, value in used.items() if value is not None})
    yield FightEdited(command.round or combat.round, _ranked(order), turn, command.reason)


RULES: tuple[Rule[ValoriaTable, Any], ...] = (
    Rule(StartFight, admit_start_fight, start_fight, gm_only=True),
    Rule(JoinFight, admit_join_fight, join_fight, forecast_join_fight),
    Rule(LeaveFight, admit_leave_fight, leave_fight, gm_only=True),
    Rule(MoveSpaces, admit_move, move),
    Rule(EndTurn, admit_end_turn, end_turn),
    Rule(EndRound, admit_in_fight, end_round, gm_only=True),
    Rule(EditFight, admit_edit_fight, edit_fight, gm_only=True),
    Rule(EndFight, admit_in_fight, end_fight, gm_only=True),
)
