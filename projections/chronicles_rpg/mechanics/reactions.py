"""What each character could do about a pending Action. A window opens only for those with something here.

Nothing may depend on the numbers of Plot Dice, only on how many are left: everyone sees who is being waited for.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicles_rpg.actions import Action, Side
from events.chronicles_rpg.attacks import Intercept
from events.chronicles_rpg.deeds import UseDeed
from events.chronicles_rpg.empowering import Empower
from events.chronicles_rpg.fates import SpendCritical, SpendFate
from events.chronicles_rpg.glimpses import Glimpse
from events.chronicles_rpg.harm import RedirectHarm
from events.chronicles_rpg.leverage import Leverage, Through
from events.chronicles_rpg.sheets import Sheet
from events.chronicles_rpg.spotlight import Payment, UseAbility
from events.chronicles_rpg.words import Boon, Kind, Talent, Tier, Timing
from projections.chronicles_rpg.labels import brief
from projections.chronicles_rpg.mechanics.groups import as_choice, dice_for, empowering_tags, tier_of, whole
from projections.chronicles_rpg.mechanics.resources import available, can_steal, deeds_left
from projections.chronicles_rpg.mechanics.verdicts import (
    NEUTRALISING_FACE,
    awaited,
    face_to_replace,
    harm_coming,
    leaders,
    prevails,
    roller_of,
    succeeding,
    swapped,
    with_side,
)
from projections.chronicles_rpg.state import RpgTable, active
from projections.views import Option


def could_react(table: RpgTable, action: Action, sheet: Sheet) -> bool:
    if not active(sheet):
        return False
    if action.kind != "twist":
        began_it = action.kind != "harm" and action.sides[0].character == sheet.id
        holding = Boon.PLOT in sheet.boons or (not sheet.locked and (sheet.saved or Boon.INSTANT in sheet.boons))
        fighting = table.combat is not None and sheet.id in table.combat.order
        if (holding and not began_it) or (table.plot.get(sheet.id) and (fighting or action.side_of(sheet.id))):
            return True
    return next(reactions_of(table, action, sheet), None) is not None


def reactions_of(table: RpgTable, action: Action, sheet: Sheet) -> Iterator[Option]:
    if table.ended or not active(sheet):
        return
    side = action.side_of(sheet.id)
    if action.kind != "twist":
        yield from _own(table, action, sheet, side) if side else _others(table, action, sheet)
        yield from _fates(table, action, sheet)
        if table.hindsight and table.hindsight.character == sheet.id and sheet.glimpses:
            yield Option("glimpse", "Glimpse: take back your last Action", Glimpse(sheet.id, table.hindsight.roll))
    if sheet.deed_options and sheet.owner and deeds_left(table, sheet.owner) and _threatens(action, side):
        for id_, option in sheet.deed_options.items():
            yield Option(
                f"deed.{id_}",
                f"Overrule it with a Legendary Deed: {option.name}",
                UseDeed(sheet.id, id_, roll=action.roll),
            )


def _threatens(action: Action, side: Side | None) -> bool:
    if side is None:
        return action.kind == "twist"
    return action.kind == "harm" or not prevails(action, side.character)


def _own(table: RpgTable, action: Action, sheet: Sheet, side: Side) -> Iterator[Option]:
    if sheet.owner and not side.empowered and (tags := empowering_tags(sheet)) and _could_win(action, side):
        steal = available(table, sheet.owner) == 0
        gain = "a Golden Opportunity" if prevails(action, sheet.id) else "a reroll"
        for word in tags.values() if not steal or can_steal(table, sheet.owner, 1) else ():
            label = f"Empower with {word} for {gain} ({'steal' if steal else 'spend'} 1 Spotlight)"
            yield Option(f"empower.{word}", label, Empower(action.roll, sheet.id, word, Payment(steal=steal)))
    if can_add_critical_harm(action, sheet):
        yield Option("critical", "Spend a Critical for 1 more Harm", SpendCritical(sheet.id, action.roll))
    if redirectable(table, action, sheet):
        yield Option("fortune", "Send 1 Harm to Fortune", RedirectHarm(action.roll, sheet.id))


def _could_win(action: Action, side: Side) -> bool:
    sixes = with_side(action, side.character, faces=(6,) * len(side.faces or ()))
    return bool(side.faces) and side.character in leaders(replace(action, sides=sixes))


def can_add_critical_harm(action: Action, sheet: Sheet) -> bool:
    """Every second Critical of the attacking Roll can add Harm to a hit."""
    if action.kind != "attack" or action.blow is None or action.blow.strike or awaited(action):
        return False
    actor = action.sides[0]
    earned = action.blow.critical < actor.criticals // 2
    return actor.character == sheet.id and earned and sheet.criticals > 0 and succeeding(action)


def redirectable(table: RpgTable, action: Action, sheet: Sheet) -> int:
    if not sheet.is_pc or action.blow is None:
        return 0
    room = min(harm_coming(table, action, sheet.id), whole(sheet.groups[Talent.FORTUNE]) - 1)
    return max(0, room - action.blow.to_fortune)


def _others(table: RpgTable, action: Action, sheet: Sheet) -> Iterator[Option]:
    if not (sheet.squad or sheet.boons or sheet.saved or sheet.abilities):
        return
    if can_intercept(table, action, sheet):
        yield Option("intercept", "Intercept: become the target", Intercept(action.roll, sheet.id))
    side = roller_of(action)
    if side is None or sheet.id in action.leveraged:
        return
    through = next(leverage_means(table, action, sheet, side), None)
    timing = LEVERAGE_TIMING[through or Through.FEATURE]
    fitting = (id_ for id_, group in sheet.groups.items() if side.tier in (Tier.ORDINARY, tier_of(group, side.tier)))
    dice = {id_: dice_for(sheet, id_, side.tier, timing) for id_ in fitting}
    if not any(dice.values()):
        return
    if through:
        group = side.group if side.group and dice.get(side.group) else max(dice, key=dice.__getitem__)
        command = Leverage(action.roll, sheet.id, tier=side.tier, **as_choice(sheet, group))
        yield Option("leverage", f"Leverage with {sheet.groups[group].name}", command)
    elif not sheet.locked:
        for id_, ability in sheet.abilities.items():
            if ability.grants is Boon.LEVERAGE and ability.cost <= available(table, sheet.owner):
                yield Option(f"ability.{id_}", f"Use {ability.name}, to Leverage", UseAbility(sheet.id, id_))


LEVERAGE_TIMING: dict[Through, Timing] = {
    Through.SQUAD: Timing.INSTANT,
    Through.FEATURE: Timing.INSTANT,
    Through.SAVED: Timing.SAVED,
    Through.PLOT: Timing.PLOT,
    Through.NARRATOR: Timing.INSTANT,
}


def leverage_means(table: RpgTable, action: Action, sheet: Sheet, side: Side) -> Iterator[Through]:
    """What would let `sheet` Leverage `side`, cheapest first. A Squad helps with Actions, never with defences."""
    if not sheet.locked:
        if side is action.sides[0] and action.kind != "chance" and _squad_mates(table, sheet, side.character):
            yield Through.SQUAD
        if Boon.LEVERAGE in sheet.boons:
            yield Through.FEATURE
        if sheet.saved:
            yield Through.SAVED
    if Boon.PLOT in sheet.boons:
        yield Through.PLOT


def can_intercept(table: RpgTable, action: Action, sheet: Sheet) -> bool:
    blow = action.blow
    if action.kind != "attack" or blow is None or not blow.physical or blow.intercepted or blow.strike:
        return False
    # A Goon has no dice to meet the attack with, and nor has an object.
    able = sheet.kind in (Kind.PC, Kind.ADVERSARY) and action.side_of(sheet.id) is None
    return able and _squad_mates(table, sheet, action.sides[-1].character)


def _squad_mates(table: RpgTable, sheet: Sheet, other: str) -> bool:
    return sheet.squad is not None and other in table.sheets and table.sheets[other].squad == sheet.squad


def camp_of(action: Action, character: str) -> str | None:
    """The side that a character's Fate is spent for, if the Action concerns them at all."""
    return character if action.side_of(character) else action.leveraged.get(character)


def fate_allowed(action: Action, camp: str) -> bool:
    """One Fate to an Action, or one to each side where Player Characters face each other."""
    rivals = sum(side.player for side in action.sides) > 1
    return camp not in action.fated if rivals else not action.fated


def _fates(table: RpgTable, action: Action, sheet: Sheet) -> Iterator[Option]:
    """Only Fates that would change how it ends."""
    camp = camp_of(action, sheet.id) if sheet.fates else None
    if camp is None or not fate_allowed(action, camp):
        return
    friend = any(side.player for side in action.sides if side.character == camp)
    strike = action.blow.strike_die if action.blow and succeeding(action) else None
    for fate in sorted(set(sheet.fates)):
        if strike is not None and strike < NEUTRALISING_FACE <= fate:
            command = SpendFate(action.roll, sheet.id, fate, action.sides[-1].character, strike)
            yield Option(f"fate.{fate}.goon", f"Fate: make the Goon's {strike} a {fate}, which neutralises it", command)
        for side in action.sides:
            old = face_to_replace(action, side, (side.character == camp) == friend)
            if side.faces and _turns_it(action, side, swapped(side.faces, old, fate), camp, friend):
                whose = "your" if side.character == sheet.id else f"{brief(table.sheets[side.character].name)}'s"
                label = f"Fate: make {whose} {old} a {fate}{effect_of_swap(action, side, old, fate)}"
                command = SpendFate(action.roll, sheet.id, fate, side.character, old)
                yield Option(f"fate.{fate}.{side.character}", label, command)


def effect_of_swap(action: Action, side: Side, old: int, new: int) -> str:
    """The end of a label: what becomes of the Action if `new` takes the place of that side's `old`."""
    faces = swapped(side.faces or (), old, new)
    if action.kind == "short":
        return f", for a total of {sum(faces)}"
    after = succeeding(replace(action, sides=with_side(action, side.character, faces=faces)))
    what, good, bad = ("attack", "hits", "misses") if action.kind == "attack" else ("Roll", "passes", "fails")
    ends = good if after else bad
    return f", but the {what} still {ends}" if after == succeeding(action) else f", so the {what} {ends}"


def _turns_it(action: Action, side: Side, faces: tuple[int, ...], camp: str, friend: bool) -> bool:
    if action.kind == "short":
        return (sum(faces) - sum(side.faces or ())) * (1 if friend else -1) < 0
    changed = replace(action, sides=with_side(action, side.character, faces=faces))
    return prevails(action, camp) != friend and prevails(changed, camp) == friend
