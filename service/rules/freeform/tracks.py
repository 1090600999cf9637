"""Rolls, and the tracks that follow them. Correct a roll, and each adjustment that named it is worked out again."""

from collections.abc import Iterator
from typing import Annotated

from service.rules import kit
from service.rules.freeform.state import HP, FreeformView, Game, Number, Term, Track, entry_named

WAYS = ("by", "to", "lose", "gain")


class Roll(kit.RollingExpression, frozen=True, kw_only=True, tag="freeform.roll"):
    """Roll an expression for a character. `@dex` in it is that value on their sheet."""

    character: kit.Name
    expression: Annotated[  # type: ignore[assignment]
        kit.Formula | None, kit.Meta(description="Such as `d20+@dex`. Null in the log where it is not yours to see.")
    ]
    concealed: Annotated[bool, kit.Meta(description="Filled in by the server: no player owns the character.")] = False


class Adjust(kit.Command, frozen=True, kw_only=True, tag="freeform.adjust"):
    """Move a track in one way: by an amount, to a number, or by a roll's total. It stops at 0 and at its maximum."""

    character: kit.Name
    track: Annotated[Term | None, kit.Meta(description="Null in the log where the track is not yours to see.")]
    by: Annotated[Number | None, kit.Meta(description="Add this, which may be negative.")] = None
    to: Annotated[Number | None, kit.Meta(description="Set it to this.")] = None
    lose: Annotated[kit.ActNumber | None, kit.Meta(description="Take away the total of this recent roll.")] = None
    gain: Annotated[kit.ActNumber | None, kit.Meta(description="Add the total of this recent roll.")] = None
    half: Annotated[bool, kit.Meta(description="Halve the roll's total, rounding down.")] = False

    @property
    def overwrites(self) -> tuple[str, ...]:
        return () if self.to is None else (kit.pointer("sheets", self.character, "tracks", self.track or ""),)


class Adjusted(kit.Event, frozen=True, kw_only=True, tag="freeform.adjusted"):
    """A track was asked to move by `amount`, or was set. If `concealed`, `track`, `moved` and `now` are the GM's."""

    character: str
    track: str | None
    amount: int | None
    moved: Annotated[int | None, kit.Meta(description="As much of `amount` as the track had room for.")] = None
    roll: int | None
    half: bool
    now: Track | None
    down: Annotated[bool | None, kit.Meta(description="True if this put the character down, false if back up.")]
    concealed: bool

    @property
    def known_change(self) -> int | None:
        """How far it moved or, for one who is not told that, how far it was asked to."""
        return self.amount if self.moved is None else self.moved


def admit_roll(game: Game, command: Roll, asker: kit.Asker) -> Roll:
    one = game.controlled(command.character, asker)
    return kit.resolved(kit.replace(command, character=one.id, concealed=game.conceals(one.id)), one.values)


def forecast_roll(game: Game, command: Roll, asker: kit.Asker) -> kit.Preview:
    return kit.foreseen(command, game.character(command.character).values)


def roll(game: Game, command: Roll, context: kit.Context[Game]) -> Iterator[kit.Event]:
    one = game.character(command.character)
    rolled = kit.rolled(command, one.id, context, one.values, concealed=command.concealed)
    # A ruling may have taken the character from their player since.
    yield kit.replace(rolled, concealed=rolled.concealed or game.conceals(one.id))


def admit_adjust(game: Game, command: Adjust, asker: kit.Asker) -> Adjust:
    one, named = game.controlled(command.character, asker), command.lose or command.gain
    if command.track is None:
        raise kit.Malformed("missing_field", "`track` is required.", field="track")
    if len(given := [way for way in WAYS if getattr(command, way) is not None]) != 1:
        code, field = ("invalid_field", given[1]) if given else ("missing_field", "by")
        raise kit.Malformed(code, "Give one of `by`, `to`, `lose` and `gain`.", field=field)
    if command.half and not named:
        raise kit.Malformed("invalid_field", "`half` halves a roll, so it goes with `lose` or `gain`.", field="half")
    if named and not asker.vouched and named not in kit.rolls_seen(game, game.rolls, asker.viewer):
        raise _no_such_roll(named)
    return kit.replace(command, character=one.id, track=entry_named(one, "tracks", command.track))


def _no_such_roll(number: int) -> kit.Moot:
    return kit.Moot(
        "no_such_roll", f"Act {number} is not a roll that you can see among the last {kit.RECENT_ACTS} acts."
    )


def adjust(game: Game, command: Adjust, context: kit.Context[Game]) -> Iterator[kit.Event]:
    amount = command.by
    if named := command.lose or command.gain:
        if named not in game.rolls:
            raise _no_such_roll(named)
        # Damage of 1d4-2 may come to less than nothing, and must not heal.
        amount = max(0, game.rolls[named].total) // (2 if command.half else 1) * (-1 if command.lose else 1)
    one = game.character(command.character)
    name = entry_named(one, "tracks", command.track or "")
    now = one.tracks[name].at(one.tracks[name].value + (amount or 0) if command.to is None else command.to)
    down = kit.replace(one, tracks={name: now}).is_down(game.settings)
    flips = name == one.track_called(game.settings.down_at_zero) and down != one.is_down(game.settings)
    yield Adjusted(
        character=one.id,
        track=name,
        amount=amount,
        moved=None if amount is None else now.value - one.tracks[name].value,
        roll=named,
        half=command.half,
        now=now,
        down=down if flips else None,
        concealed=game.conceals(one.id),
    )


def evolve(game: Game, event: Adjusted) -> Game:
    one = game.characters[event.character]
    return game.having(kit.replace(one, tracks=one.tracks | {event.track: event.now}))


def amount_of(amount: int, track: str | None) -> str:
    """A track's name may be any word, so only `hp` is used as a unit: "6 hp", but "1 from slots"."""
    track = track or "a hidden track"
    return f"{abs(amount)} {'' if kit.plain(track) == HP else 'in ' if amount > 0 else 'from '}{track}"


def change_in_words(amount: int, track: str | None) -> str:
    """A hidden track may have had room for less."""
    return f"{'gains' if amount > 0 else 'loses'} {'' if track else 'up to '}{amount_of(amount, track)}"


def _movement(name: str, event: Adjusted, asked: int) -> Iterator[str]:
    moved = event.known_change
    source = f", {'half of' if event.half else 'by'} the roll in act {event.roll}" if event.roll else ""
    verb, bound = ("gain", "the maximum") if asked > 0 else ("lose", "0")
    if asked and not moved:
        yield f"{name} would {verb} {amount_of(asked, event.track)}{source}, but is at {bound} ({event.now})."
        return
    deed = change_in_words(moved, event.track) if moved else "is unchanged"
    yield f"{name} {deed}{source}" + (f" (now {event.now})." if event.now else ".")
    if moved and moved != asked:
        yield f"The other {abs(asked - moved)} would go past {bound}."


def narrate(view: FreeformView, event: Adjusted) -> Iterator[str]:
    name = kit.character_name(view, event.character)
    if event.amount is None:
        yield f"{name}'s {event.track} is set to {event.now}." if event.now else f"{name}'s sheet is changed."
    else:
        yield from _movement(name, event, event.amount)
    if event.down is not None:
        yield f"{name} is {'down' if event.down else 'back up'}."
