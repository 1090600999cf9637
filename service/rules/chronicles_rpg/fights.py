"""Taking Moments in turn. The turn belongs to characters, never to a place in the order."""

from collections.abc import Iterator, Sequence
from typing import Any

from events.chronicles_rpg.fights import (
    EndFight,
    EndRound,
    EndTurn,
    FightEnded,
    FightJoined,
    FightLeft,
    FightStarted,
    JoinFight,
    LeaveFight,
    RoundStarted,
    StartFight,
    TurnEnded,
    TurnResumed,
)
from events.chronicles_rpg.words import Kind
from events.messages import Command, Event
from events.refusals import Moot, Refusal
from projections.chronicles_rpg.mechanics.verdicts import awaited
from projections.chronicles_rpg.state import Combat, RpgTable, active, less_all
from projections.prose import listed
from service.rules.asking import Asker
from service.rules.chronicles_rpg.finding import controlled, require_able
from service.rules.chronicles_rpg.mechanics.moments import every_pool, expire_saved, leave_squads, start_moments
from service.rules.chronicles_rpg.mechanics.window import asked_about, close
from service.rules.context import Context
from service.rules.ruleset import Rule


def fight_of(table: RpgTable) -> Combat:
    if table.combat is None:
        raise Moot("no_fight", "No turns are being taken.")
    return table.combat


def yet_to_act(table: RpgTable) -> list[str]:
    combat = fight_of(table)
    return [id_ for id_ in combat.order if id_ not in combat.acted and active(table.sheets[id_])]


def next_turn(context: Context[RpgTable]) -> Iterator[Event]:
    """If it is nobody's turn, give it to the next who has not had one."""
    combat = fight_of(context.now)
    if combat.turn or not any(active(context.now.sheets[id_]) for id_ in combat.order):
        return
    if not yet_to_act(context.now):
        yield from _new_round(context)
    yield from start_turn(context, yet_to_act(context.now)[0])


def start_turn(context: Context[RpgTable], character: str) -> Iterator[Event]:
    waiting = yet_to_act(context.now)
    yield from leave_squads(
        context, [one.id for one in context.now.squad_of(context.now.sheets[character]) if one.id in waiting]
    )
    squad = [one for one in context.now.squad_of(context.now.sheets[character]) if one.id in waiting]
    early = fight_of(context.now).early
    if resumed := tuple([one.id for one in squad if one.id in early]):
        yield TurnResumed(resumed)
    if squad:
        fresh = [one.id for one in squad if one.id not in early]
        yield from start_moments(context, fresh, [one.owner for one in squad], turn=bool(fresh))


def _new_round(context: Context[RpgTable]) -> Iterator[Event]:
    """Those outside the order have no turn, and so begin their Moment with the round."""
    combat, sheets = fight_of(context.now), context.now.sheets
    yield RoundStarted(combat.round + 1)
    fighting = {sheets[id_].owner for id_ in combat.order if active(sheets[id_])}
    bystanders = [id_ for id_ in sheets if id_ not in combat.order]
    pools = [pool for pool in every_pool(context.now) if pool not in fighting]
    if bystanders or pools:
        yield from start_moments(context, bystanders, pools)


def _end_turns(context: Context[RpgTable], characters: Sequence[str]) -> Iterator[Event]:
    for action in tuple(context.now.actions.values()):
        if action.sides and action.sides[0].character in characters:
            yield from close(context, action.roll)
    if characters:
        yield TurnEnded(tuple(characters))
        yield from expire_saved(context, characters)


def admit_start_fight(table: RpgTable, command: StartFight, asker: Asker) -> StartFight:
    _require_no_fight(table)
    present = [sheet for sheet in table.sheets.values() if active(sheet) and sheet.kind is not Kind.OBJECT]
    named = [table.named(asked) for asked in command.characters or ()]
    sheets = named or sorted(present, key=lambda sheet: not sheet.is_pc)
    if not sheets:
        raise Refusal("nobody_to_fight", "There is nobody to take turns.")
    for sheet in sheets:
        require_able(table, sheet)
    return StartFight(tuple(dict.fromkeys(sheet.id for sheet in sheets)), command.title)


def _require_no_fight(table: RpgTable) -> None:
    if table.combat:
        raise Moot("fight_under_way", "Turns are already being taken.")


def start_fight(table: RpgTable, command: StartFight, context: Context[RpgTable]) -> Iterator[Event]:
    _require_no_fight(table)
    order = tuple(id_ for id_ in command.characters or () if id_ in table.sheets)
    yield FightStarted(context.number, order, command.title)
    yield from next_turn(context)


def admit_join_fight(table: RpgTable, command: JoinFight, asker: Asker) -> JoinFight:
    combat, sheet = fight_of(table), table.named(command.character)
    require_able(table, sheet)
    before = command.before and table.named(command.before).id
    if before and before not in less_all(combat.order, sheet.id):
        raise Refusal("not_in_fight", f"{table.sheets[before].name} has no place in the order to go before.")
    return JoinFight(sheet.id, before)


def join_fight(table: RpgTable, command: JoinFight, context: Context[RpgTable]) -> Iterator[Event]:
    order = less_all(fight_of(table).order, table.sheet(command.character).id)
    at = order.index(command.before) if command.before in order else len(order)
    yield FightJoined(command.character, (*order[:at], command.character, *order[at:]))
    yield from next_turn(context)


def admit_leave_fight(table: RpgTable, command: LeaveFight, asker: Asker) -> LeaveFight:
    command = LeaveFight(table.named(command.character).id, command.reason)
    _require_fighting(table, command.character)
    return command


def _require_fighting(table: RpgTable, character: str) -> None:
    if character not in fight_of(table).order:
        raise Moot("not_in_fight", "That character is not in the turn order.")


def leave_fight(table: RpgTable, command: LeaveFight, context: Context[RpgTable]) -> Iterator[Event]:
    _require_fighting(table, command.character)
    yield FightLeft(command.character, command.reason)
    yield from next_turn(context)


def admit_end_turn(table: RpgTable, command: EndTurn, asker: Asker) -> EndTurn:
    turn = fight_of(table).turn
    narrator = asker.is_gm or asker.vouched
    if command.character:
        own = [controlled(table, command.character, asker).id]
    else:
        own = [id_ for id_ in turn if narrator or table.sheets[id_].owner == asker.member]
    if not asker.vouched and (not set(own) <= set(turn) or not (own or narrator)):
        raise Refusal("not_your_turn", f"It is the turn of {listed(table.sheets[id_].name for id_ in turn)}.")
    for action in table.actions.values():
        if action.sides and action.sides[0].character in own and not narrator:
            others = [
                id_
                for id_ in (*(action.waiting or ()), *asked_about(action))
                if table.sheets[id_].owner != asker.member
            ]
            if others or awaited(action) or table.interrupted(action.roll):
                asker.wait_for_prompt(f"Others have yet to answer act {action.roll}.")
    round_ = fight_of(table).round if table.rules_version >= 2 else None
    return EndTurn(own[0] if command.character else None, tuple(own), round_)


def end_turn(table: RpgTable, command: EndTurn, context: Context[RpgTable]) -> Iterator[Event]:
    combat = fight_of(table)
    if command.characters and set(command.characters).isdisjoint(combat.turn):
        yield from _skip_to(context, command)
    yield from _end_turns(context, [id_ for id_ in fight_of(context.now).turn if id_ in command.characters])
    yield from next_turn(context)


def _has_turns(table: RpgTable, character: str) -> bool:
    return character in fight_of(table).order and active(table.sheets[character])


def _skip_to(context: Context[RpgTable], command: EndTurn) -> Iterator[Event]:
    """A ruling has left an earlier turn unended. Skipping to this one keeps all later turns in step."""
    table, combat = context.now, fight_of(context.now)
    fighters = [id_ for id_ in command.characters if _has_turns(table, id_)]
    due = [id_ for id_ in fighters if id_ not in combat.acted]
    # Only its round tells a turn that is still to come from one that has been ended twice.
    coming = [id_ for id_ in fighters if id_ in combat.early or (command.round or 0) > combat.round]
    if not (due or coming):
        raise Moot("not_your_turn", "That turn is over.")
    character = (due or coming)[0]
    if command.round is None:
        yield from _end_turns(context, combat.turn)
        if not due:
            yield from _new_round(context)
        yield from start_turn(context, character)
        return
    # The turns between pass in their order. Ending one can land a blow that takes the character out of play.
    while character not in (now := fight_of(context.now)).turn and _has_turns(context.now, character):
        yield from _end_turns(context, now.turn)
        yield from next_turn(context)


def admit_in_fight(table: RpgTable, command: Any, asker: Asker) -> Any:
    fight_of(table)
    return command


def end_round(table: RpgTable, command: Command, context: Context[RpgTable]) -> Iterator[Event]:
    yield from _end_turns(context, fight_of(table).turn)
    yield from _new_round(context)
    yield from next_turn(context)


def end_fight(table: RpgTable, command: EndFight, context: Context[RpgTable]) -> Iterator[Event]:
    combat = fight_of(table)
    yield FightEnded(combat.id, combat.round)
    yield from start_moments(context, list(table.sheets), every_pool(table))


RULES = (
    Rule(StartFight, admit_start_fight, start_fight, gm_only=True),
    Rule(JoinFight, admit_join_fight, join_fight, gm_only=True),
    Rule(LeaveFight, admit_leave_fight, leave_fight, gm_only=True),
    Rule(EndTurn, admit_end_turn, end_turn),
    Rule(EndRound, admit_in_fight, end_round, gm_only=True),
    Rule(EndFight, admit_in_fight, end_fight, gm_only=True),
)
