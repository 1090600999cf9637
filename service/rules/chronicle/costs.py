"""A roll that falls short has a cost: the GM names one or two, and the player picks. Play does not wait for it."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicle.costs import ChooseCost, Cost, CostChosen, CostDue, CostsOffered, OfferCosts, PromptClosed, Waive
from events.chronicle.words import Harm
from events.messages import Event
from events.refusals import Moot, Refusal
from projections.chronicle.state import ChronicleTable, donation_prompt, price_prompt
from projections.prose import listed
from service.rules.asking import Asker
from service.rules.chronicle.conditions import inflict
from service.rules.chronicle.finding import content_id, enemy_named, hero_named, living_hero, own_hero
from service.rules.chronicle.mechanics.harm import lose_hp, threaten
from service.rules.common import as_given
from service.rules.context import Context
from service.rules.ruleset import Rule


def cost_prompt(roll: int, bearer: str) -> str:
    return f"{roll}.cost.{bearer}"


def _bearers(table: ChronicleTable, roll: int) -> tuple[str, ...]:
    """Who may be given a cost for this roll, the roller first."""
    due: CostDue | None = next((setback for setback in table.setbacks if setback.roll == roll), None)
    if due:
        return due.helpers if due.helpers_only else (due.character, *due.helpers)
    if offered := tuple(offer.character for offer in table.offers.values() if offer.roll == roll):
        return offered
    if roll in table.rolls:
        raise Moot("roll_pending", f"Roll {roll} is still waiting for Luck. Accept it first.")
    raise Moot("no_cost_due", f"Act {roll} is not a recent roll that calls for a cost.")


def admit_offer_costs(table: ChronicleTable, command: OfferCosts, asker: Asker) -> OfferCosts:
    bearers = _bearers(table, command.roll)
    hero = own_hero(table, command.character or bearers[0], asker)
    if hero.id not in bearers:
        names = listed((table.heroes[id_].name for id_ in bearers if id_ in table.heroes), "or")
        raise Refusal("not_involved", f"That roll's cost can fall on {names}, but not on {hero.name}.")
    return OfferCosts(command.roll, tuple(_resolved(table, cost) for cost in command.costs), hero.id)


def _resolved(table: ChronicleTable, cost: Cost) -> Cost:
    condition = content_id(table.content.conditions, cost.condition, "condition") if cost.condition else None
    return replace(cost, condition=condition, enemy=enemy_named(table, cost.enemy).id if cost.enemy else None)


def offer_costs(table: ChronicleTable, command: OfferCosts, context: Context[ChronicleTable]) -> Iterator[Event]:
    bearers, hero = _bearers(table, command.roll), living_hero(table, command.character or "")
    if hero.id not in bearers:
        raise Moot("not_involved", f"That roll's cost cannot fall on {hero.name}.")
    yield CostsOffered(cost_prompt(command.roll, hero.id), command.roll, hero.id, command.costs)


def _offer(table: ChronicleTable, roll: int, bearer: str | None) -> CostsOffered:
    for offer in table.offers.values():
        if offer.roll == roll and bearer in (None, offer.character):
            return offer
    raise Moot("no_such_prompt", f"No cost is on offer for roll {roll}.")


def admit_choose_cost(table: ChronicleTable, command: ChooseCost, asker: Asker) -> ChooseCost:
    offers = [offer for offer in table.offers.values() if offer.roll == command.roll]
    own = next((offer.character for offer in offers if table.heroes[offer.character].owner == asker.member), None)
    offer = _offer(table, command.roll, hero_named(table, command.character).id if command.character else own)
    hero = table.heroes[offer.character]
    asker.require_control(hero.owner, hero.name)
    command = replace(command, character=hero.id, picked=command.picked if asker.vouched else None)
    cost = _chosen(offer, command)
    return replace(command, picked=cost if len(offer.costs) > 1 else None)


def _chosen(offer: CostsOffered, command: ChooseCost) -> Cost:
    """A ruling can change the offer. A pick holds for the same cost or a lighter one, and is otherwise asked again."""
    if (picked := command.picked) is None:
        if command.choice > len(offer.costs):
            raise Moot("no_such_cost", "Only one cost is on offer.")
        return offer.costs[command.choice - 1]
    for cost in sorted(offer.costs, key=lambda cost: cost != picked):
        if cost.hp <= picked.hp and (cost.text, cost.condition, cost.enemy) == (
            picked.text,
            picked.condition,
            picked.enemy,
        ):
            return cost
    raise Moot("no_such_cost", "The cost that was taken is not on offer.")


def choose_cost(table: ChronicleTable, command: ChooseCost, context: Context[ChronicleTable]) -> Iterator[Event]:
    offer = _offer(table, command.roll, command.character)
    hero, cost = offer.character, _chosen(offer, command)
    yield CostChosen(offer.prompt, hero, cost)
    yield from lose_hp(context, hero, cost.hp, Harm.COST)
    yield from inflict(context, hero, cost.condition)
    if (enemy := table.enemies.get(cost.enemy or "")) and not enemy.out:
        beast = enemy.profile
        yield from threaten(
            context, context.number, hero, beast.damage, "cost", enemy=enemy.id, condition=beast.condition
        )


def waive(table: ChronicleTable, command: Waive, context: Context[ChronicleTable]) -> Iterator[Event]:
    waiting = {
        **{id_: ("defend", threat.character) for id_, threat in table.threats.items()},
        **{id_: ("roll", call.character) for id_, call in table.calls.items()},
        **{id_: ("cost", offer.character) for id_, offer in table.offers.items()},
        **{price_prompt(roll): ("price", price.character) for roll, price in table.prices.items()},
        **{donation_prompt(roll): ("donation", asked.character) for roll, asked in table.donations.items()},
    }
    if command.prompt not in waiting:
        raise Moot("no_such_prompt", f'"{command.prompt}" is not a prompt that can be waived.', open=list(waiting))
    yield PromptClosed(command.prompt, *waiting[command.prompt], command.reason)


RULES = (
    Rule(OfferCosts, admit_offer_costs, offer_costs, gm_only=True),
    Rule(ChooseCost, admit_choose_cost, choose_cost),
    Rule(Waive, as_given, waive, gm_only=True),
)
