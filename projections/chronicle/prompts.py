"""The decisions that a Chronicle game is waiting for. Everyone sees the same ones."""

from collections.abc import Iterator

from events.chronicle.attacks import Defend, Threatened
from events.chronicle.calls import RollCalled
from events.chronicle.costs import ChooseCost, CostsOffered
from events.chronicle.growth import SetGoal
from events.chronicle.health import NameScar
from events.chronicle.magic import DeferPrice, Donate, DonationAsked, PayPrice, PriceOwed
from events.chronicle.rolls import Casting, Guard, Roll
from events.chronicle.words import Stat
from projections.chronicle.luck_prompts import luck_prompt
from projections.chronicle.state import ChronicleTable, donation_prompt, price_prompt
from projections.chronicle.wording import DEFENCES, clipped, cost_words, task_words
from projections.prose import sentence
from projections.views import Input, Option, Prompt, Viewer, remembered_once


def prompts(table: ChronicleTable, viewer: Viewer) -> tuple[Prompt, ...]:
    return _open_in(table)


@remembered_once
def _open_in(table: ChronicleTable) -> tuple[Prompt, ...]:
    return tuple(_prompts(table))


def _prompts(table: ChronicleTable) -> Iterator[Prompt]:
    for roll in table.rolls.values():
        yield luck_prompt(table, roll)
    for threat in table.threats.values():
        if not _may_fall_first(table, threat.character, owing=0):
            yield _defend(table, threat)
    for price in table.prices.values():
        yield _price(table, price)
    for donation in table.donations.values():
        yield _donation(table, donation)
    for offer in table.offers.values():
        yield _cost(table, offer)
    for call in table.calls.values():
        owing = sum(price.amount for price in table.prices.values() if price.character == call.character)
        if not (table.threats_to(call.character) or _may_fall_first(table, call.character, owing)):
            yield _call(table, call)
    for hero in table.heroes.values():
        for scar in hero.scars:
            if scar.text is None and not hero.dead:
                write = NameScar(hero.id, scar=scar.id)
                option = Option("write", "Write the Scar", write, input=Input("text", "The Scar, as a Trait"))
                yield _ask(
                    table,
                    _scar_prompt(hero.id, scar.id),
                    "scar",
                    hero.id,
                    f"What Scar is {hero.name} left with?",
                    option,
                )
        if hero.goal is None and not hero.dead:
            option = Option("write", "Write a Goal", SetGoal(hero.id), input=Input("goal", "The new Goal"))
            yield _ask(table, f"goal.{hero.id}", "goal", hero.id, f"What does {hero.name} want most now?", option)


def _ask(table: ChronicleTable, id_: str, kind: str, hero: str, text: str, *options: Option) -> Prompt:
    members = table.answerers(table.heroes[hero].owner)
    return Prompt(id=id_, kind=kind, character=hero, members=members, text=text, options=options)


def _scar_prompt(hero: str, scar: str) -> str:
    """Two heroes who came from other games can have Scars with one id."""
    act, _, rest = scar.partition(".")
    return scar if act.isdecimal() and rest == f"scar.{hero}" else f"scar.{hero}.{scar}"


def _may_fall_first(table: ChronicleTable, hero: str, owing: int) -> bool:
    """To roll is to move on. Where that could put the hero down, the roll is not asked for until it is known."""
    hp = table.heroes[hero].hp
    for roll in table.rolls.values():
        if roll.character == hero and isinstance(roll.purpose, Guard):
            owing += roll.purpose.incoming
        elif roll.character == hero and isinstance(roll.purpose, Casting):
            owing += hp if roll.purpose.donor == hero else 1
    return owing >= hp


def _blow(table: ChronicleTable, threat: Threatened) -> str:
    source = table.character(threat.enemy or "")
    return f"{threat.damage} damage" + (f" from {source.name}" if source else "")


def defence_label(table: ChronicleTable, threat: Threatened, stat: Stat) -> str:
    which = f" against {_blow(table, threat)}" if len(table.threats_to(threat.character)) > 1 else ""
    return clipped(f"{DEFENCES[stat]} ({stat.title()}){which}")


def _defend(table: ChronicleTable, threat: Threatened) -> Prompt:
    hero = table.heroes[threat.character]
    options = [
        Option(
            stat.value, defence_label(table, threat, stat), Defend(character=hero.id, stat=stat, prompt=threat.prompt)
        )
        for stat in DEFENCES
    ]
    text = f"How does {hero.name} Defend against {_blow(table, threat)}?"
    return _ask(table, threat.prompt, "defend", hero.id, text, *options)


def _price(table: ChronicleTable, price: PriceOwed) -> Prompt:
    hero = table.heroes[price.character]
    label = f"Pay {price.amount} HP" + (", and go down" if price.amount >= hero.hp > 0 else "")
    options = [Option("pay", label, PayPrice(price.roll), default=True)]
    if table.can_defer(hero):
        options.append(Option("defer", "Defer it as a Debt", DeferPrice(price.roll)))
    spell = f'"{price.effect}"' if price.effect else f"the spell of act {price.roll}"
    text = f"{hero.name} owes {price.amount} HP as the Price of {spell}."
    text += " Pay it now, or defer it?" if table.can_defer(hero) else ""
    return _ask(table, price_prompt(price.roll), "price", hero.id, text, *options)


def _donation(table: ChronicleTable, asked: DonationAsked) -> Prompt:
    donor, target = table.heroes[asked.character], table.characters[asked.target]
    give = Option("give", f"Give up to {asked.amount} HP", Donate(asked.roll))
    refuse = Option("refuse", "Refuse to give HP", Donate(asked.roll, False))
    text = f"Will {donor.name} give up to {asked.amount} HP to heal {target.name}, for the spell of act {asked.roll}?"
    return _ask(table, donation_prompt(asked.roll), "donation", donor.id, text, give, refuse)


def _cost(table: ChronicleTable, offer: CostsOffered) -> Prompt:
    names = {id_: enemy.name for id_, enemy in table.enemies.items()}
    words = [cost_words(cost, names) for cost in offer.costs]
    labels = [clipped(one) for one in words]
    if len(set(labels)) < len(labels):
        labels = [clipped(f"{choice}. {one}") for choice, one in enumerate(words, 1)]
    options = [
        Option(str(choice), label, ChooseCost(offer.roll, choice, offer.character))
        for choice, label in enumerate(labels, 1)
    ]
    text = f"What does the roll of act {offer.roll} cost {table.heroes[offer.character].name}?"
    if labels != words:
        text += " " + " Or: ".join(map(sentence, words))
    return _ask(table, offer.prompt, "cost", offer.character, text, *options)


def _call(table: ChronicleTable, call: RollCalled) -> Prompt:
    roll = Roll(character=call.character, stat=call.stat, difficulty=call.difficulty, prompt=call.prompt)
    text = f"{table.heroes[call.character].name}, roll {task_words(call)}."
    text += f" At stake: {sentence(call.stakes)}" if call.stakes else ""
    return _ask(table, call.prompt, "roll", call.character, text, Option("roll", f"Roll {call.stat.title()}", roll))
