"""Spotlight and Surge: paying, stealing, Sealing and getting them back."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from events.chronicles_rpg.content import Feature
from events.chronicles_rpg.sheets import Sheet
from events.chronicles_rpg.spotlight import (
    FeatureUsed,
    Payment,
    Refreshed,
    ReleaseSeal,
    Seal,
    SealChanged,
    SealSpotlight,
    SpendSpotlight,
    SpotlightSealed,
    SpotlightSpent,
    UseAbility,
)
from events.chronicles_rpg.words import Stage
from events.chronicles_rpg.work import WorkEnded
from events.messages import Event
from events.refusals import Moot, Refusal
from projections.chronicles_rpg.mechanics.resources import available, can_steal, currency
from projections.chronicles_rpg.state import RpgTable
from projections.names import by_id, find_among, find_id
from service.rules.asking import Asker
from service.rules.chronicles_rpg.finding import controlled, legend_of, require_able, require_standing
from service.rules.chronicles_rpg.tags import gain_tag
from service.rules.context import Context
from service.rules.ruleset import Rule

SHIFT_FACTOR = 5


class Cost(NamedTuple):
    amount: int
    refresh: Stage

    def under(self, pay: Payment) -> "Cost":
        refresh = pay.refresh or self.refresh
        return Cost(self.amount * SHIFT_FACTOR ** max(0, self.refresh.rank - refresh.rank), refresh)


def require_payable(table: RpgTable, owner: str | None, cost: Cost, pay: Payment) -> None:
    if pay.refresh and pay.refresh.rank > cost.refresh.rank:
        raise Refusal("refresh_too_long", f"A {cost.refresh.title()} cost can move only to a shorter Refresh.")
    amount, left = cost.under(pay).amount, available(table, owner)
    if amount > left and not pay.steal:
        detail = f"That takes {amount} {currency(owner)}, and {left} is Available. Set `pay.steal` to steal the rest."
        raise Refusal("not_enough_spotlight", detail)
    if amount > left and not can_steal(table, owner, amount - left):
        raise Refusal("steal_cap", f"This game allows {table.settings.steal_cap} Stolen {currency(owner)} at most.")


def paid(
    table: RpgTable, sheet: Sheet | None, cost: Cost, pay: Payment, cause: str, reason: str | None = None
) -> Iterator[Event]:
    owner = sheet.owner if sheet else None
    amount, refresh = cost.under(pay)
    short = max(0, amount - available(table, owner))
    # A ruling may have left too few points. Unless the player chose to steal, the shortfall is Spent and owed.
    stolen = short if pay.steal and can_steal(table, owner, short) else 0
    if amount:
        yield SpotlightSpent(owner, sheet.id if sheet else None, refresh, amount - stolen, stolen, cause, reason)


def refresh_pools(context: Context[RpgTable], pools: Iterable[str | None], stage: Stage) -> Iterator[Event]:
    for owner in pools:
        purse = context.now.purse(owner)
        spent, stolen = purse.spent.get(stage, 0), purse.stolen.get(stage, 0)
        if spent or stolen:
            yield Refreshed(owner, stage, max(0, spent - stolen), min(1, stolen))


def use_feature(context: Context[RpgTable], character: str, feature: Feature) -> Iterator[Event]:
    yield FeatureUsed(character, feature.name, feature.grants)
    if feature.tag:
        yield from gain_tag(context, character, feature.tag)


def admit_spend_spotlight(table: RpgTable, command: SpendSpotlight, asker: Asker) -> SpendSpotlight:
    sheet = controlled(table, command.character, asker) if command.character else None
    if sheet is None:
        asker.require_gm("spend Surge")
    require_payable(table, sheet.owner if sheet else None, Cost(command.amount, command.refresh), command.pay)
    return replace(command, character=sheet.id if sheet else None)


def spend_spotlight(table: RpgTable, command: SpendSpotlight, context: Context[RpgTable]) -> Iterator[Event]:
    sheet = table.sheet(command.character) if command.character else None
    yield from paid(table, sheet, Cost(command.amount, command.refresh), command.pay, "effect", command.reason)


def admit_use_ability(table: RpgTable, command: UseAbility, asker: Asker) -> UseAbility:
    sheet = controlled(table, command.character, asker)
    require_able(table, sheet)
    id_ = find_id(sheet.abilities, command.ability, "Ability", f"that {sheet.name} has")
    require_payable(table, sheet.owner, Cost(sheet.abilities[id_].cost, sheet.abilities[id_].refresh), command.pay)
    return replace(command, character=sheet.id, ability=id_)


def use_ability(table: RpgTable, command: UseAbility, context: Context[RpgTable]) -> Iterator[Event]:
    require_standing(context, command.character)
    sheet = table.sheet(command.character)
    ability = by_id(sheet.abilities, command.ability, "Ability")
    yield from paid(table, sheet, Cost(ability.cost, ability.refresh), command.pay, "ability")
    yield from use_feature(context, sheet.id, ability)


def require_available(table: RpgTable, owner: str, amount: int) -> None:
    if (left := available(table, owner)) < amount:
        detail = f"That takes {amount} Available Spotlight, and there is {left}. It cannot be stolen."
        raise Refusal("not_enough_spotlight", detail)


def sealed(sheet: Sheet, id_: str, amount: int, purpose: str) -> SpotlightSealed:
    return SpotlightSealed(legend_of(sheet), id_, Seal(sheet.id, amount, purpose))


def resize_seal(context: Context[RpgTable], owner: str, id_: str, amount: int) -> Iterator[Event]:
    """A Seal that finished a Sustained Action has that work's id. When it ends, no more time is owed."""
    seal = context.now.legend(owner).seals[id_]
    yield SealChanged(owner, id_, seal.purpose, amount, seal.amount - amount)
    sheet = context.now.sheets.get(seal.character)
    if amount == 0 and sheet and id_ in sheet.works:
        yield WorkEnded(sheet.id, id_, sheet.works[id_].name, "served")


def admit_seal_spotlight(table: RpgTable, command: SealSpotlight, asker: Asker) -> SealSpotlight:
    sheet = controlled(table, command.character, asker)
    require_available(table, legend_of(sheet), command.amount)
    return replace(command, character=sheet.id)


def seal_spotlight(table: RpgTable, command: SealSpotlight, context: Context[RpgTable]) -> Iterator[Event]:
    yield sealed(table.sheet(command.character), f"{context.number}.seal", command.amount, command.purpose)


def seal_holder(table: RpgTable, id_: str) -> str | None:
    return next((owner for owner, legend in table.legends.items() if id_ in legend.seals), None)


def admit_release_seal(table: RpgTable, command: ReleaseSeal, asker: Asker) -> ReleaseSeal:
    seals = {id_: seal for legend in table.legends.values() for id_, seal in legend.seals.items()}
    return replace(command, seal=find_among(seals, command.seal, lambda id_: (id_, seals[id_].purpose), "Seal"))


def release_seal(table: RpgTable, command: ReleaseSeal, context: Context[RpgTable]) -> Iterator[Event]:
    if (owner := seal_holder(table, command.seal)) is None:
        raise Moot("no_such_seal", "That Seal has ended.")
    yield from resize_seal(context, owner, command.seal, command.leave)


RULES = (
    Rule(SpendSpotlight, admit_spend_spotlight, spend_spotlight),
    Rule(UseAbility, admit_use_ability, use_ability),
    Rule(SealSpotlight, admit_seal_spotlight, seal_spotlight),
    Rule(ReleaseSeal, admit_release_seal, release_seal, gm_only=True),
)
