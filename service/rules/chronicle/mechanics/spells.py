"""What follows from a spell that works: the HP that it moves, and its Price."""

from collections.abc import Iterator

from events.chronicle.magic import DonationAsked, PriceOwed, PricePaid
from events.chronicle.rolls import Casting
from events.chronicle.sheets import Hero
from events.chronicle.words import PRICE, Harm
from events.messages import Event
from projections.chronicle.state import ChronicleTable
from service.rules.chronicle.mechanics.harm import lose_hp, regain_hp
from service.rules.chronicle.mechanics.remedies import is_hidden
from service.rules.context import Context


def owe_price(context: Context[ChronicleTable], roll: int, caster: str, effect: str | None) -> Iterator[Event]:
    if context.now.can_defer(context.now.heroes[caster]):
        yield PriceOwed(roll, caster, PRICE, effect)
    else:
        yield PricePaid(roll, caster, forced=True)
        yield from lose_hp(context, caster, PRICE, Harm.PRICE, own=True)


def draw_healing(context: Context[ChronicleTable], roll: int, spell: Casting, amount: int) -> Iterator[Event]:
    donor, target = context.now.heroes.get(spell.donor or ""), context.now.character(spell.target or "")
    if donor is None or target is None or donor.dead or (isinstance(target, Hero) and target.dead):
        return
    if spell.donor_agreed:
        yield from move_hp(context, donor.id, target.id, amount)
    else:
        yield DonationAsked(roll, donor.id, target.id, amount)


def move_hp(context: Context[ChronicleTable], donor: str, target: str, most: int) -> Iterator[Event]:
    patient = context.now.characters[target]
    # What the donor loses must not tell how hurt a hidden enemy was, so any that it has no room for is wasted.
    room = most if is_hidden(patient) else patient.max_hp - patient.hp
    amount = min(most, context.now.heroes[donor].hp - 1, 0 if patient.down else room)
    if amount > 0:
        yield from lose_hp(context, donor, amount, Harm.DONATION)
        yield from regain_hp(context, target, amount, "spell")
