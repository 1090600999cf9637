"""Magic makes nothing from nothing: healing moves HP from a willing donor, who keeps at least one."""

from collections.abc import Iterator

from events.chronicle.magic import Donate, DonationAnswered, DonationAsked
from events.chronicle.rolls import Casting
from events.chronicle.words import Harm
from events.messages import Event
from events.refusals import Moot
from projections.chronicle.state import Chronicle
from service.rules.asking import Asker
from service.rules.chronicle.finding import Play
from service.rules.chronicle.harm import lose_hp, regain_hp
from service.rules.ruleset import Rule


def draw_healing(play: Play, roll: int, spell: Casting, amount: int) -> Iterator[Event]:
    donor, target = play.now.heroes.get(spell.donor or ""), play.now.heroes.get(spell.target or "")
    if donor is None or target is None or donor.dead or target.dead:
        return
    if spell.donor_agreed:
        yield from _move_hp(play, donor.id, target.id, amount)
    else:
        yield DonationAsked(roll, donor.id, target.id, amount)


def _move_hp(play: Play, donor: str, target: str, most: int) -> Iterator[Event]:
    patient = play.now.heroes[target]
    amount = min(most, play.now.heroes[donor].hp - 1, 0 if patient.down else patient.max_hp - patient.hp)
    if amount > 0:
        yield from lose_hp(play, donor, amount, Harm.DONATION)
        yield from regain_hp(play, target, amount, "spell")


def _asked(table: Chronicle, roll: int) -> DonationAsked:
    if roll not in table.donations:
        raise Moot("no_such_prompt", f"Act {roll} is not a spell that is waiting for a donor.")
    return table.donations[roll]


def admit_donate(table: Chronicle, command: Donate, asker: Asker) -> Donate:
    donor = table.heroes[_asked(table, command.roll).character]
    if command.agree:
        asker.require_consent(table, donor.owner, donor.name)
    else:
        asker.require_control(donor.owner, donor.name)
    return command


def donate(table: Chronicle, command: Donate, play: Play) -> Iterator[Event]:
    asked = _asked(table, command.roll)
    yield DonationAnswered(asked.roll, asked.character, command.agree)
    if command.agree:
        yield from _move_hp(play, asked.character, asked.target, asked.amount)


RULES = (Rule(Donate, admit_donate, donate),)
