"""The GM calls for a roll, and the call waits, as a prompt, for the roll that answers it.

What a call asks for is each game's own. Finding the call that a roll answers is the same in all of them.
"""

from collections.abc import Callable, Mapping
from typing import Protocol, TypeVar

from events.refusals import Moot, Refusal
from service.rules.asking import Asker


class Call(Protocol):
    @property
    def character(self) -> str: ...


C = TypeVar("C", bound=Call)


def call_prompt(number: int) -> str:
    """The id of the prompt that act `number` opens by calling for a roll."""
    return f"{number}.roll"


def require_room_for_call(calls: Mapping[str, Call], most: int) -> None:
    if len(calls) >= most:
        raise Refusal("too_many_calls", f"{most} rolls are already waiting. Waive some first.")


def open_call(calls: Mapping[str, C], prompt: str, character: str | None = None) -> C:
    """For `admit` and `decide`. A ruling may have taken the call away, or put it to someone else."""
    if prompt not in calls:
        raise Moot("no_such_prompt", f'No called roll is waiting under "{prompt}".')
    if character not in (None, calls[prompt].character):
        raise Moot("not_your_prompt", f'The roll "{prompt}" was asked of someone else.')
    return calls[prompt]


def calls_on(calls: Mapping[str, C], character: str, prompt: str | None, *, public: bool) -> list[C]:
    """The calls that a roll could answer, oldest first: the one that it names, else all of its character's."""
    if prompt is None:
        return [call for call in calls.values() if public and call.character == character]
    call = open_call(calls, prompt, character)
    if not public:
        raise Refusal("not_in_secret", "A roll that the GM called for is made in the open.")
    return [call]


def may_overrule(asker: Asker, overruled: bool) -> bool:
    """Whether the roll may differ from its call: in an amendment, or when a ruling replays one that `overruled`."""
    return asker.amending or (asker.vouched and overruled)


def call_answered(waiting: list[C], fits: Callable[[C], bool], *, overruling: bool) -> C | None:
    """The first waiting call that the roll fits. If none fits, an `overruling` roll answers the oldest."""
    return next(filter(fits, waiting), waiting[0] if waiting and overruling else None)
