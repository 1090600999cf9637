"""A turn is a move, an action and a minor action. It passes to the first in the order who has not had one."""

from collections.abc import Collection, Iterator

from events.messages import Event
from events.refusals import Moot, Refusal
from events.valoria.effects import EffectEnded, EffectKind
from events.valoria.fights import Effort, EffortSpent, RoundStarted, Turn, TurnEnded, TurnStarted
from events.valoria.sheets import Sheet
from projections.valoria.state import Combat, ValoriaTable
from service.rules.asking import Asker
from service.rules.context import Context

UNTIL_NEXT_TURN = frozenset({EffectKind.DEFEND, EffectKind.DEFENSIVE_CASTING, EffectKind.WARD})


def fight(table: ValoriaTable) -> Combat:
    if table.combat is None:
        raise Moot("no_fight", "There is no fight.")
    return table.combat


def require_fighting(table: ValoriaTable, sheet: Sheet) -> Combat:
    combat = fight(table)
    if sheet.id not in combat.characters:
        raise Moot("not_in_fight", f"{sheet.name} is not in the fight.")
    return combat


def require_standing(sheet: Sheet) -> None:
    if sheet.fallen:
        raise Refusal("incapacitated", f"{sheet.name} is {sheet.condition}, and cannot act.")


def require_present(table: ValoriaTable, character: str, target: str | None) -> None:
    """For `decide`: the fallen do nothing, and nor does one who has gone."""
    sheet = table.sheets.get(character)
    if sheet is None:
        if character in table.removed:
            raise Moot("already_gone", f'"{character}" has left the game.')
    elif sheet.fallen:
        raise Moot("incapacitated", f"{sheet.name} is {sheet.condition}, and cannot act.")
    elif character in table.withdrawn and not table.fighting(character) and target and table.fighting(target):
        raise Moot("not_in_fight", f"{sheet.name} has left the fight.")


def require_turn(table: ValoriaTable, sheet: Sheet, asker: Asker) -> Turn | None:
    """The character's turn, or None if they are in no fight and may act when they like."""
    require_standing(sheet)
    if spell := table.window_of(sheet.id):
        asker.wait_for_prompt(f"{sheet.name}'s {spell.name} is still waiting on a counterspell.")
    if table.combat is None or not table.fighting(sheet.id):
        return None
    if (turn := table.turn_of(sheet.id)) is None:
        # In a ruling, `claim` hands the turn to whoever acted, so being out of turn is not reported to the GM.
        if asker.vouched:
            return Turn(sheet.id)
        whose = table.sheets[table.combat.turn.character].name if table.combat.turn else "nobody"
        raise Refusal("not_your_turn", f"It is {whose}'s turn, not {sheet.name}'s.")
    return turn


def require_effort(table: ValoriaTable, sheet: Sheet, asker: Asker, effort: Effort, *, attacking: bool = False) -> None:
    if (turn := require_turn(table, sheet, asker)) is None:
        return
    if effort == "minor_action":
        if turn.minor_action_used:
            raise Refusal("minor_action_used", f"{sheet.name} has used this turn's minor action.")
    elif turn.action_used:
        raise Refusal("action_used", f"{sheet.name} has used this turn's action.")
    elif turn.attack_begun and not attacking:
        raise Refusal("attack_begun", f"{sheet.name} has played a card for an attack, and the action must be that.")


def require_reach(table: ValoriaTable, sheet: Sheet, target: Sheet) -> None:
    """Otherwise someone outside a fight could act on it as often as they liked."""
    if table.fighting(target.id) and not table.fighting(sheet.id):
        raise Refusal("join_fight_first", f"{target.name} is in the fight. {sheet.name} must join it first.")


def spend(context: Context[ValoriaTable], character: str, effort: Effort) -> Iterator[Event]:
    sheet = context.now.sheets[character]
    if sheet.away and context.now.fighting(character):
        raise Moot("no_turn", f"{sheet.name} is away, and has no turn.")
    yield from claim(context, character)
    if context.now.turn_of(character):
        yield EffortSpent(character, effort)


def claim(context: Context[ValoriaTable], character: str) -> Iterator[Event]:
    """Give the turn to whoever is acting.

    In live play they have it already. After a ruling the order may differ from the one that the table played in, and
    the turns then follow what was played, so that rounds still pass and stances still lapse.
    """
    table, combat = context.now, context.now.combat
    if combat is None or not table.fighting(character) or table.turn_of(character) or not table.sheets[character].able:
        return
    if combat.turn and combat.turn != Turn(combat.turn.character):
        yield from finish(context, combat.turn.character)
    if character in combat.acted:
        yield RoundStarted(combat.round + 1)
    yield from _begin(context, character)


def advance(context: Context[ValoriaTable]) -> Iterator[Event]:
    """See that the turn is with someone who can take it, if anyone can."""
    while combat := context.now.combat:
        able = [id_ for id_ in combat.characters if context.now.sheets[id_].able]
        if combat.turn:
            if combat.turn.character in able:
                return
            yield from finish(context, combat.turn.character)
        elif not able:
            return
        elif (next_ := next((id_ for id_ in combat.characters if id_ not in combat.acted), None)) is None:
            yield RoundStarted(combat.round + 1)
        else:
            yield from (_begin if next_ in able else pass_over)(context, next_)


def finish(context: Context[ValoriaTable], character: str) -> Iterator[Event]:
    yield from lapse_on(context.now.sheets[character], {EffectKind.SPELL_WEAPON})
    yield TurnEnded(character)


def pass_over(context: Context[ValoriaTable], character: str) -> Iterator[Event]:
    yield TurnEnded(character, skipped=True)
    yield from lapse_from(context.now, character)


def _begin(context: Context[ValoriaTable], character: str) -> Iterator[Event]:
    yield TurnStarted(character)
    yield from lapse_from(context.now, character)


def lapse_from(table: ValoriaTable, source: str) -> Iterator[Event]:
    """End whatever lasts until this character's next turn, whoever it is on."""
    for sheet in table.sheets.values():
        for effect in sheet.effects:
            if effect.source == source and effect.kind in UNTIL_NEXT_TURN:
                yield EffectEnded(sheet.id, effect.id, effect.name, "lapsed")


def lapse_on(sheet: Sheet, kinds: Collection[EffectKind]) -> Iterator[Event]:
    return (EffectEnded(sheet.id, effect.id, effect.name, "lapsed") for effect in sheet.effects if effect.kind in kinds)
