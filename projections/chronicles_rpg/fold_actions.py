"""Folds for Actions, and for all that happens to them before they resolve."""

from typing import assert_never

from msgspec.structs import replace

from events.chronicles_rpg.actions import (
    ActionDeclared,
    ActionEvent,
    ActionLapsed,
    ActionSaved,
    ActionTaken,
    DiceChanged,
    Locked,
    Offer,
    Passed,
    Rolled,
    RollSettled,
    SavedActionExpired,
    WindowOpened,
)
from events.chronicles_rpg.challenges import (
    CallClosed,
    ChallengeEvent,
    IntegrationResolved,
    RequirementChecked,
    RollCalled,
    Waived,
)
from events.chronicles_rpg.harm import (
    CrisisEnded,
    Defeated,
    Harmed,
    HarmEvent,
    HarmRedirected,
    HarmResolved,
    Healed,
    Intercepted,
    Parried,
    ParryReadied,
    Shattered,
    StrikeRolled,
)
from events.chronicles_rpg.reactions import (
    CriticalSpent,
    Empowered,
    FateSpent,
    FrictionAdded,
    Leveraged,
    OpportunityDefined,
    OpportunityEarned,
    PlotDiceRolled,
    PlotDieUsed,
    PlotEffect,
    ReactionEvent,
)
from events.chronicles_rpg.words import Boon, Kind, Timing
from projections.chronicles_rpg.fold_legends import with_boon
from projections.chronicles_rpg.fold_sheets import with_groups
from projections.chronicles_rpg.mechanics.verdicts import nearest_face, with_side
from projections.chronicles_rpg.state import Foresight, RpgTable, less_all, less_one
from projections.table import without


def fold_actions(table: RpgTable, event: ActionEvent) -> RpgTable:
    match event:
        case ActionTaken():
            return _action_taken(table, event)
        case ActionDeclared(action=action):
            if action.interrupts in table.actions:
                table = table.with_action(action.interrupts)
            table = replace(table, actions=table.actions | {action.roll: action})
            return replace(table, foresight={}, hindsight=None) if action.kind == "twist" else table
        case Rolled():
            if event.criticals:
                criticals = table.sheets[event.character].criticals + event.criticals
                table = table.with_sheet(event.character, criticals=criticals)
            values = {
                field: getattr(event, field) for field in ("group", "tier", "faces", "potency", "superior", "criticals")
            }
            return _with_side(table, event.roll, event.character, **values)
        case DiceChanged():
            table = _with_side(table, event.roll, event.character, faces=event.faces)
            return table.with_action(event.roll, offer=None) if event.cause == "leverage" else table
        case WindowOpened():
            action = table.actions[event.roll]
            return table.with_action(event.roll, waiting=event.waiting, fell=action.fell or action.sides)
        case Passed():
            action = table.actions[event.roll]
            offer = None if action.offer and action.offer.character == event.character else action.offer
            return table.with_action(
                event.roll, waiting=action.waiting and less_all(action.waiting, event.character), offer=offer
            )
        case RollSettled():
            return resolved(table, event.roll)
        case ActionLapsed():
            return replace(resolved(table, event.roll), foresight=without(table.foresight, event.roll))
        case Locked():
            return table.with_sheet(event.character, locked=True)
        case ActionSaved():
            return table.with_sheet(event.character, saved=event.saved)
        case SavedActionExpired():
            return table.with_sheet(event.character, saved=None)
        case _:
            assert_never(event)


def resolved(table: RpgTable, roll: int) -> RpgTable:
    return replace(table, actions=without(table.actions, roll), hindsight=None)


def _with_side(table: RpgTable, roll: int, character: str, **values: object) -> RpgTable:
    return table.with_action(roll, sides=with_side(table.actions[roll], character, **values))


def _added_to_blow(table: RpgTable, roll: int, field: str, amount: int) -> RpgTable:
    return _with_blow(table, roll, **{field: getattr(table.actions[roll].blow, field) + amount})


def _with_blow(table: RpgTable, roll: int, **values: object) -> RpgTable:
    blow = table.actions[roll].blow
    assert blow is not None
    return table.with_action(roll, blow=replace(blow, **values))


def _action_taken(table: RpgTable, event: ActionTaken) -> RpgTable:
    sheet = table.sheets[event.character]
    foresight = {} if event.timing in (Timing.ORDINARY, Timing.QUICK) else table.foresight
    if event.roll is not None and sheet.glimpses:
        foresight = foresight | {event.roll: Foresight(table.snapshot(), (sheet.id,))}
    boons = sheet.boons
    for boon in event.boons:
        boons = less_one(boons, boon)
    sheet = replace(
        sheet,
        lag=event.lag,
        friction=0,
        criticals=0,
        last_item=event.item,
        boons=boons,
        saved=None if event.timing is Timing.SAVED else sheet.saved,
        concealed=sheet.concealed and not event.attack,
    )
    return replace(table, sheets=table.sheets | {sheet.id: sheet}, foresight=foresight, hindsight=None)


def fold_challenges(table: RpgTable, event: ChallengeEvent) -> RpgTable:
    match event:
        case RollCalled():
            return replace(table, calls=table.calls | {event.prompt: event})
        case CallClosed() | Waived():
            return replace(table, calls=without(table.calls, event.prompt))
        case RequirementChecked() | IntegrationResolved():
            return table
        case _:
            assert_never(event)


def fold_harm(table: RpgTable, event: HarmEvent) -> RpgTable:
    match event:
        case ParryReadied():
            return table.with_sheet(event.character, parry=event.parry)
        case Parried():
            return table.with_sheet(event.character, parry=None)
        case Intercepted():
            table = _with_blow(table, event.roll, intercepted=True, to_fortune=0, negated=0)
            sides = (table.actions[event.roll].sides[0], event.side)
            return table.with_action(event.roll, sides=sides, threshold=event.threshold, offer=None)
        case HarmRedirected():
            return _added_to_blow(table, event.roll, "to_fortune", event.points)
        case StrikeRolled():
            return _with_blow(table, event.roll, strike_die=event.face)
        case HarmResolved():
            return resolved(table, event.roll)
        case Harmed():
            return _harmed(table, event.character, {event.group: event.amount})
        case Healed():
            return _harmed(table, event.character, {group: -amount for group, amount in event.groups.items()})
        case Shattered():
            if event.lost:
                return table.with_sheet(
                    event.character, kind=Kind.ADVERSARY, owner=None, crisis=False, fates=(), glimpses=0
                )
            return table.with_sheet(event.character, crisis=True)
        case CrisisEnded():
            return table.with_sheet(event.character, crisis=False)
        case Defeated():
            return table.with_sheet(event.character, defeated=True)
        case _:
            assert_never(event)


def _harmed(table: RpgTable, character: str, amounts: dict[str, int]) -> RpgTable:
    groups = table.sheets[character].groups
    return with_groups(
        table, character, {id_: replace(groups[id_], harm=groups[id_].harm + amount) for id_, amount in amounts.items()}
    )


def fold_reactions(table: RpgTable, event: ReactionEvent) -> RpgTable:
    match event:
        case Leveraged():
            action = table.actions[event.roll]
            offer, leveraged = (
                Offer(event.character, event.side, event.faces),
                action.leveraged | {event.character: event.side},
            )
            return table.with_action(event.roll, offer=offer, leveraged=leveraged, waiting=action.waiting)
        case Empowered():
            return _with_side(table, event.roll, event.character, empowered=True, golden=event.golden)
        case OpportunityEarned():
            return replace(table, opportunities=table.opportunities | {event.roll: event.character})
        case OpportunityDefined():
            return replace(table, opportunities=without(table.opportunities, event.roll))
        case FateSpent():
            sheet = table.sheets[event.character]
            table = table.with_sheet(sheet.id, fates=less_one(sheet.fates, event.fate))
            if event.roll is None:
                return table.with_sheet(sheet.id, critical_faces=tuple(sorted({*sheet.critical_faces, event.fate})))
            return table.with_action(event.roll, fated=(*table.actions[event.roll].fated, event.camp))
        case CriticalSpent():
            table = table.with_sheet(event.character, criticals=max(0, table.sheets[event.character].criticals - 1))
            if event.roll is None:
                # A Benefit is an Instant. Were the Action still open to a Glimpse, the Benefit would come free.
                return replace(table, hindsight=None)
            return _added_to_blow(table, event.roll, "critical", 1)
        case FrictionAdded():
            return table.with_sheet(event.character, friction=table.sheets[event.character].friction + event.amount)
        case PlotDiceRolled():
            return replace(table, plot=table.plot | {event.character: tuple(filter(None, event.numbers))})
        case PlotDieUsed():
            return _plot_die_used(table, event)
        case _:
            assert_never(event)


def _plot_die_used(table: RpgTable, event: PlotDieUsed) -> RpgTable:
    # After a ruling the number may not be held. One die goes all the same, or the count would betray the rest.
    if held := table.plot.get(event.character):
        table = replace(table, plot=table.plot | {event.character: less_one(held, nearest_face(held, event.number))})
    if event.effect is PlotEffect.ACTION:
        return with_boon(table, event.character, Boon.PLOT)
    if event.effect is PlotEffect.NEGATE and event.roll is not None:
        return _added_to_blow(table, event.roll, "negated", 1)
    return table
