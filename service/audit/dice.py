"""Checking dice: against their seeds, against the faces that events show, and through rulings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import IO, NamedTuple

import msgspec

from events.codec import encode
from events.dice import Draw, Origin, Source, commitment
from events.opposing_dice import SHOWN_BY
from events.rulings import REACH
from projections.prose import ordinal
from service.audit.format import BadExport, Flaw
from service.audit.records import (
    Commitment,
    Form,
    PlainAct,
    PlainRevision,
    Retired,
    commitments_of,
    read_as,
    revisions_of,
)
from service.audit.totals import require_totals

BEGINNINGS = {"create_game": "new beginning", "fork": "fork", "import": "import"}


class KeptBack(NamedTuple):
    """Dice whose seed an act replaced and did not reveal."""

    act: int
    cause: str
    dice: int


@dataclass
class DiceTally:
    """Each die counts once, however many rulings have kept it."""

    checked: int = 0
    # Their seed was still live at the export, or at a fork, import or restore before it.
    unrevealed: int = 0
    # Their seed, their nonce or their draw is the GM's to see.
    secret: int = 0
    entered: int = 0
    # Of all the dice, those that rulings drew, and the faces that rulings entered or replaced: how many in each act.
    ruled: Counter[int] = field(default_factory=Counter)
    entered_by_rulings: Counter[int] = field(default_factory=Counter)
    # Of all those that went unchecked, the server's dice that the whole table saw.
    open_unchecked: int = 0
    # And the server's secret dice: any in a GM's export, and in a player's, their own whose seed was kept back.
    secret_unchecked: int = 0
    kept_back: list[KeptBack] = field(default_factory=list)

    @property
    def live(self) -> int:
        return self.unrevealed - sum(one.dice for one in self.kept_back)

    @property
    def total(self) -> int:
        return self.checked + self.unrevealed + self.secret + self.entered


class Waiting(NamedTuple):
    """Dice whose seed is not revealed yet. `act` recorded them, and for a ruling that is not the number they use."""

    line: int
    act: int
    origin: Origin
    draw: Draw


_read_waiting = msgspec.json.Decoder(Waiting).decode


class DiceLedger:
    """One seed can last for any number of acts, so dice wait for it in `spool`, not in memory."""

    def __init__(self, spool: IO[bytes], *, sees_all: bool) -> None:
        self.tally = DiceTally()
        self._spool = spool
        self._sees_all = sees_all
        self._live: Commitment | None = None
        self._live_since = 0
        self._waiting = 0
        self._waiting_in_secret = 0
        # A digest of each member and entropy that has rolled under the live seed.
        self._entropies: set[bytes] = set()
        # All that each act within a ruling's reach has ever drawn, if we may see it.
        self._drawn: dict[int, tuple[Draw, ...]] = {}

    def take(self, line: int, act: PlainAct) -> Iterator[None]:
        """Yields now and then, since one reveal can settle a great many dice."""
        self._drawn.pop(act.number - REACH - 2, None)
        if act.visibility == "public" or act.command is not None:
            self._drawn[act.number] = ()
        self._take_entropy(act)
        self._take_form(line, act.number, act.number, act)
        for revision in revisions_of(act):
            self._take_form(line, act.number, revision.act, revision)
            yield
        for committed in commitments_of(act):
            yield from self._rotate(act, committed)
        if self._live is None:
            raise Flaw("The game begins without committing to its seeds.")

    def close(self) -> DiceTally:
        tally = self.tally
        # The secret seed is never revealed to a player, so their own secret dice are not waiting for it.
        beyond_reach = 0 if self._sees_all else self._waiting_in_secret
        tally.secret += beyond_reach
        tally.unrevealed += self._waiting - beyond_reach
        self._waiting = self._waiting_in_secret = 0
        if self._sees_all:
            tally.secret_unchecked = tally.unrevealed + tally.secret - tally.open_unchecked
        return tally

    def _take_entropy(self, act: PlainAct) -> None:
        command = act.command or {}
        if (entropy := command.get("entropy")) is None:
            return
        if not isinstance(entropy, str) or command.get("seed") != self._live_since:
            raise Flaw("Its `entropy` is not a string that came with the number of the live seed.")
        if (digest := sha256(encode((act.member, entropy))).digest()[:16]) in self._entropies:
            raise Flaw("Its member has used that `entropy` under this seed before, and so knew the dice.")
        self._entropies.add(digest)

    def _take_form(self, line: int, act: int, number: int, form: Form) -> None:
        require_faces_drawn(form)
        require_totals(form)
        earlier = self._drawn.get(number, ())
        known = _dice_of(earlier)
        command = form.command or {}
        for draw in form.draws:
            if draw.source is Source.ENTERED:
                self._take_entered(draw, form, earlier)
            elif fresh := _fresh_part(draw, known):
                if fresh.source is not (Source.SERVER if act == number else Source.RULED):
                    raise Flaw(f'The dice "{draw.label}" are new, and are marked `{fresh.source}`.')
                if self._live is None or fresh.seed != self._live_since:
                    raise Flaw(f'The dice "{draw.label}" do not come from the seed that was committed to at the time.')
                if act != number:
                    self.tally.ruled[number] += len(fresh.faces)
                self.tally.open_unchecked += 0 if fresh.secret else len(fresh.faces)
                if form.command is None:
                    self.tally.secret += len(fresh.faces)
                    continue
                nonce, entropy = command.get("nonce"), command.get("entropy") if act == number else None
                origin = Origin(number, nonce and str(nonce), form.member, entropy)
                self._spool.write(encode(Waiting(line, act, origin, fresh)) + b"\n")
                self._waiting += len(fresh.faces)
                self._waiting_in_secret += len(fresh.faces) if fresh.secret else 0
        opposing = tuple(_opposing_dice(form))
        for draw in opposing:
            self._count_entered(draw, earlier)
        if act != number and (faces := _entered_faces((*form.draws, *opposing)) - _entered_faces(earlier)):
            self.tally.entered_by_rulings[number] += len(faces)
        if number in self._drawn:
            self._drawn[number] = tuple(dict.fromkeys((*earlier, *form.draws, *opposing)))
        for revealed in form.events_of("revealed"):
            self._take_quoted(revealed.get("act"), revealed.get("events"), counting=act == number)

    def _take_entered(self, draw: Draw, form: Form, earlier: Sequence[Draw]) -> None:
        given = (form.command or {}).get("dice")
        if form.command is not None and not (
            isinstance(given, list) and tuple(given[draw.first : draw.first + len(draw.faces)]) == draw.faces
        ):
            raise Flaw(f'The dice "{draw.label}" are marked `entered`, and the command did not bring them.')
        self._count_entered(draw, earlier)

    def _count_entered(self, draw: Draw, earlier: Sequence[Draw]) -> None:
        counted = [len(one.faces) for one in earlier if one.source is Source.ENTERED and one.label == draw.label]
        self.tally.entered += max(0, len(draw.faces) - max(counted, default=0))

    def _take_quoted(self, number: object, events: object, *, counting: bool) -> None:
        """A reveal quotes a secret act's events, but not its draws."""
        drawn = self._drawn.get(number) if isinstance(number, int) else None
        for faces in _rolled(events if isinstance(events, list) else ()):
            # Only the GM's export has every revision of a secret act.
            if drawn is not None and self._sees_all:
                if not _could_show(drawn, faces):
                    raise Flaw(f"It reveals the faces {faces}, which act {number} did not draw.")
            elif drawn is None and counting and not self._sees_all:
                self.tally.secret += len(faces)

    def _rotate(self, act: PlainAct, committed: Commitment) -> Iterator[None]:
        retired, live = committed.retired, self._live
        if retired is None:
            if (cause := _cause_to_keep_seeds_back(act)) is None:
                raise Flaw("It commits to new seeds without revealing the old.")
            self.tally.unrevealed += self._waiting
            self.tally.secret_unchecked += self._waiting_in_secret
            if self._waiting:
                self.tally.kept_back.append(KeptBack(act.number, cause, self._waiting))
        else:
            if live is None or retired.seed != self._live_since:
                raise Flaw(f"It reveals the seeds of act {retired.seed}, which are not the ones in use.")
            if self._sees_all and retired.secret is None:
                raise Flaw("It does not reveal the secret seed.")
            for seed, promised in ((retired.open, live.open), (retired.secret, live.secret)):
                if seed is not None and commitment(bytes.fromhex(seed)) != promised:
                    raise Flaw(f"It reveals a seed that act {retired.seed} did not commit to.")
            yield from self._settle(retired)
        self._spool.seek(0)
        self._spool.truncate()
        self._entropies.clear()
        self._live, self._live_since = committed, act.number
        self._waiting = self._waiting_in_secret = 0

    def _settle(self, retired: Retired) -> Iterator[None]:
        seeds = {False: bytes.fromhex(retired.open), True: bytes.fromhex(retired.secret or "")}
        self._spool.seek(0)
        for line, act, origin, draw in map(_read_waiting, self._spool):
            if not (seed := seeds[draw.secret]):
                self.tally.secret += len(draw.faces)
                continue
            for index, face in enumerate(draw.faces, draw.first):
                if face != (due := origin.face(seed, draw.label, index, draw.sides)):
                    roll = f'"{draw.label}"' + ("" if act == origin.number else f" in act {origin.number}")
                    raise BadExport(
                        line, act, f"The {ordinal(index + 1)} die of {roll} shows {face}, but its seed gives {due}."
                    )
                yield
            self.tally.checked += len(draw.faces)
            self.tally.open_unchecked -= 0 if draw.secret else len(draw.faces)


def _cause_to_keep_seeds_back(act: PlainAct) -> str | None:
    """A copy of a game, also one restored from a backup, must not reveal seeds that may be live in the original."""
    kind = (act.command or {}).get("type")
    if (kind, act.member, act.via) == ("rotate_seeds", None, "server"):
        return "restore"
    return BEGINNINGS.get(str(kind))


def require_faces_drawn(form: Form) -> None:
    """Each roll's dice are numbered from 0 with no gap, and each `rolled` event shows a roll of its own."""
    rolls: dict[str, list[int]] = {}
    for draw in form.draws:
        faces = rolls.setdefault(draw.label, [])
        if draw.first != len(faces):
            raise Flaw(f'The dice "{draw.label}" skip or repeat an index.')
        if not draw.faces or not all(1 <= face <= draw.sides for face in draw.faces):
            raise Flaw(f'The dice "{draw.label}" show a face that they do not have.')
        faces += draw.faces
    unshown = list(rolls.values())
    for shown in _rolled(form.events):
        if shown not in unshown:
            raise Flaw(f"An event shows the faces {str(shown)[:200]}, which were not drawn.")
        unshown.remove(shown)
    for event in form.events_of("dice_rolled"):
        drawn = Counter(f"{face} on a d{draw.sides}" for draw in form.draws for face in draw.faces)
        dice = [one for one in listed if isinstance(one, dict)] if isinstance(listed := event.get("dice"), list) else []
        for undrawn in Counter(f"{one.get('face')} on a d{one.get('sides')}" for one in dice) - drawn:
            raise Flaw(f"An event shows {undrawn[:200]}, which was not drawn.")


def _opposing_dice(form: Form) -> Iterator[Draw]:
    """The other side's entered dice, as the draw that they would be. The server draws any more that the pool has."""
    command = form.command or {}
    given = command.get("opposing_dice")
    more = [face for draw in form.draws if draw.label.endswith(".more") for face in draw.faces]
    label = f"opposing_dice of {form.inserted_by if isinstance(form, PlainRevision) else None}"
    for event in form.events:
        if "opposing_dice" in command and str(event.get("type")).endswith(SHOWN_BY):
            shown = read_as(tuple[int, ...], event.get("faces"), "The entered roll")
            entered = read_as(tuple[int, ...], given or (), "`opposing_dice`")[: len(shown)]
            if shown != (*entered, *more):
                raise Flaw(f"An event shows {str(list(shown))[:200]} as entered, and the command did not bring them.")
            yield Draw(label=label, source=Source.ENTERED, faces=entered)


def _rolled(events: Sequence[object]) -> Iterator[list[int]]:
    for event in events:
        if isinstance(event, dict) and str(event.get("type")).endswith(".rolled"):
            faces = event.get("faces")
            if faces and isinstance(faces, list):
                yield faces


def _entered_faces(draws: Sequence[Draw]) -> set[tuple[str, int, int]]:
    entered = [draw for draw in draws if draw.source is Source.ENTERED]
    return {(draw.label, index, face) for draw in entered for index, face in enumerate(draw.faces, draw.first)}


def _dice_of(draws: Sequence[Draw]) -> dict[tuple[str, bool, int], list[tuple[Draw, int]]]:
    """Every face that the server has given each die, with its draw."""
    dice: dict[tuple[str, bool, int], list[tuple[Draw, int]]] = {}
    for draw in draws:
        if draw.source is not Source.ENTERED:
            for index, face in enumerate(draw.faces, draw.first):
                dice.setdefault((draw.label, draw.secret, index), []).append((draw, face))
    return dice


def _fresh_part(draw: Draw, known: dict[tuple[str, bool, int], list[tuple[Draw, int]]]) -> Draw | None:
    """The dice of a draw that its act did not have yet. A pick may be made again; a die that fell must stay."""
    if not known:
        return draw
    kept = 0
    for index, face in enumerate(draw.faces, draw.first):
        before = known.get((draw.label, draw.secret, index), [])
        same = (face, draw.sides, draw.choice, draw.seed, draw.source)
        if any((was, one.sides, one.choice, one.seed, one.source) == same for one, was in before):
            kept += index == draw.first + kept
        elif draw.choice is None and any(one.choice is None for one, _ in before):
            raise Flaw(f'The ruling changes the {ordinal(index + 1)} die of "{draw.label}", which had already fallen.')
    if kept == len(draw.faces):
        return None
    return msgspec.structs.replace(draw, faces=draw.faces[kept:], first=draw.first + kept)


def _could_show(drawn: Sequence[Draw], faces: list[int]) -> bool:
    dice = {(draw.label, index, face) for draw in drawn for index, face in enumerate(draw.faces, draw.first)}
    labels = {draw.label for draw in drawn}
    return any(
        all(isinstance(face, int) and (label, index, face) in dice for index, face in enumerate(faces))
        for label in labels
    )
