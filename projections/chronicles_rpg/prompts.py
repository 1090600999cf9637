"""The decisions that a game is waiting for."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from events.chronicles_rpg.actions import Action, Offer, Pass
from events.chronicles_rpg.attacks import Defend
from events.chronicles_rpg.calls import DeclineCall, RollCalled
from events.chronicles_rpg.details import JudgeDetail
from events.chronicles_rpg.empowering import DefineOpportunity
from events.chronicles_rpg.leverage import SwapDie
from events.chronicles_rpg.plot_dice import PlotEffect, UsePlotDie
from events.chronicles_rpg.rolls import Roll
from events.chronicles_rpg.sheets import Sheet
from events.chronicles_rpg.words import MOST_DICE, TALENTS_IN, Approval, GroupKind, TagKind, Talent, Tier
from projections.chronicles_rpg.labels import brief, labeller
from projections.chronicles_rpg.mechanics.groups import (
    as_choice,
    called_talents,
    defending_groups,
    dice_for,
    tier_of,
    usual_defence,
    words_of,
)
from projections.chronicles_rpg.mechanics.reactions import effect_of_swap, reactions_of
from projections.chronicles_rpg.mechanics.verdicts import awaited, face_to_replace, harm_coming, harm_due, succeeding
from projections.chronicles_rpg.state import RpgTable, active
from projections.labels import fitted
from projections.prose import because, counted, sentence, spaced
from projections.views import Input, Option, Prompt, Viewer


def prompts(table: RpgTable, viewer: Viewer) -> Iterator[Prompt]:
    for action in table.actions.values():
        if not table.interrupted(action.roll):
            yield from _about(table, action, viewer)
    for id_, call in table.calls.items():
        sheet = table.sheets[call.character]
        text = because(f"{sheet.name} is asked to roll {called_for(call)} (a {call.threshold} passes)", call.reason)
        options = (*_attempts(table, call), Option("decline", "Do not try", DeclineCall(id_), default=True))
        yield _ask(table, id_, "roll", sheet, text, options)
    for roll, character in table.opportunities.items():
        words = Option("define", "Define it", DefineOpportunity(roll), input=Input("text", "The Golden Opportunity"))
        options = (words, Option("skip", "Leave it out of the log", DefineOpportunity(roll), default=True))
        text = f"What Golden Opportunity does {table.sheets[character].name} find, in the Roll of act {roll}?"
        yield Prompt(
            id=f"{roll}.golden", kind="golden", character=character, members=table.gms, text=text, options=options
        )
    for sheet in table.sheets.values():
        if sheet.details:
            yield from _details(table, sheet)


def called_for(call: RollCalled) -> str:
    category = next((name for name, talents in TALENTS_IN.items() if talents == call.talents), None)
    return ("Low-" if call.low else "") + (category or call.talents[0]).title()


def _ask(table: RpgTable, id_: str, kind: str, sheet: Sheet, text: str, options: Iterable[Option]) -> Prompt:
    members = table.answerers(sheet.owner)
    fitted = labeller()
    options = tuple([replace(option, label=fitted(option.label)) for option in options])
    return Prompt(id=id_, kind=kind, character=sheet.id, members=members, text=text, options=options)


def _about(table: RpgTable, action: Action, viewer: Viewer) -> Iterator[Prompt]:
    roll = action.roll
    if action.offer:
        sheet = table.sheets[action.offer.character]
        text = f"{_standing(table, action)}. {sheet.name} rolled {spaced(action.offer.faces)}. Swap one die in?"
        yield _ask(table, f"{roll}.swap", "swap", sheet, text, _swaps(action, action.offer))
        return
    for side in awaited(action):
        sheet = table.sheets[side.character]
        actor = action.sides[0]
        needs = f"A {action.threshold} passes" if action.threshold else f"Its total is {sum(actor.faces or ())}"
        what = f"{table.sheets[actor.character].name}'s {'attack' if action.kind == 'attack' else 'Roll'}"
        text = f"{sheet.name} must roll against {what} (act {roll}). {needs}."
        yield _ask(table, f"{roll}.defend.{sheet.id}", "defend", sheet, text, _defences(action, sheet))
    for character in action.waiting or ():
        sheet = table.sheets[character]
        options = [*reactions_of(table, action, sheet)]
        if viewer.is_gm:
            options += _plot_dice(table, action, sheet)
        options.append(Option("pass", "Let it stand", Pass(roll, character), default=True))
        text = f"{_standing(table, action)}. Does {sheet.name} react?"
        yield _ask(table, f"{roll}.react.{character}", "react", sheet, text, options)


def _standing(table: RpgTable, action: Action) -> str:
    if action.kind == "twist":
        return f"A Twist is coming (act {action.roll})"
    name = table.sheets[action.sides[0].character].name
    act = f"(act {action.roll})"
    if action.kind == "harm":
        return f"{name} is about to take {harm_due(table, action)} Harm {act}"
    if action.kind == "short":
        return f"{name}'s Short Roll {act} comes to {sum(action.sides[0].faces or ())}"
    if action.kind != "attack":
        return f"{name}'s Roll {act} is {'passing' if succeeding(action) else 'failing'}"
    harm = "" if action.blow and action.blow.strike else f" for {harm_due(table, action)} Harm"
    target = table.sheets[action.sides[-1].character].name
    return f"{name}'s attack on {target} {act} is about to {f'hit{harm}' if succeeding(action) else 'miss'}"


def _swaps(action: Action, offer: Offer) -> Iterator[Option]:
    side = action.side_of(offer.side)
    assert side is not None
    for id_, helping in (("help", True), ("hinder", False)):
        take = face_to_replace(action, side, helping)
        raising = helping != (action.kind == "short")
        give = (max if raising else min)(offer.faces)
        if give != take and (give > take) == raising:
            label = f"{id_.title()}: give the {give} for the {take}{effect_of_swap(action, side, take, give)}"
            yield Option(id_, label, SwapDie(action.roll, give, take))
    yield Option("pass", "Swap nothing", Pass(action.roll, offer.character), default=True)


def _plot_dice(table: RpgTable, action: Action, sheet: Sheet) -> Iterator[Option]:
    side = action.side_of(sheet.id)
    effects: dict[PlotEffect, str] = {PlotEffect.ACTION: "take a free Action"}
    if side and side.faces and len(side.faces) < MOST_DICE:
        effects[PlotEffect.ADD_DIE] = "add a die"
    if harm_coming(table, action, sheet.id):
        effects[PlotEffect.NEGATE] = "cancel 1 Harm"
    for number in sorted(set(table.plot.get(sheet.id, ()))):
        for effect, label in effects.items():
            command = UsePlotDie(sheet.id, number, effect, action.roll)
            yield Option(f"plot.{number}.{effect}", f"Plot Die {number}: {label}", command)
        for one in action.sides if side else ():
            old = face_to_replace(action, one, one is side)
            if one.faces and old != number and (number > old) == ((one is side) != (action.kind == "short")):
                command = UsePlotDie(sheet.id, number, PlotEffect.REPLACE, action.roll, one.character, old)
                whose = brief(table.sheets[one.character].name)
                label = f"Plot Die {number}: replace {whose}'s {old}{effect_of_swap(action, one, old, number)}"
                yield Option(f"plot.{number}.replace.{one.character}", label, command)


def _details(table: RpgTable, sheet: Sheet) -> Iterator[Prompt]:
    for id_, detail in sheet.details.items():
        if detail.status is Approval.PROPOSED:
            yield Prompt(
                id=f"detail.{sheet.id}.{id_}",
                kind="detail",
                character=sheet.id,
                members=table.gms,
                text=f"Approve this Detail of {detail.creation}? {sentence(detail.text)}",
                options=(
                    Option(
                        "approve",
                        fitted(f"Approve the Detail: {detail.text}"),
                        JudgeDetail(sheet.id, id_, Approval.APPROVED),
                    ),
                    Option(
                        "reject",
                        fitted(f"Reject the Detail: {detail.text}"),
                        JudgeDetail(sheet.id, id_, Approval.REJECTED),
                    ),
                ),
            )


def _defences(action: Action, sheet: Sheet) -> Iterator[Option]:
    usual = usual_defence(sheet, action)
    for option in _ways_to_roll(sheet, Defend(sheet.id, action.roll), defending_groups(sheet, action), tuple(Tier)):
        yield replace(option, default=option.id == usual)


def _attempts(table: RpgTable, call: RollCalled) -> Iterator[Option]:
    """Nothing is offered to someone whose pending Actions might yet bar the Roll."""
    sheet = table.sheets[call.character]
    busy = any(one.side_of(sheet.id) or sheet.id in (one.waiting or ()) or one.offer for one in table.actions.values())
    if active(sheet) and not (sheet.locked or busy or table.ended):
        tiers = (Tier.EXTRAORDINARY,) if call.extraordinary_required else tuple(Tier)
        roll = Roll(sheet.id, prompt=call.prompt, friction=call.friction)
        yield from _ways_to_roll(sheet, roll, called_talents(sheet, call), tiers)


def _ways_to_roll(
    sheet: Sheet, command: Roll | Defend, groups: Sequence[str], tiers: Sequence[Tier]
) -> Iterator[Option]:
    """Each group in each tier that has dice, and Essence where an Ascendant Tag names one of the Talents."""
    ways = {str(id_): replace(command, **as_choice(sheet, id_)) for id_ in groups}
    ascendant = words_of(sheet, TagKind.ASCENDANT)
    if sheet.is_pc and (named := next((id_ for id_ in groups if id_ in ascendant), None)):
        ways.setdefault(Talent.ESSENCE.value, replace(ways[named], ascendant=ascendant[named]))
    timing, friction = (command.timing, command.friction) if isinstance(command, Roll) else (None, 0)
    for id_, way in ways.items():
        group = sheet.groups[id_]
        for tier in tiers:
            if tier is tier_of(group, tier) and (dice := dice_for(sheet, id_, tier, timing, friction)):
                higher = group.kind is GroupKind.TALENT and tier is Tier.EXTRAORDINARY
                count = counted(1 if sheet.crisis else dice, "die", "dice")
                label = f"{'Extraordinary ' * higher}{group.name} ({count})"
                yield Option(f"{id_}.{tier}" if higher else id_, label, replace(way, tier=tier))
