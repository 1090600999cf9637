"""Holding a GM's export to the rules: each act is admitted and decided again, and each ruling worked out again."""

from collections import Counter
from typing import IO, Any

import msgspec

from events.act import Act
from events.codec import encode
from events.common import SeedsCommitted
from events.erasure import EraseText
from events.membership import CreateGame, GameCreated, MemberAdded
from events.messages import Command
from events.refusals import Forbidden, Refusal, Unavailable
from events.rulings import Change, Ruling, Undo, ruled_in
from events.words import Role
from projections.showing.acts import show_step
from projections.showing.steps import Entry, Step
from projections.table import Table
from projections.views import ANY_GM
from service.audit.format import BadExport, Flaw
from service.audit.recorded_dice import RecordedDice
from service.audit.spool import SpooledLog
from service.audit.verifying import Checked
from service.engine.accounts import accounted
from service.engine.decisions import Author, Decision, Position, act_of
from service.engine.erasure.erasure import require_right_to_erase
from service.engine.erasure.ids import ids_kept
from service.engine.erasure.strings import as_json
from service.engine.history import History, deserves_snapshot
from service.engine.proposals import FIRST_GM
from service.engine.rulings.planning import plan_ruling
from service.rules.asking import Asker
from service.rules.deciding import admit, context_for, decide
from service.rules.ruleset import AnyRuleset

# Why an act can go unchecked.
OLD_RULING = "made by release 1.0, which today would be worked out otherwise"
SCRUBBED = "that cannot be decided again without the erased words"
LOST_DICE = "that dropped an act after drawing dice that no revision records"
LATER_RULES = "played by a later version of the rules than this release has"


class RulesCheck:
    """Give it each line that `Verification` has passed."""

    def __init__(self, ruleset: AnyRuleset, spool: IO[bytes]) -> None:
        self.checked = 0
        self.unchecked: Counter[str] = Counter()
        self._ruleset = ruleset
        self._log = SpooledLog(spool, ruleset.codec)
        self._history = History(ruleset, self._log)
        self._table: Table = ruleset.projection.blank
        # Whether every act so far is in the form that release 1.0 stored.
        self._first_release = True
        # The acts that its rulings have left broken.
        self._broken: set[int] = set()

    async def take(self, line: Checked) -> Step:
        try:
            return await self._take(line)
        except Flaw as flaw:
            raise BadExport(line.line, line.number, str(flaw)) from None
        except Unavailable as unknown:
            raise BadExport(line.line, line.number, unknown.detail) from None
        except Exception as error:
            # Folds and rules take a sound log for granted, and on a forged one can fail in any way at all.
            problem = f"It makes no sense after the acts before it ({type(error).__name__}: {str(error)[:200]})."
            raise BadExport(line.line, line.number, problem) from error

    async def in_words(self, step: Step) -> str:
        """From its events, whatever the line's own `text` says."""
        return show_step(self._ruleset.projection, await accounted(self._history, step), ANY_GM).text

    async def _take(self, line: Checked) -> Step:
        stored, before = line.link.whole, self._table
        act, written = self._ruleset.codec.read_act(stored), msgspec.json.decode(stored)
        if self._first_release and not line.link.kept_digest:
            self._first_release = not any(map(_is_since_first_release, written["events"]))
        if excuse := await self._excuse(act, written, scrubbed=bool(line.link.kept_digest)):
            self.unchecked[excuse] += 1
        else:
            self.checked += 1
        self._log.append(act, stored)
        if ruled := ruled_in(act):
            if self._first_release:
                self._broken -= {one.act for one in ruled.revisions}
                self._broken |= {one.act for one in ruled.revisions if one.change is Change.BROKEN}
            self._table = await self._history.state(act.number, act.number)
        else:
            self._table = self._ruleset.projection.fold(before, act)
        if deserves_snapshot(act):
            self._log.keep(self._table)
        return Step(Entry(act, line.link), act, before, self._table)

    async def _excuse(self, act: Act, written: Any, *, scrubbed: bool) -> str | None:
        """None if the rules give this very act. Raises `Flaw` if they do not and there is no good reason."""
        if act.number == 1:
            _require_creation(act)
            return None
        if self._table.rules_version > self._ruleset.version:
            return LATER_RULES
        command, ruled, dice = act.command, ruled_in(act), RecordedDice.of(act, self._table.seed)
        if command is None or act.via is None or isinstance(command, CreateGame):
            raise Flaw("It has no `via`, or no command that can be played.")
        if act.member not in self._table.members and not (act.member is None and command.permanent):
            raise Flaw("Its author is not at the table.")
        author = Author(act.member, act.via)
        asker = author.asker(self._table)
        try:
            due = act_of(self._table, await self._decision(act, command, asker, dice), author, act.time)
            expected = _unfilled(as_json(due), written, as_json(act)) if self._first_release else as_json(due)
            recorded, given = _substance(as_json(act)), _substance(expected)
            if ruled and self._first_release:
                recorded, given = (_without_objections(one, self._broken) for one in (recorded, given))
            problem = _difference(recorded, given, "")
        except Refusal as refusal:
            problem = f"The rules refuse it: {refusal.detail}"
            # No release has let a player do more than undo an act of their own.
            own_undo = isinstance(command, Undo) and len(command.acts) == 1 and refusal.code == "gm_only"
            if isinstance(refusal, Forbidden) and not (asker.is_gm or own_undo):
                raise Flaw(problem) from None
        if sum(isinstance(event, SeedsCommitted) for event in act.events) != command.rotates_seeds:
            raise Flaw("It changes the seeds and its command does not, or the other way round.")
        if problem is None:
            return None
        if ruled and self._first_release:
            return OLD_RULING
        if scrubbed:
            return SCRUBBED
        if ruled and any(one.act in dice.lacking and not (one.stands or one.retracted) for one in ruled.revisions):
            return LOST_DICE
        raise Flaw(problem)

    async def _decision(self, act: Act, command: Command, asker: Asker, dice: RecordedDice) -> Decision:
        ruleset, history = self._ruleset, self._history
        if isinstance(command, Ruling):
            return await plan_ruling(Position(history, self._table, b"", dice), command, asker, strictly=True)
        resolved, table, earlier = admit(ruleset, self._table, command, asker)
        if isinstance(command, EraseText):
            await require_right_to_erase(history, command, asker)
        context = context_for(ruleset, table, command, act.member, dice)
        context.quoted = await history.quoted_by(command, table, table.at)
        context.mend = ids_kept(ruleset.codec, command, [act])
        decide(ruleset, command, context)
        return Decision(resolved, (*earlier, *context.events), tuple(context.dice.draws), context.now)


def _require_creation(act: Act) -> None:
    kinds = [type(part) for part in (act.command, *act.events)]
    if kinds != [CreateGame, GameCreated, MemberAdded, SeedsCommitted] or act.events[1] != MemberAdded(
        FIRST_GM, Role.GM
    ):
        raise Flaw("It does something other than create the game, seat its GM and commit to seeds.")


def _is_since_first_release(event: Any) -> bool:
    added = {"game_created": "rules_version", "ruled": "request", "rules_upgraded": "version", "noted": "to"}
    return added.get(event["type"]) in event


def _unfilled(due: Any, written: Any, read: Any) -> Any:
    """Admission fills in fields that release 1.0 lacked. Those that were not `written` are as they are `read`."""
    if isinstance(due, dict) and isinstance(written, dict):
        return {
            key: _unfilled(value, written[key], read.get(key)) if key in written else read.get(key, value)
            for key, value in due.items()
        }
    if isinstance(due, list) and isinstance(written, list) and len(due) == len(written) == len(read):
        return [_unfilled(*parts) for parts in zip(due, written, read, strict=True)]
    return due


def _substance(act: Any) -> Any:
    """Without wording, and without the seeds and scrubs, which no rule decides and other checks cover."""
    events = []
    for event in act["events"]:
        if event["type"] == "ruled":
            bare = {
                name: [[one["act"], one["code"]] for one in event[name]] for name in ("waived", "broken", "masking")
            }
            events.append(event | bare)
        elif event["type"] == "text_erased":
            events.append(event | {"scrubbed": None})
        elif event["type"] not in ("seeds_committed", "scrubs_inherited"):
            events.append(event)
    # The dice come first, since a wrong one explains whatever follows from it.
    return {"draws": None} | act | {"events": events}


def _without_objections(ruling: Any, broken: set[int]) -> Any:
    """Release 1.0 reported more waivers, and called some acts broken that are moot. Neither changes a state."""
    (ruled,) = ruling["events"]
    revisions = [one | {"change": "moot"} if one["change"] == "broken" else one for one in ruled["revisions"]]
    # To call a broken act moot is no news.
    revisions = [one for one in revisions if not (one["change"] == "moot" and one["act"] in broken)]
    return ruling | {"events": [ruled | {"waived": None, "broken": None, "revisions": revisions}]}


def _difference(recorded: Any, due: Any, path: str) -> str | None:
    """The first place where they differ, in words."""
    if recorded == due:
        return None
    if isinstance(recorded, dict) and isinstance(due, dict) and recorded.keys() == due.keys():
        parts = [(recorded[key], due[key], f"{path}.{key}") for key in recorded]
    elif isinstance(recorded, list) and isinstance(due, list) and len(recorded) == len(due):
        parts = [(one, due[place], f"{path}[{place}]") for place, one in enumerate(recorded)]
    else:
        was, should = (encode(one).decode()[:300] for one in (recorded, due))
        return f"Its `{path[1:]}` is {was}, and the rules give {should}."
    return next(filter(None, (_difference(*part) for part in parts)), None)
