"""Magic makes nothing from nothing: healing moves HP from a willing donor, who keeps at least one."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicle.magic import Donate, DonationAnswered, DonationAsked, DonationTerms
from events.messages import Event
from events.refusals import Moot
from projections.chronicle.state import ChronicleTable
from service.rules.asking import Asker
from service.rules.chronicle.finding import has_consent
from service.rules.chronicle.mechanics.spells import move_hp
from service.rules.context import Context
from service.rules.ruleset import Rule


def _asked(table: ChronicleTable, roll: int) -> DonationAsked:
    if roll not in table.donations:
        raise Moot("no_such_prompt", f"Act {roll} is not a spell that is waiting for a donor.")
    return table.donations[roll]


def admit_donate(table: ChronicleTable, command: Donate, asker: Asker) -> Donate:
    asked = _asked(table, command.roll)
    donor = table.heroes[asked.character]
    if command.agree:
        asker.require_consent(table, donor.owner, donor.name)
    else:
        asker.require_control(donor.owner, donor.name)
    return replace(command, terms=DonationTerms(donor.id, asked.target, asked.amount))


def donate(table: ChronicleTable, command: Donate, context: Context[ChronicleTable]) -> Iterator[Event]:
    asked = _asked(table, command.roll)
    donor, terms = table.heroes[asked.character], command.terms or asked
    # A ruling can change the spell. The answer holds for the same two heroes, and for no more HP.
    if (terms.character, terms.target) != (donor.id, asked.target) or (
        command.agree and not has_consent(context, donor)
    ):
        raise Moot("not_agreed", f"The player of {donor.name} has not answered that request.")
    yield DonationAnswered(asked.roll, donor.id, command.agree)
    if command.agree:
        yield from move_hp(context, donor.id, asked.target, min(asked.amount, terms.amount))


RULES = (Rule(Donate, admit_donate, donate),)
