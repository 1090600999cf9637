"""A game played by the referee's own logic, with its log in a list. Commands and answers are JSON, as over HTTP."""

from collections.abc import Callable, Coroutine, Iterable
from functools import partial
from random import Random
from typing import Any, TypeVar, cast

import msgspec

from events.act import Act
from events.codec import encode
from events.erasure import EraseText, Scrub
from events.membership import AddMember
from events.messages import Command, type_of
from events.refusals import Refusal
from events.rulings import ruled_in
from events.words import Document, Role
from projections.prose import listed
from projections.showing.acts import show_step, show_with_patch
from projections.showing.patch import patch_between
from projections.showing.steps import Entry, Step
from projections.views import SPECTATOR, Viewer
from service.engine.accounts import accounted
from service.engine.actions import actions_of
from service.engine.decisions import Author, Position
from service.engine.erasure.erasure import Erasure, scrubs_in
from service.engine.history import History, deserves_snapshot
from service.engine.previews import preview
from service.engine.proposals import Proposal, propose, propose_erasure, propose_game
from service.engine.sources import SYSTEM, Sources
from service.rules.registry import ruleset_named
from service.rules.ruleset import BOT_PLAYERS, AnyRuleset
from service.rules.testing.refusals import fair_refusals_only

R = TypeVar("R")


def run(coroutine: Coroutine[Any, Any, R]) -> R:
    """Nothing here waits for I/O, so a coroutine needs no event loop."""
    try:
        while True:
            coroutine.send(None)
    except StopIteration as done:
        return cast("R", done.value)


def as_json(value: object) -> Any:
    return msgspec.json.decode(encode(value))


class NoSuchMember(KeyError):
    def __str__(self) -> str:
        return str(self.args[0])


class ListLog:
    def __init__(self) -> None:
        self.rows: list[Entry] = []
        self.snapshots: dict[int, Any] = {}

    async def entries(self, after: int, upto: int) -> list[Entry]:
        return self.rows[after:upto]

    async def acts(self, after: int, upto: int) -> list[Act]:
        return [entry.act for entry in self.rows[after:upto]]

    async def rulings(self, after: int, as_of: int, reaching: int) -> list[Act]:
        acts = (entry.act for entry in self.rows[after:as_of])
        return [act for act in acts if (ruled := ruled_in(act)) and ruled.touches_from <= reaching]

    async def scrubs(self, upto: int) -> tuple[Scrub, ...]:
        return scrubs_in([entry for entry in self.rows[:upto] if entry.link.kept_digest])

    async def snapshot(self, upto: int, as_of: int) -> Any:
        for number in reversed(self.snapshots):
            if number <= upto and not await self.rulings(number, as_of, number):
                return self.snapshots[number]
        return None


class OfflineGame:
    """Members: `gm`, and the players `ana`, `ben`, `cai` and `dee`. `by=None` reads as a spectator."""

    def __init__(
        self,
        ruleset: AnyRuleset | str,
        *,
        seed: int = 0,
        settings: Document | None = None,
        content: Document | None = None,
        players: Iterable[str] = BOT_PLAYERS,
        rules_version: int | None = None,
        now: Callable[[], str] = SYSTEM.now,
    ) -> None:
        self.ruleset = ruleset_named(ruleset) if isinstance(ruleset, str) else ruleset
        self.projection = self.ruleset.projection
        self.log = ListLog()
        self.history = History(self.ruleset, self.log)
        self.steps: list[Step] = []
        self._sources = Sources(Random(seed).randbytes, now)
        self.position = Position(self.history, self.projection.blank, b"", None)
        settings = {"entered_dice": True} | (settings or {})
        self._append(propose_game(self.history, "A test", settings, content or {}, self._sources, rules_version))
        for player in players:
            self.apply(AddMember(player, Role.PLAYER))

    @property
    def table(self) -> Any:
        return self.position.table

    @property
    def head(self) -> int:
        return self.position.table.at

    def play(self, type: str, *member: str, **fields: object) -> Any:
        """Play a command, and give the act as its author is shown it.

        The member comes after the type, or as `by="ana"`, and is `gm` by default. `by` is the command's own field
        if the member is given after the type, or if the command has that field and the value is not a string.
        """
        command, by = self._as_written(type, member, fields)
        step = self.apply(command, by)
        return as_json(show_step(self.projection, step, self.viewer(by)))

    def apply(self, command: Command | Document, by: str = "gm") -> Step:
        """Play a command given as JSON or as a struct, and give the step."""
        with fair_refusals_only(self.ruleset):
            read, author = self._read(command), self._author(by)
            if not isinstance(read, EraseText):
                return self._append(run(propose(self.position, read, author, self._sources)))
            erasure = Erasure(read.act, self._sources.random_bytes)
            proposal, draft = run(propose_erasure(self.position, read, author, erasure, self._sources))
            for number, entry in draft.scrubbed.items():
                self.log.rows[number - 1] = entry
            self.log.snapshots |= {table.at: table for table in draft.snapshots}
            return self._append(proposal)

    def preview(self, type: str, *member: str, **fields: object) -> Any:
        return self.foresee(*self._as_written(type, member, fields))

    def foresee(self, command: Command | Document, by: str = "gm") -> Any:
        """Preview a command given as JSON or as a struct."""
        with fair_refusals_only(self.ruleset):
            return as_json(run(preview(self.position, self._read(command), self._author(by))))

    def actions(self, by: str | None = "gm", character: str | None = None) -> Any:
        return as_json(run(actions_of(self.position, self.viewer(by), character)).actions)

    def state(self, by: str | None = "gm", at: int | None = None, history: str = "played") -> Any:
        table = self.table if at is None else run(self.history.state(at, at if history == "played" else self.head))
        return as_json(self.projection.show(table, self.viewer(by)))

    def acts(self, by: str | None = "gm", history: str = "played") -> Any:
        """The whole log with patches, as a replay gives it."""

        async def replay() -> list[object]:
            blank, viewer = self.projection.blank, self.viewer(by)
            walk = self.history.played if history == "played" else partial(self.history.corrected, viewer=viewer)
            view = self.projection.show(blank, viewer)
            shown: list[object] = []
            async for step in walk(blank, self.head, self.head):
                step = await accounted(self.history, step) if history == "played" else step
                act, view = show_with_patch(self.projection, step, viewer, view)
                shown.append(act)
            return shown

        return as_json(run(replay()))

    def everything_seen(self, by: str | None) -> Any:
        """Every output about this game for one viewer, less hashes, seeds and times: for noninterference tests."""
        acts = [*self.acts(by), *self.acts(by, "corrected")]
        return _without_noise([acts, self.state(by), self.actions(by)])

    def patch(self, step: Step, by: str | None = "gm") -> Any:
        before, after = (self.projection.show(table, self.viewer(by)) for table in (step.before, step.after))
        return as_json(patch_between(before, after))

    def viewer(self, member: str | None) -> Viewer:
        return Viewer(member, self.table.members[member].role) if member in self.table.members else SPECTATOR

    def bot_move(self, rng: Random, thorough: bool = True) -> Step:
        """Play the bot's first admissible move. There must always be one."""
        refusals = []
        for member, command in self.ruleset.bot(self.table, rng, thorough):
            try:
                return self.apply(command, member)
            except Refusal as refusal:
                refusals.append(f"{member} {command}: {refusal.detail}")
        raise AssertionError(f"a dead end after act {self.head}: {refusals}")

    def _as_written(self, type: str, member: tuple[str, ...], fields: Document) -> tuple[Document, str]:
        """The command and the member that `play` or `preview` was given."""
        if len(member) > 1:
            raise TypeError("Give the type, then one member, and then the command's fields by name.")
        is_field = not isinstance(fields.get("by", ""), str) and any(
            type_of(kind) == type and "by" in kind.__struct_fields__ for kind in self.ruleset.rule_for
        )
        by = member[0] if member else "gm" if is_field else fields.pop("by", "gm")
        return {"type": type, **fields}, by

    def _author(self, by: str) -> Author:
        if by is not None and by not in self.table.members:
            raise NoSuchMember(
                f"{by!r} is not a member of this game, who are {listed(self.table.members)}."
                f' For a field called `by`, put the member first: play(type, "gm", by={by!r}).'
            )
        return Author(by, "token")

    def _read(self, command: Command | Document) -> Command:
        if isinstance(command, Command) and command.permanent:
            return command
        return self.ruleset.codec.read_command(as_json(command))

    def _append(self, proposal: Proposal) -> Step:
        step = proposal.step
        # As with Postgres, history is read from the stored bytes.
        self.log.rows.append(Entry(self.ruleset.codec.read_act(step.entry.link.whole), step.entry.link))
        if deserves_snapshot(step.act):
            self.log.snapshots[step.act.number] = step.after
        self.position = proposal.position(self.position)
        self.steps.append(step)
        return step


def bot_game(
    ruleset: AnyRuleset | str, seed: int, acts: int, thorough: bool = True, rules_version: int | None = None
) -> OfflineGame:
    game, rng = OfflineGame(ruleset, seed=seed, rules_version=rules_version), Random(seed)
    while game.head < acts:
        game.bot_move(rng, thorough)
    return game


def _without_noise(value: Any) -> Any:
    if isinstance(value, list):
        return [_without_noise(item) for item in value]
    if not isinstance(value, dict):
        return value
    if value.get("type") == "seeds_committed":
        return "seeds"
    return {key: _without_noise(item) for key, item in value.items() if key not in ("time", "digest", "hash")}
