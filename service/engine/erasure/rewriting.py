"""One act without the words: its command, its events, and whatever it quotes of other acts."""

from msgspec.structs import replace

from events.act import Act
from events.codec import encode
from events.erasure import EraseText, TextErased
from events.messages import Command
from events.requests import RequestRuling, RulingRequested
from events.rulings import Amend, Insert, Objection, Revision, Ruled, Ruling
from projections.showing.timeline import Revised
from projections.table import Table
from service.engine.erasure.commands import Wanted, traced
from service.engine.erasure.rehearsals import Cue, Rehearsal, Stage
from service.engine.erasure.sides import Side
from service.engine.erasure.strings import Json, as_json, strings_in
from service.engine.erasure.words import PLACEHOLDER, Words
from service.engine.history import History
from service.runtime.pacing import Pace


def everything(value: str) -> bool:
    return True


class Rewriter:
    """Rewrites acts without the words. Give it the acts in order, from `target` on."""

    def __init__(self, real: History, erased: History, target: int, words: Words) -> None:
        self._real = real
        self._erased = erased
        self._ruleset = real.ruleset
        self._target = target
        self._words = words
        # By act number: each version of its command that held the words, with the traced form of that version.
        self._traced: dict[int, list[tuple[Command, Json]]] = {}
        # By act number: the rewritten form of each request for a ruling that held the words.
        self._requests: dict[int, Act] = {}

    async def played(self, act: Act, real: Table, erased: Table) -> Act:
        """Rewrite any act but a ruling, given the real and the erased state before it."""
        command, own = act.command, act.number == self._target
        assert command is not None
        if isinstance(command, EraseText) and own:
            reason = self._reason(command.reason, everything)
            events = tuple(replace(one, reason=reason) if isinstance(one, TextErased) else one for one in act.events)
            return replace(act, command=replace(command, reason=reason), events=events)
        if command.permanent:
            return act
        if isinstance(command, RequestRuling):
            if (request := await self._request(act, command)) != act:
                self._requests[act.number] = request
            return request
        stages = [
            Stage(table, await history.quoted_by(command, table, table.at))
            for history, table in ((self._real, real), (self._erased, erased))
        ]
        rehearsal = Rehearsal(self._ruleset, self._words, Cue(act.number, act.member, command, act.draws), *stages)
        new = await self._new_command(rehearsal, everything if own else None)
        events = rehearsal.events(new, act.events)
        return replace(act, command=command if new is None else rehearsal.settled(new), events=events)

    async def ruling(self, act: Act, ruled: Ruled) -> tuple[Act, Table, Table]:
        """Rewrite a ruling. Also gives the real and the erased state after its revisions, to fold it into."""
        ruling, first, head, pace = act.command, ruled.touches_from, act.number - 1, Pace()
        assert isinstance(ruling, Ruling)
        real, erased = [
            Side(history, await history.state(first - 1, head), await history.acts(first - 1, head))
            for history in (self._real, self._erased)
        ]
        new = replace(ruling, reason=self._reason(ruling.reason, self._own_text(act.number, ruling)))
        waiting, revisions = list(reversed(ruled.revisions)), []
        for number in range(first, head + 1):
            while waiting and waiting[-1].act == number:
                revision = waiting.pop()
                revisions.append(await self._revision(act, revision, real, erased))
                real.revisions.setdefault(number, []).append(Revised(act.number, revision))
                erased.revisions.setdefault(number, []).append(Revised(act.number, revisions[-1]))
                if isinstance(new, Amend | Insert) and _is_put_in(act, revision):
                    new = replace(new, command=revisions[-1].command)
            real.pass_by(number)
            erased.pass_by(number)
            await pace.pause()
        if self._words.may_be_in(encode((ruled.waived, ruled.broken, ruled.masking))):
            ruled = await self._without_details(ruled, act.number, erased)
        return replace(act, command=new, events=(replace(ruled, revisions=tuple(revisions)),)), real.table, erased.table

    async def _revision(self, act: Act, revision: Revision, real: Side, erased: Side) -> Revision:
        if revision.command is None:
            return revision
        if revision.repeated:
            was, now = real.own_form(revision.act), erased.own_form(revision.act)
            return revision if was == now else replace(revision, command=now.command, events=now.events)
        if not revision.inserted_by and (request := self._requests.get(revision.act)):
            # A request is never amended or restated, so a ruling that brings it back quotes it as it was made.
            return replace(revision, command=request.command, events=request.events)
        inserting = revision.inserted_by and (
            act if revision.inserted_by == act.number else real.act(revision.inserted_by)
        )
        prefix = f"inserted.{inserting.command.slot}." if inserting and isinstance(inserting.command, Insert) else ""
        cue = Cue(revision.inserted_by or revision.act, revision.member, revision.command, revision.draws, prefix)
        stages = await real.stage_for(revision), await erased.stage_for(revision)
        rehearsal = Rehearsal(self._ruleset, self._words, cue, *stages)
        if isinstance(act.command, Amend | Insert) and _is_put_in(act, revision):
            new = await self._new_command(rehearsal, await self._wanted_in(act.number, act.command))
        else:
            new = next((new for old, new in self._traced.get(cue.id, ()) if old == cue.command), None)
        command = cue.command if new is None else rehearsal.settled(new)
        return replace(revision, command=command, events=rehearsal.events(new, revision.events))

    async def _new_command(self, rehearsal: Rehearsal, wanted: Wanted | None) -> Json | None:
        if (new := await traced(rehearsal, wanted)) is not None:
            self._traced.setdefault(rehearsal.cue.id, []).append((rehearsal.cue.command, new))
        return new

    async def _request(self, act: Act, request: RequestRuling) -> Act:
        ruling = request.ruling
        assert isinstance(ruling, Ruling)
        own = self._own_text(act.number, ruling)
        new = replace(ruling, reason=self._reason(ruling.reason, own))
        if isinstance(new, Amend | Insert) and new.command is not None:
            wanted = await self._wanted_in(act.number, new)
            if wanted or self._words.may_be_in(encode(new.command)):
                number = new.act if isinstance(new, Amend) else new.before
                stages = [Stage(await one.state(number - 1, act.number - 1)) for one in (self._real, self._erased)]
                rehearsal = Rehearsal(self._ruleset, self._words, Cue(number, act.member, new.command), *stages)
                if (command := await traced(rehearsal, wanted)) is not None:
                    new = replace(new, command=rehearsal.settled(command))
        reason = self._reason(request.reason, own)
        events = [
            replace(one, ruling=new, reason=reason) if isinstance(one, RulingRequested) else one for one in act.events
        ]
        return replace(act, command=replace(request, ruling=new, reason=reason), events=tuple(events))

    def _own_text(self, number: int, ruling: Ruling) -> Wanted | None:
        """A ruling's text goes if it is the target, or was carried over from the request that is."""
        if number == self._target:
            return everything
        return self._words.placeholders.__contains__ if ruling.request == self._target else None

    async def _wanted_in(self, number: int, ruling: Amend | Insert) -> Wanted | None:
        if isinstance(ruling, Amend) and ruling.act == self._target:
            return everything
        if isinstance(ruling, Amend) and number == self._target:
            # An amendment repeats the whole command. What it left as it was is the amended act's text.
            (amended,) = await self._real.acts(ruling.act - 1, ruling.act)
            repeated = {string for _, string in strings_in(as_json(amended.command))}
            return lambda value: value not in repeated
        return self._own_text(number, ruling)

    def _reason(self, reason: str | None, wanted: Wanted | None) -> str | None:
        if not (reason and wanted and wanted(reason)) or PLACEHOLDER.fullmatch(reason):
            return reason
        self._words.add(reason, names_nothing=True)
        return self._words.placeholders[reason]

    async def _without_details(self, ruled: Ruled, number: int, erased: Side) -> Ruled:
        """Take the words out of the objections' details, which can quote an act's command or the states before it."""
        words = self._words

        async def told(objection: Objection) -> Objection:
            if not words.may_be_in(encode(objection.detail)):
                return objection
            (act,) = await self._erased.acts(objection.act - 1, objection.act)
            place = act.command.before if isinstance(act.command, Insert) else act.number
            commands = [words.settled(new) for _, new in self._traced.get(objection.act, ())]
            old = await self._erased.state(place - 1, number - 1)
            at_hand = words.at_hand(commands, (old, erased.states.get(place)))
            return replace(objection, detail=words.removed_from(objection.detail, at_hand))

        lists = {
            name: tuple([await told(one) for one in getattr(ruled, name)]) for name in ("waived", "broken", "masking")
        }
        return replace(ruled, **lists)


def _is_put_in(ruling: Act, revision: Revision) -> bool:
    """Whether the revision's command is the one that this ruling brought."""
    if isinstance(ruling.command, Amend):
        return revision.act == ruling.command.act and not (revision.inserted_by or revision.repeated)
    return revision.inserted_by == ruling.number
