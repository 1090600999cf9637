"""Between bytes and the acts of one ruleset."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Any, TypeVar, cast, get_args

import msgspec
from msgspec.structs import asdict, replace

from events.act import Act
from events.common import Answer, TableCommand, TableEvent
from events.membership import MembershipCommand, MembershipEvent
from events.messages import AnyCommand, AnyEvent, Command, Event, type_of
from events.reading import shape
from events.refusals import Malformed, Unavailable
from events.requests import RequestCommand, RequestEvent, RequestRuling
from events.rulings import Amend, Insert, Revision, Ruled, Ruling, is_long
from events.upcasting import Upcasts, upcast
from events.words import Visibility

T = TypeVar("T")

encode = msgspec.json.Encoder().encode

# Few acts but rulings are this long.
LONG_ACT_BYTES = 4096


class _SkimmedAct(Act, frozen=True, kw_only=True):
    command: msgspec.Raw  # type: ignore[assignment]
    draws: msgspec.Raw  # type: ignore[assignment]


class _UnreadRuled(Ruled, frozen=True, kw_only=True, tag=type_of(Ruled)):
    revisions: tuple[msgspec.Raw, ...]  # type: ignore[assignment]


def encoded_ahead(act: T) -> T:
    """An act, stored or shown, that encodes to the same bytes. If it is a long ruling, it is fit for nothing else.

    One call of `encode` lets no other thread run, and so a long ruling's revisions are encoded here one by one.
    """
    whole: Any = act
    if not is_long(whole.events):
        return act
    ruled, *others = whole.events
    return cast("T", replace(whole, events=(replace(ruled, revisions=each_encoded(ruled.revisions)), *others)))


def each_encoded(revisions: tuple[Revision, ...]) -> tuple[Revision, ...]:
    return cast("tuple[Revision, ...]", tuple([msgspec.Raw(encode(revision)) for revision in revisions]))


class Codec:
    def __init__(
        self, commands: Iterable[type[Command]], events: Iterable[type[Event]], upcasts: Upcasts | None = None
    ) -> None:
        self._upcasts = upcasts = upcasts or {}
        ordinary: tuple[type[Command], ...] = (*get_args(TableCommand), *commands)
        rulings: tuple[type[Command], ...] = (*get_args(Ruling), *get_args(RequestCommand))
        self.playable: tuple[type[Command], ...] = (*ordinary, Answer, *rulings)
        self.stored: tuple[type[Command], ...] = (*ordinary, *rulings, *get_args(MembershipCommand))
        self.events: tuple[type[Event], ...] = (*get_args(TableEvent | MembershipEvent | RequestEvent), Ruled, *events)

        command = _union([*self.stored, *(kind for kind in upcasts if issubclass(kind, Command))])
        event = _union([*self.events, *(kind for kind in upcasts if issubclass(kind, Event))])
        # Holding the unions in a struct makes msgspec work out their tags once, not at every conversion.
        self._playable = _holder(_union(self.playable))
        # The field in which a command holds another, and what that may be. `insert` refuses by its own rules.
        self._inner: dict[str, tuple[str, Any]] = {
            type_of(Amend): ("command", _holder(_union(ordinary))),
            type_of(Insert): ("command", _holder(_union((*self.stored, Answer)))),
            type_of(RequestRuling): ("ruling", _holder(Ruling)),
        }
        # A request may ask to insert an answer. It is refused only when the GM looks, and so must be storable.
        self._nested: dict[type, Any] = {AnyCommand: _holder(command | Answer), AnyEvent: _holder(event)}
        self._acts = self._decoder(Act, command, event)
        # The hook would take most of the time of a long ruling, so its revisions have a decoder of their own.
        unread = _union(_UnreadRuled if kind is Ruled else kind for kind in get_args(event))
        self._long_acts = self._decoder(Act, command, unread)
        self._revisions = self._decoder(Revision, command | Answer, event)
        self._skimmed = self._decoder(_SkimmedAct, None, event)

    def read_command(self, value: object) -> Command:
        """A client's command, from parsed JSON."""
        return self._read(value, self._playable, "")

    def read_act(self, stored: bytes) -> Act:
        try:
            act = cast("Act", self._acts.decode(stored) if len(stored) < LONG_ACT_BYTES else self._read_long(stored))
        except msgspec.ValidationError as error:
            # Skipping what we do not understand would fold a wrong state and then build on it.
            detail = "This game holds an act that this release cannot read. A newer release may have written it."
            raise Unavailable("unknown_act", detail) from error
        return upcast(act, self._upcasts) if self._upcasts else act

    def skim_act(self, stored: bytes) -> Act:
        """For a fold alone, which reads no dice, and a command only if it is secret. The others are left as bytes."""
        if len(stored) < LONG_ACT_BYTES and not self._upcasts:
            try:
                act: Act = self._skimmed.decode(stored)
            except msgspec.ValidationError:
                return self.read_act(stored)
            if act.visibility is Visibility.PUBLIC and not (act.events and type(act.events[0]) is Ruled):
                return act
        return self.read_act(stored)

    def read(self, stored: bytes, kind: type[T]) -> T:
        """Something of ours that may quote commands and events, such as a snapshot."""
        return msgspec.json.decode(stored, type=kind, dec_hook=self._nested_message)

    def _decoder(self, base: type[Act | Revision], command: Any, event: Any) -> msgspec.json.Decoder[Any]:
        fields = [("events", tuple[event, ...]), *([("command", command | None)] if command else [])]
        typed = msgspec.defstruct(base.__name__, fields, bases=(base,), frozen=True, kw_only=True)
        return msgspec.json.Decoder(typed, dec_hook=self._nested_message)

    def _read_long(self, stored: bytes) -> Any:
        act = self._long_acts.decode(stored)
        events = [self._read_ruled(event) if type(event) is _UnreadRuled else event for event in act.events]
        return replace(act, events=tuple(events))

    def _read_ruled(self, unread: _UnreadRuled) -> Ruled:
        revisions = [Revision(**asdict(self._revisions.decode(raw))) for raw in unread.revisions]
        return replace(Ruled(**asdict(unread)), revisions=tuple(revisions))

    def _nested_message(self, kind: type, value: object) -> object:
        return msgspec.convert([value], self._nested[kind], str_keys=True, dec_hook=self._nested_message).message

    def _read(self, value: object, holder: Any, within: str) -> Command:
        kind = value.get("type") if isinstance(value, dict) else None
        field, inner = self._inner.get(kind, ("", None)) if isinstance(kind, str) else ("", None)
        path = f"{within}.{field}".removeprefix(".")
        hook = (lambda _, held: self._read(held, inner, path)) if field else None
        try:
            command: Command = msgspec.convert([value], holder, str_keys=True, dec_hook=hook).message
        except msgspec.ValidationError:
            command = shape(value, holder.__annotations__["message"], within, hook)
        if field and getattr(command, field) is None:
            raise Malformed("missing_field", f"`{path}` is required.", field=path)
        return command


def _union(kinds: Iterable[type]) -> Any:
    return reduce(or_, kinds)


def _holder(union: Any) -> Any:
    return msgspec.defstruct("Holder", [("message", union)], array_like=True)
