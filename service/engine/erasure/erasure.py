"""Working an erasure out: the real and the erased game are folded side by side, from the target act to the head."""

from events.act import Act
from events.chain import SALT_BYTES, Link
from events.codec import encode
from events.common import Note, Reveal
from events.erasure import EraseText, Scrub
from events.refusals import Forbidden, Refusal, Unavailable
from events.requests import RequestRuling
from events.rulings import Amend, ruled_in
from projections.showing.redaction import redact
from projections.showing.steps import Entry
from projections.table import Table
from projections.views import ANY_GM, SPECTATOR
from service.engine.decisions import Position
from service.engine.erasure.draft import Draft
from service.engine.erasure.rehearsals import cannot_erase
from service.engine.erasure.rewriting import Rewriter
from service.engine.erasure.staying import Staying, in_words, origins, staying_in
from service.engine.erasure.strings import as_json, strings_in
from service.engine.erasure.words import STEM, Words
from service.engine.history import History, pages
from service.engine.sealing import seal
from service.engine.sources import SYSTEM, RandomBytes
from service.rules.asking import Asker
from service.runtime.pacing import Pace

# Comparing two whole states is slow, so it is done once in this many acts.
LOOK_EVERY = 50


async def require_right_to_erase(history: History, command: EraseText, asker: Asker) -> None:
    if asker.is_gm:
        return
    (act,) = await history.acts(command.act - 1, command.act)
    if act.member != asker.member:
        raise Forbidden("not_your_act", f"Act {command.act} is not a note of yours. Ask the GM to erase it.")
    if not isinstance(act.command, Note):
        asker.require_gm("erase the text of anything but a note")


class Erasure:
    """One erasure's progress. It can be resumed, so most of a long log is read before the game is locked."""

    def __init__(self, target: int, random_bytes: RandomBytes = SYSTEM.random_bytes) -> None:
        self._target = target
        self._random_bytes = random_bytes
        self._walk: _Walk | None = None

    async def up_to(self, position: Position) -> tuple[Draft, Table]:
        """The log and the state without the words. Raises `cannot_erase`."""
        walk, self._walk = self._walk, None
        if walk is None or not await walk.leads_to(position):
            start = await position.history.state(self._target - 1, self._target - 1)
            walk = _Walk(position, start, self._random_bytes)
        try:
            await walk.go_on(position.table.at)
        except Unavailable:
            raise
        except Refusal as refusal:
            walk.refusal = refusal
        self._walk = walk
        if walk.refusal:
            raise walk.refusal
        if not walk.words.placeholders:
            raise await walk.nothing_to_erase()
        walk.draft.going_later = list(walk.words.placeholders)[len(walk.draft.going) :]
        return walk.draft, walk.erased


def scrubs_in(entries: list[Entry]) -> tuple[Scrub, ...]:
    return tuple(Scrub(one.act.number, one.link.present_digest.hex(), bool(one.link.kept_seal)) for one in entries)


def _names_in(messages: object) -> set[str]:
    """Every string that might be an id. No ruleset says which are, so this errs towards too many."""
    return {string for path, string in strings_in(as_json(messages)) if path[-1] not in ("type", "visibility")}


class _Walk:
    def __init__(self, position: Position, start: Table, random_bytes: RandomBytes) -> None:
        self._history = history = position.history
        self._erased_at = position.table.erased_at
        self._random_bytes = random_bytes
        self.draft = Draft(history.log, start.at + 1)
        sheets = history.ruleset.projection.view(position.table, ANY_GM).sheets
        self.words = Words(encode((start, position.table)), [*sheets, *(sheet.name for sheet in sheets.values())])
        self.refusal: Refusal | None = None
        self._rewriter = Rewriter(history, History(history.ruleset, self.draft), start.at + 1, self.words)
        self.erased = self._real = start
        self._hash = b""
        self._staying: list[Staying] = []
        # Whether the state holds a placeholder, so that any act might read it.
        self._in_state = False
        # The last act after which the two states were not known to be the same.
        self._apart_at = 0
        # The ids of things that the words have named. A stored command holds such an id where its request had the name.
        self._bearers: set[str] = set()

    async def leads_to(self, position: Position) -> bool:
        """Whether the walk can resume.

        It cannot if another erasure, or a restore, has changed the acts that it read.
        """
        at = self._real.at
        last = await self._history.log.entries(at - 1, at) if at <= position.table.at else ()
        return position.table.erased_at == self._erased_at and [one.link.hash for one in last] == [self._hash]

    async def go_on(self, head: int) -> None:
        pace = Pace()
        for page in pages(self._real.at, head) if self.refusal is None else ():
            for entry in await self._history.log.entries(*page):
                await self._take(entry)
                await pace.pause()

    async def nothing_to_erase(self) -> Refusal:
        number = self.draft.first
        (entry,) = await self._history.log.entries(number - 1, number)
        again = entry.link.kept_digest and STEM.removeprefix("[").encode() in encode(entry.act.command)
        opening = f"Act {number} has no free text " + ("left: it has already been erased." if again else "to erase.")
        why = self.draft.staying or ([] if again else ["Ids, settings, content and act 1 stay."])
        return cannot_erase(" ".join([opening, *why, *await origins(self._history, entry.act, self._staying)]))

    async def _take(self, entry: Entry) -> None:
        act, fold, real, erased = entry.act, self._history.ruleset.projection.fold, self._real, self.erased
        is_target, new = act.number == self.draft.first, act
        suspect = is_target or self._concerns_target(act) or self.words.may_be_in(entry.link.whole)
        if (ruled := ruled_in(act)) and (suspect or ruled.touches_from <= self._apart_at + 1):
            new, real, erased = await self._rewriter.ruling(act, ruled)
            real, erased = fold(real, act), fold(erased, new)
        elif ruled:
            real = erased = await self._history.state(act.number, act.number)
        else:
            if suspect or self._in_state:
                new = await self._rewriter.played(act, real, erased)
            in_step = erased is real and new == act
            real = fold(real, act)
            erased = real if in_step else fold(erased, new)
        if is_target:
            self._staying = staying_in(self._history.ruleset, self._real, new, self.words)
            self.draft.staying = in_words(self._staying)
            self.draft.going = list(self.words.placeholders)
        # Scrub the target even if it is unchanged, or others could tell that only its amendments had text.
        if is_target or new != act:
            self.draft.scrubbed[act.number] = Entry(new, self._scrubbed(entry, new, real, erased, openly=is_target))
        elif self._bearers and not self._bearers.isdisjoint(_names_in(act.command)):
            self.draft.lookups.append(act.number)
        if erased is not real:
            self._apart_at = act.number
            if ruled or act.number % LOOK_EVERY == 0 or (new != act and not self._in_state):
                erased = real if encode(erased) == encode(real) else erased
                self._in_state = erased is not real and bool(self.words.stood_in_for(encode(erased)))
        else:
            self._in_state = False
        if (
            self._in_state
            and new != act
            and (is_target or self._concerns_target(act) or isinstance(act.command, Reveal))
        ):
            self._bearers |= _names_in((new.command, new.events))
        self._real, self.erased, self._hash = real, erased, entry.link.hash
        self.draft.note_state(act, erased)

    def _concerns_target(self, act: Act) -> bool:
        """Whether this act amends the target or asks to. The words that it brings are erased too."""
        ruling = act.command.ruling if isinstance(act.command, RequestRuling) else act.command
        return isinstance(ruling, Amend) and ruling.act == self.draft.first

    def _scrubbed(self, entry: Entry, new: Act, real: Table, erased: Table, *, openly: bool) -> Link:
        ruleset, old = self._history.ruleset, entry.link
        link = seal(ruleset, new, erased, b"", self._random_bytes(SALT_BYTES))
        kept_seal = old.kept_seal if old.kept_digest else old.seal
        if kept_seal and old.sealed and not openly:
            told = [redact(ruleset.projection, *pair, SPECTATOR) for pair in ((real, entry.act), (erased, new))]
            if told[0] == told[1]:
                # Scrub only the sealed part. A visible scrub would tell the table that this secret held the words.
                return Link(old.open, link.whole, link.salt, old.hash, old.digest, kept_seal)
        return Link(link.open, link.sealed, link.salt, old.hash, old.digest)
