"""Rolling against someone else's Action, and the rerolls that a gap in Potency brings."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import astuple, replace

from events.chronicles_rpg.actions import Action, DiceChanged, DiceEntered, DiceHeld, Side, TurnedUp
from events.chronicles_rpg.attacks import Parried
from events.chronicles_rpg.sheets import HeldParry, Sheet
from events.chronicles_rpg.words import Kind, Reach, TagKind, Tier
from events.messages import Event
from projections.chronicles_rpg.mechanics.groups import strongest, usual_defence, words_of
from projections.chronicles_rpg.mechanics.verdicts import (
    awaited,
    next_reroll,
    reroll_style,
    rerolls_of,
    roller_of,
    swapped,
)
from projections.chronicles_rpg.state import RpgTable
from projections.names import plain
from service.rules.chronicles_rpg.mechanics.choosing import Attempt, fallen_as, opening_side, plain_attempt, rolled
from service.rules.chronicles_rpg.mechanics.late_dice import LateDice, late_dice
from service.rules.context import Context
from service.rules.opposing_dice import fitted_to_pool


def opposing_side(sheet: Sheet, tags: Sequence[str], unguarded: bool, rolls: bool = True) -> Side:
    """Goons, objects and whoever has no dice left do not roll, and nor does the target of a Default Roll."""
    improvised = unguarded or tagged_for(sheet, TagKind.VULNERABLE, tags)
    rolls = rolls and sheet.kind in (Kind.PC, Kind.ADVERSARY) and strongest(sheet, sheet.groups) is not None
    return opening_side(sheet, faces=None if rolls else (), improvised=improvised, potency=sheet.potency - improvised)


def tagged_for(sheet: Sheet, kind: TagKind, tags: Sequence[str]) -> bool:
    return bool(sheet.tags) and not words_of(sheet, kind).keys().isdisjoint(map(plain, tags))


def resisted_by(opponents: Sequence[Sheet], tags: Sequence[str]) -> bool:
    return any(tagged_for(sheet, TagKind.RESISTANT, tags) for sheet in opponents)


def default_defence(table: RpgTable, action: Action, side: Side, named: str | None = None) -> Attempt:
    sheet = table.sheets[side.character]
    group = named if named in sheet.groups else usual_defence(sheet, action) or next(iter(sheet.groups))
    return plain_attempt(sheet, str(group), Tier.ORDINARY, side.improvised)


def as_if_defended(table: RpgTable, action: Action, named: Mapping[str, str | None]) -> Action:
    """For odds: those who have yet to roll take their usual defence."""
    sides = [
        default_defence(table, action, side, named.get(side.character)).as_side(side) if side.faces is None else side
        for side in action.sides
    ]
    return replace(action, sides=tuple(sides))


def unasked(action: Action, named: Mapping[str, str | None]) -> list[Side]:
    """Those who defend in the Action's own act. A Player Character chooses a defence, unless the Narrator names it."""
    return [side for side in action.sides[1:] if side.faces is None and (not side.player or named.get(side.character))]


def defend_at_once(
    context: Context[RpgTable],
    roll: int,
    named: Mapping[str, str | None],
    everyone: bool,
    entered: Sequence[int] | None = None,
) -> Iterator[Event]:
    """With `everyone`, the Narrator will not wait for choices. `entered` dice are the first defender's."""
    action = context.now.actions[roll]
    for side in awaited(action) if everyone else unasked(action, named):
        attempt = default_defence(context.now, context.now.actions[roll], side, named.get(side.character))
        yield from roll_defence(context, roll, side.character, attempt, entered, chosen=False)
        entered = None


def roll_defence(
    context: Context[RpgTable],
    roll: int,
    character: str,
    attempt: Attempt,
    entered: Sequence[int] | None = None,
    *,
    chosen: bool,
) -> Iterator[Event]:
    """A defence that its player has `chosen` is an act of its own, with its own dice."""
    sheet = context.now.sheets[character]
    if chosen:
        dice = LateDice(context, DiceHeld(roll, {}, {}))
        yield rolled(context, roll, sheet, attempt, "pool", entered)
    elif entered:
        dice = late_dice(context, roll)
        faces = fitted_to_pool(context.dice, f"{roll}.defence.{character}", entered, attempt.pool.dice)
        yield DiceEntered(*astuple(fallen_as(context.now.actions[roll], sheet, attempt, faces)))
    else:
        dice = late_dice(context, roll)
        faces = yield from dice.roll(f"defence.{character}", attempt.pool.dice)
        fallen = fallen_as(context.now.actions[roll], sheet, attempt, faces)
        held = 0 < len(faces) <= len(dice.held.faces.get(f"{roll}.defence.{character}", ()))
        yield TurnedUp(*astuple(fallen)) if held else fallen
    action = context.now.actions[roll]
    if not awaited(action) and rerolls_await(action, character):
        yield from potency_rerolls(context, roll)
    if sheet.parry and _parriable(action, sheet.parry, attempt):
        faces = yield from dice.roll(f"parry.{character}", sheet.parry.dice)
        yield Parried(roll, character, faces)
        own = context.now.actions[roll].sides[-1].faces or (6,)
        if max(faces) > min(own):
            yield DiceChanged(roll, character, swapped(own, min(own), max(faces)), "parry")


def rerolls_await(action: Action, defender: str) -> bool:
    """Whether Potency rerolls are still due: once for an attacker, and once for each defender against Goons."""
    return not action.fell or (action.sides[0].faces == () and action.sides[-1].character == defender)


def _parriable(action: Action, parry: HeldParry, defence: Attempt) -> bool:
    melee = action.blow is not None and action.blow.reach is Reach.MELEE and action.blow.physical
    return melee and defence.tier in (Tier.ORDINARY, parry.tier)


def potency_rerolls(context: Context[RpgTable], roll: int) -> Iterator[Event]:
    action = context.now.actions[roll]
    roller, rerolls = roller_of(action), rerolls_of(action)
    if roller is None or not roller.faces:
        return
    faces = roller.faces
    for _ in range(abs(rerolls)):
        if reroll := next_reroll(faces, rerolls > 0, reroll_style(action)):
            old, becomes = reroll
            faces = swapped(faces, old, int(context.dice.pick(f"{roll}.potency", [str(face) for face in becomes])))
    if faces != roller.faces:
        yield DiceChanged(roll, roller.character, faces, "potency")
