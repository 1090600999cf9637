"""The plain roll: made freely, called for by the GM, helped by friends, or made in secret."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicle.calls import CallAnswered
from events.chronicle.rolls import AcceptRoll, HelpOffered, OfferHelp, Roll, Rolled, RollSettled
from events.chronicle.sheets import Hero
from events.chronicle.words import Difficulty, RollKind, TurnPart
from events.common import Revealed
from events.messages import Event
from events.refusals import Moot
from events.words import Visibility
from projections.chronicle.state import ChronicleTable
from service.rules.asking import Asker
from service.rules.calls import open_call
from service.rules.chronicle.finding import hero_named, hero_with, own_hero, require_standing, standing_hero
from service.rules.chronicle.mechanics.calls import bound_by_call, call_of, dice_granted, difficulty_of
from service.rules.chronicle.mechanics.pools import Attempt, admit_pool, parts_of, require_able_to_help
from service.rules.chronicle.mechanics.rolling import foretell, throw
from service.rules.chronicle.mechanics.settling import consequences, pending_roll, settle
from service.rules.chronicle.turns import require_ready, require_turn, use_turn
from service.rules.context import Context
from service.rules.previews import Preview
from service.rules.ruleset import Rule


def admit_roll(table: ChronicleTable, command: Roll, asker: Asker) -> Roll:
    hero = own_hero(table, command.character, asker)
    if command.free:
        asker.require_gm("make a roll free")
    require_ready(table, hero, asker)
    command = bound_by_call(table, hero.id, command.stat, command, asker)
    call = open_call(table.calls, command.prompt, hero.id) if command.prompt else None
    command = replace(command, difficulty=difficulty_of(command, call), stakes=call.stakes if call else command.stakes)
    if _takes_turn(command):
        require_turn(table, hero, TurnPart.ROLL)
    return admit_pool(table, _attempt(table, hero, command), command, asker)


def _attempt(table: ChronicleTable, hero: Hero, command: Roll) -> Attempt:
    call = call_of(table, hero.id, command)
    return Attempt(
        hero, RollKind.CHECK, call.stat if call and not command.overrules else command.stat, dice_granted(call)
    )


def _takes_turn(command: Roll) -> bool:
    return not (command.free or command.prompt) and command.visibility is Visibility.PUBLIC


def roll(table: ChronicleTable, command: Roll, context: Context[ChronicleTable]) -> Iterator[Event]:
    hero = standing_hero(context, command.character)
    call = open_call(table.calls, command.prompt, hero.id) if command.prompt else None
    if call:
        yield CallAnswered(call.prompt, hero.id)
    if _takes_turn(command):
        yield from use_turn(context, hero.id, TurnPart.ROLL)
    stakes = call.stakes if call else command.stakes
    yield from throw(context, _attempt(table, hero, command), command, difficulty_of(command, call), stakes=stakes)


def forecast_roll(table: ChronicleTable, command: Roll, asker: Asker) -> Preview:
    attempt = _attempt(table, hero_with(table, command.character), command)
    return foretell(table, parts_of(table, attempt, command), command.difficulty or Difficulty.STANDARD)


def admit_accept_roll(table: ChronicleTable, command: AcceptRoll, asker: Asker) -> AcceptRoll:
    own_hero(table, pending_roll(table, command.roll).character, asker)
    return command


def accept_roll(table: ChronicleTable, command: AcceptRoll, context: Context[ChronicleTable]) -> Iterator[Event]:
    yield from settle(context, pending_roll(table, command.roll), luck_spent=False)


def reveal_roll(table: ChronicleTable, revealed: Revealed, context: Context[ChronicleTable]) -> Iterator[Event]:
    """What a secret roll would have changed happens now."""
    match revealed.events:
        case (Rolled() as rolled, RollSettled() as final):
            if (hero := table.heroes.get(rolled.character)) and not hero.dead:
                # A player could roll in private until they miss, and show only that.
                unearned = table.rules_version >= 2 and _players_secret(table, revealed)
                yield from consequences(context, rolled, final, earns_luck=not unearned)


def _players_secret(table: ChronicleTable, revealed: Revealed) -> bool:
    private = isinstance(revealed.command, Roll) and revealed.command.visibility is Visibility.PRIVATE
    return private and revealed.member not in table.gms


def admit_offer_help(table: ChronicleTable, command: OfferHelp, asker: Asker) -> OfferHelp:
    helper = own_hero(table, command.character, asker)
    if command.to is None:
        return OfferHelp(helper.id)
    friend = hero_named(table, command.to)
    require_standing(friend)
    require_able_to_help(table, helper, friend, asker)
    return OfferHelp(helper.id, friend.id)


def offer_help(table: ChronicleTable, command: OfferHelp, context: Context[ChronicleTable]) -> Iterator[Event]:
    helper = hero_with(table, command.character)
    if command.to is None and helper.id not in table.helping:
        raise Moot("not_helping", f"{helper.name} has not offered to help anyone.")
    for id_ in (helper.id, command.to) if command.to else ():
        standing_hero(context, id_)
    yield HelpOffered(helper.id, hero_with(table, command.to).id if command.to else None)


RULES = (
    Rule(Roll, admit_roll, roll, forecast_roll),
    Rule(AcceptRoll, admit_accept_roll, accept_roll),
    Rule(OfferHelp, admit_offer_help, offer_help),
)
