"""The plain roll: made freely, called for by the GM, helped by friends, or made in secret."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicle.calls import CallAnswered, RollCalled
from events.chronicle.rolls import AcceptRoll, HelpOffered, OfferHelp, Roll, Rolled, RollSettled
from events.chronicle.sheets import Hero
from events.chronicle.words import Difficulty, RollKind, TurnPart
from events.common import Revealed
from events.messages import Event
from events.pools import Part
from events.refusals import Moot, Refusal
from events.words import Visibility
from projections.chronicle.state import ChronicleTable
from projections.chronicle.wording import task_words
from service.rules.asking import Asker
from service.rules.chronicle.finding import hero_named, hero_with, own_hero, require_standing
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
    call = _call_answered(table, hero.id, command, asker)
    command = replace(command, overrules=call is not None and not _fits(command, call))
    if call:
        modifier = None if call.modifier else command.modifier
        command = replace(command, prompt=call.prompt, stakes=call.stakes, modifier=modifier)
    if command.difficulty is None:
        command = replace(command, difficulty=call.difficulty if call else Difficulty.STANDARD)
    if _takes_turn(command):
        require_turn(table, hero, TurnPart.ROLL)
    return admit_pool(table, _attempt(table, hero, command), command, asker)


def _attempt(table: ChronicleTable, hero: Hero, command: Roll) -> Attempt:
    call = table.calls.get(command.prompt or "")
    given = (Part("modifier", call.modifier.name, call.modifier.dice),) if call and call.modifier else ()
    return Attempt(hero, RollKind.CHECK, call.stat if call and not command.overrules else command.stat, given)


def _takes_turn(command: Roll) -> bool:
    return not (command.free or command.prompt) and command.visibility is Visibility.PUBLIC


def _fits(command: Roll, call: RollCalled) -> bool:
    return call.stat is command.stat and command.difficulty in (None, call.difficulty)


def _call_answered(table: ChronicleTable, hero: str, command: Roll, asker: Asker) -> RollCalled | None:
    if command.visibility is not Visibility.PUBLIC:
        if command.prompt:
            raise Refusal("not_in_secret", "A roll that the GM called for is made in the open.")
        return None
    calls = [_call(table, hero, command.prompt)] if command.prompt else list(table.calls.values())
    calls = [call for call in calls if call.character == hero]
    for call in calls:
        if _fits(command, call):
            return call
    if calls and (asker.amending or (asker.vouched and command.overrules)):
        return calls[0]
    if calls and (command.prompt or not asker.is_gm):
        raise Refusal("called_otherwise", f"The GM called for {task_words(calls[0])}.")
    return None


def _call(table: ChronicleTable, hero: str, prompt: str) -> RollCalled:
    if prompt not in table.calls or table.calls[prompt].character != hero:
        raise Moot("no_such_prompt", f'No called roll "{prompt}" is waiting for {table.heroes[hero].name}.')
    return table.calls[prompt]


def roll(table: ChronicleTable, command: Roll, context: Context[ChronicleTable]) -> Iterator[Event]:
    hero = hero_with(table, command.character)
    difficulty, stakes = command.difficulty or Difficulty.STANDARD, command.stakes
    if command.prompt:
        # Read from the call, so that amending it changes the roll that answered it.
        call = _call(table, hero.id, command.prompt)
        difficulty, stakes = difficulty if command.overrules else call.difficulty, call.stakes
        yield CallAnswered(call.prompt, hero.id)
    if _takes_turn(command):
        yield from use_turn(context, hero.id, TurnPart.ROLL)
    yield from throw(context, _attempt(table, hero, command), command, difficulty, stakes=stakes)


def forecast_roll(table: ChronicleTable, command: Roll, asker: Asker) -> Preview:
    attempt = _attempt(table, hero_with(table, command.character), command)
    return foretell(parts_of(table, attempt, command), command.difficulty or Difficulty.STANDARD)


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
                yield from consequences(context, rolled, final)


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
    yield HelpOffered(helper.id, hero_with(table, command.to).id if command.to else None)


RULES = (
    Rule(Roll, admit_roll, roll, forecast_roll),
    Rule(AcceptRoll, admit_accept_roll, accept_roll),
    Rule(OfferHelp, admit_offer_help, offer_help),
)
