"""A roll that the GM has called for is made on the GM's terms, whichever command makes it."""

from typing import TypeVar

from msgspec.structs import replace

from events.chronicle.calls import RollCalled
from events.chronicle.rolls import Roll, TargetCommand
from events.chronicle.words import Difficulty, Stat
from events.messages import visibility_of
from events.pools import Part
from events.refusals import Refusal
from events.words import Visibility
from projections.chronicle.state import ChronicleTable
from projections.chronicle.wording import task_words
from service.rules.asking import Asker
from service.rules.calls import call_answered, calls_on, may_overrule

C = TypeVar("C", bound=Roll | TargetCommand)


def bound_by_call(table: ChronicleTable, hero: str, stat: Stat, command: C, asker: Asker) -> C:
    """For `admit`: the command, tied to the call that it answers, if any."""
    # In a ruling a roll keeps the call that it answered, or none. A call that is left unanswered shows as a prompt.
    if asker.vouched:
        return command
    overruling = may_overrule(asker, command.overrules)
    stated = command.difficulty
    if isinstance(command, TargetCommand):
        if table.rules_version < 2 and command.prompt is None:
            return replace(command, overrules=False)
        # `standard` is this field's default, so treat it as left out.
        if stated is Difficulty.STANDARD and not (overruling and command.prompt):
            stated = None

    def fits(call: RollCalled) -> bool:
        return call.stat is stat and stated in (None, call.difficulty)

    waiting = calls_on(_calls_to(table, hero), hero, command.prompt, public=visibility_of(command) is Visibility.PUBLIC)
    if (call := call_answered(waiting, fits, overruling=overruling)) is None:
        if waiting and (command.prompt or not asker.is_gm):
            raise Refusal("called_otherwise", f"The GM called for {task_words(waiting[0])}.")
        return replace(command, overrules=False)
    return replace(
        command,
        prompt=call.prompt,
        overrules=not fits(call),
        difficulty=stated or call.difficulty,
        modifier=None if call.modifier else command.modifier,
    )


def _calls_to(table: ChronicleTable, hero: str) -> dict[str, RollCalled]:
    return {prompt: call for prompt, call in table.calls.items() if call.character == hero}


def call_of(table: ChronicleTable, hero: str, command: Roll | TargetCommand) -> RollCalled | None:
    return _calls_to(table, hero).get(command.prompt) if command.prompt else None


def dice_granted(call: RollCalled | None) -> tuple[Part, ...]:
    return (Part("modifier", call.modifier.name, call.modifier.dice),) if call and call.modifier else ()


def difficulty_of(command: Roll | TargetCommand, call: RollCalled | None) -> Difficulty:
    """Read from the call, so that amending it changes the roll that answered it."""
    return call.difficulty if call and not command.overrules else command.difficulty or Difficulty.STANDARD
