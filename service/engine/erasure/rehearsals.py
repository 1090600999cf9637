"""One command tried twice: in the game as it is, and in the game as it will be without the words."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import msgspec

from events.act import Act
from events.codec import encode
from events.common import SeedsCommitted
from events.dice import Draw
from events.messages import AnyCommand, AnyEvent, Command, Event
from events.refusals import Refusal
from events.words import Role
from projections.table import Table
from service.engine.erasure.strings import Json, Path, Unlike, as_json, differences, rewritten, strings_in
from service.engine.erasure.words import Words
from service.rules.asking import Asker
from service.rules.deciding import admit, context_for, decide
from service.rules.dice import Seeds
from service.rules.ruleset import AnyRuleset

# The dice that the act drew are kept. Any others only have to be the same in both games.
NO_SEEDS = Seeds(0, b"", b"")
# A rule that is handed a tracer where it expects a word of its own may fail in these ways too.
REJECTED = (Refusal, LookupError, ValueError, AssertionError)


def cannot_erase(detail: str) -> Refusal:
    return Refusal("cannot_erase", detail)


class Stage(NamedTuple):
    """The state just before a command, and the secret act that it reveals, if any."""

    table: Table
    quoted: Act | None = None


class Cue(NamedTuple):
    """A command as it was recorded, with all else that deciding it again takes."""

    # The number by which later commands name its roll.
    id: int
    member: str | None
    command: Command
    draws: Sequence[Draw] = ()
    dice_prefix: str = ""


class Rehearsal:
    """Decides one command in both games. Both use this release's rules, so only the words can make them differ."""

    def __init__(self, ruleset: AnyRuleset, words: Words, cue: Cue, real: Stage, erased: Stage) -> None:
        self.ruleset = ruleset
        self.words = words
        self.cue = cue
        self.real = real
        self.erased = erased

    def read(self, command: Json) -> Command | None:
        """Decode a command. None if a swapped string does not fit its field, as where an id or a fixed word belongs."""
        try:
            return self.ruleset.codec.read(encode(command), AnyCommand)
        except (msgspec.ValidationError, Refusal):
            return None

    def settled(self, command: Json) -> Command:
        if (read := self.read(self.words.settled(command))) is None:
            raise self._does_not_fit()
        return read

    def admitted(self, stage: Stage, command: Command | None) -> Command | None:
        return self._admitted(stage, command, self._asker) if self._asker else command

    @cached_property
    def resolved(self) -> Json:
        """The recorded command, admitted again in the real game."""
        return as_json(self.admitted(self.real, self.cue.command))

    @cached_property
    def state_as_json(self) -> bytes:
        """The real state, in lower case."""
        return encode(self.real.table).lower()

    @cached_property
    def outcome(self) -> Json:
        """The command's events and draws in the real game. None if this release's rules cannot decide it."""
        decided = self._decided(self.real, self.admitted(self.real, self.cue.command))
        return decided and as_json(decided)

    def goes_alike(self, resolved: Command) -> bool:
        """Whether `resolved` does the same in the erased game as the recorded command does in the real one."""
        return self.outcome is None or self._copies(self.outcome, self._decided(self.erased, resolved)) is not None

    def events(self, command: Json | None, recorded: tuple[Event, ...]) -> tuple[Event, ...]:
        """The recorded events without their copies of the words. `command` is the traced one, if that differs."""
        own = tuple([event for event in recorded if not isinstance(event, SeedsCommitted)])
        without = self._decided(self.erased, self.cue.command if command is None else self.read(command))
        if command is None and without is not None and without[0] == own:
            return recorded
        with_them, written = self._decided(self.real, self.cue.command), as_json(recorded)
        copies = {} if with_them is None else self._copies(as_json(with_them), without)
        if copies is None:
            raise self.changes_outcome()
        if with_them is None or with_them[0] != own:
            copies = self._likely_copies(command, written)
        if not copies:
            return recorded
        try:
            stored = encode(self.words.settled(rewritten(written, copies)))
            return self.ruleset.codec.read(stored, tuple[AnyEvent, ...])
        except msgspec.ValidationError:
            raise self._does_not_fit() from None

    def changes_outcome(self) -> Refusal:
        number = self.cue.id
        return cannot_erase(f"Act {number} would turn out differently without those words, since the rules read them.")

    def _does_not_fit(self) -> Refusal:
        return cannot_erase(f"A placeholder does not fit where act {self.cue.id} has the words.")

    def _likely_copies(self, command: Json | None, events: Json) -> dict[Path, str]:
        """Find copies by their spelling, for events that this release's rules would not decide in the same way."""
        own = self.words.settled(as_json(self.cue.command) if command is None else command)
        at_hand = self.words.at_hand((own, self.erased.quoted), self.erased.table)
        typed = {string for _, string in strings_in(own)}
        ids = ("type", "id", *self.ruleset.projection.character_fields)
        strings = ((path, string) for path, string in strings_in(events) if path[-1] not in ids and string not in typed)
        return {path: new for path, string in strings if (new := self.words.removed_from(string, at_hand)) != string}

    def _copies(self, with_them: Json, without: object) -> dict[Path, str] | None:
        """Where the events hold the words. None if the outcome differs. An id that was made from them stays."""
        if without is None:
            return None
        events, draws = as_json(without)
        try:
            found = list(differences(with_them[0], events))
        except Unlike:
            return None
        if draws != with_them[1] or not all(
            self.words.is_copy(one.new) or self.words.is_made_from(one.new) for one in found
        ):
            return None
        return {path: new for path, _, new in found if path and self.words.is_copy(new)}

    @cached_property
    def _asker(self) -> Asker | None:
        """The least privileged asker for whom the command is admitted. Admission must run, since it looks names up."""
        member = self.cue.member
        seat = self.real.table.members.get(member or "")
        askers = (
            Asker(member, seat.role if seat else Role.GM),
            Asker(member, Role.GM, amending=True, author=member),
            Asker(member, Role.GM, amending=True, author=member, vouched=True),
        )
        return next((asker for asker in askers if self._admitted(self.real, self.cue.command, asker)), None)

    def _admitted(self, stage: Stage, command: Command | None, asker: Asker) -> Command | None:
        try:
            return admit(self.ruleset, stage.table, command, asker).command if command else None
        except REJECTED:
            return None

    def _decided(self, stage: Stage, command: Command | None) -> tuple[tuple[Event, ...], list[Draw]] | None:
        if command is None:
            return None
        cue = self.cue
        try:
            context = context_for(
                self.ruleset, stage.table, command, cue.member, NO_SEEDS, kept=cue.draws, prefix=cue.dice_prefix
            )
            context.number, context.quoted = cue.id, stage.quoted
            decide(self.ruleset, command, context)
        except REJECTED:
            return None
        return tuple(context.events), context.dice.draws
