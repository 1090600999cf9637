"""Magic makes nothing from nothing: healing moves HP from a willing donor, who keeps at least one."""

from collections.abc import Iterator

from events.chronicle.magic import Donate, DonationAnswered, DonationAsked
from events.messages import Event
from events.refusals import Moot
from projections.chronicle.state import ChronicleTable
from service.rules.asking import Asker
from service.rules.chronicle.mechanics.spells import move_hp
from service.rules.context import Context
from service.rules.ruleset import Rule


def _asked(table: ChronicleTable, roll: int) -> DonationAsked:
    if roll not in table.donations:
        raise Moot("no_such_prompt", f"Act {roll} is not a spell that is waiting for a donor.")
    return table.donations[roll]


def admit_donate(table: ChronicleTable, command: Donate, asker: Asker) -> Donate:
    donor = table.heroes[_asked(table, command.roll).character]
    if command.agree:
        asker.require_consent(table, donor.owner, donor.name)
    else:
        asker.require_control(donor.owner, donor.name)
    return command


def donate(table: ChronicleTable, command: Donate, context: Context[ChronicleTable]) -> Iterator[Event]:
    asked = _asked(table, command.roll)
    yield DonationAnswered(asked.roll, asked.character, command.agree)
    if command.agree:
        yield from move_hp(context, asked.character, asked.target, asked.amount)


RULES = (Rule(Donate, admit_donate, donate),)
