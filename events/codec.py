"""Between bytes and the acts of one ruleset."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Any, TypeVar, cast, get_args

import msgspec

from events.act import Act
from events.common import Answer, TableCommand, TableEvent
from events.membership import MembershipCommand, MembershipEvent
from events.messages import AnyCommand, AnyEvent, Command, Event
from events.reading import shape
from events.refusals import Malformed, Unavailable
from events.rulings import Amend, Ruled, Ruling
from events.upcasting import Upcasts, upcast

T = TypeVar("T")

encode = msgspec.json.Encoder().encode


class Codec:
    def __init__(
        self, commands: Iterable[type[Command]], events: Iterable[type[Event]], upcasts: Upcasts | None = None
    ) -> None:
        self._upcasts = upcasts = upcasts or {}
        ordinary: tuple[type[Command], ...] = (*get_args(TableCommand), *commands)
        self.playable: tuple[type[Command], ...] = (*ordinary, Answer, *get_args(Ruling))
        self.stored: tuple[type[Command], ...] = (*ordinary, *get_args(Ruling), *get_args(MembershipCommand))
        self.events: tuple[type[Event], ...] = (*get_args(TableEvent), *get_args(MembershipEvent), Ruled, *events)

        command = _union([*self.stored, *(kind for kind in upcasts if issubclass(kind, Command))])
        event = _union([*self.events, *(kind for kind in upcasts if issubclass(kind, Event))])
        # Holding the unions in a struct makes msgspec work out their tags once, not at every conversion.
        self._playable = _holder(_union(self.playable))
        self._ordinary = _holder(_union(ordinary))
        self._nested: dict[type, Any] = {AnyCommand: _holder(command), AnyEvent: _holder(event)}
        fields = [("command", command | None), ("events", tuple[event, ...])]  # type: ignore[valid-type]
        act = msgspec.defstruct("Act", fields, bases=(Act,), frozen=True, kw_only=True)
        self._acts = msgspec.json.Decoder(act, dec_hook=self._nested_message)

    def read_command(self, value: object) -> Command:
        """A client's command, from parsed JSON."""
        command = self._read(value, self._playable, "")
        if isinstance(command, Amend) and command.command is None:
            raise Malformed("missing_field", "`command` is required.", field="command")
        return command

    def read_act(self, stored: bytes) -> Act:
        try:
            act = cast("Act", self._acts.decode(stored))
        except msgspec.ValidationError as error:
            # Skipping what we do not understand would fold a wrong state and then build on it.
            detail = "This game holds an act that this release cannot read. A newer release may have written it."
            raise Unavailable("unknown_act", detail) from error
        return upcast(act, self._upcasts) if self._upcasts else act

    def read(self, stored: bytes, kind: type[T]) -> T:
        """Something of ours that may quote commands and events, such as a snapshot."""
        return msgspec.json.decode(stored, type=kind, dec_hook=self._nested_message)

    def _nested_message(self, kind: type, value: object) -> object:
        return msgspec.convert([value], self._nested[kind], str_keys=True, dec_hook=self._nested_message).message

    def _amendment(self, kind: type, value: object) -> Command:
        return self._read(value, self._ordinary, "command")

    def _read(self, value: object, holder: Any, within: str) -> Command:
        try:
            return cast("Command", msgspec.convert([value], holder, str_keys=True, dec_hook=self._amendment).message)
        except msgspec.ValidationError:
            return cast("Command", shape(value, holder.__annotations__["message"], within, self._amendment))


def _union(kinds: Iterable[type]) -> Any:
    return reduce(or_, kinds)


def _holder(union: Any) -> Any:
    return msgspec.defstruct("Holder", [("message", union)], array_like=True)
