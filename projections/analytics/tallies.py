"""What one act of the corrected history adds to the read models, and who may count each part of it."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from typing import Literal, NamedTuple

from events.act import Act
from events.common import Revealed
from events.messages import Event, type_of
from events.rulings import Amend, Change, Redo, Revision, Ruled, Undo, ruled_in
from events.words import Visibility
from projections.facts import DebtChange, Fact, FightTally, Flow, Outcome
from projections.projection import COMMON_EVENTS, AnyProjection
from projections.showing.redaction import as_noticed, redact
from projections.showing.steps import Step
from projections.views import SPECTATOR

Kind = Literal["act", "dice", "outcome", "flow", "debt", "fight", "ruling"]

# The players who may see something, besides the GM. None is everyone.
Audience = tuple[str, ...] | None
GM_ALONE: Audience = ()

FACES = range(1, 7)
CHANGES = (Change.UNDONE, Change.AMENDED, Change.RESTATED, Change.MOOT, Change.BROKEN, Change.RESTORED)


class Scene(NamedTuple):
    """The columns that every read model starts with."""

    number: int
    time: datetime
    session: int | None
    character: str | None
    audience: Audience
    revealable: bool

    def for_only(self, audience: Audience) -> "Scene":
        return self._replace(audience=audience, revealable=False)


class Tally(NamedTuple):
    """A row of one read model. `values` are that table's own columns, in order."""

    kind: Kind
    scene: Scene
    values: tuple[object, ...]


class Target(NamedTuple):
    """The act that a ruling is about, as it was played: all of it, and what a spectator saw."""

    whole: Act
    open: Act


def tallies(projection: AnyProjection, step: Step, target: Target | None) -> Iterator[Tally]:
    """`target` is the act that `named_by` gives for this one."""
    act = step.act
    public = act.visibility is Visibility.PUBLIC
    # Were it read from what only the GM sees, filtering by character would give that away.
    character = _character_of(projection, redact(projection, step.after, act, SPECTATOR) if public else act)
    scene = Scene(act.number, datetime.fromisoformat(act.time), act.session, character, _audience_of(act), not public)
    revealed = next((event.act for event in act.events if isinstance(event, Revealed)), None)
    yield Tally("act", scene, (act.member, revealed))
    yield from _dice(act, scene)
    for fact, hidden in _facts(projection, step):
        yield _tally_of(fact, scene.for_only(GM_ALONE) if hidden else scene)
    if ruled := ruled_in(act):
        yield from _ruling(projection, act, ruled, scene, target)


def named_by(act: Act) -> int | None:
    """The act that a ruling is about: the first, if it names several. A rewind is about none in particular."""
    match act.command:
        case Undo(acts=acts):
            return min(acts)
        case Amend(act=number) | Redo(ruling=number):
            return number
    return None


def _character_of(projection: AnyProjection, act: Act) -> str | None:
    return next(filter(None, map(projection.actor_in, (act.command, *act.events))), None)


def _audience_of(act: Act | Revision) -> Audience:
    if act.visibility is Visibility.PUBLIC:
        return None
    return (act.member,) if act.visibility is Visibility.PRIVATE and act.member else GM_ALONE


def _dice(act: Act, scene: Scene) -> Iterator[Tally]:
    for draw in act.draws:
        if draw.sides == len(FACES) and draw.choice is None:
            hidden = draw.secret and act.visibility is Visibility.PUBLIC
            counts = map(draw.faces.count, FACES)
            yield Tally("dice", scene.for_only(GM_ALONE) if hidden else scene, (act.member, draw.source.value, *counts))


def _facts(projection: AnyProjection, step: Step) -> Iterator[tuple[Fact, bool]]:
    """Each fact, and whether it is for the GM alone.

    A secret roll's outcome counts where it was rolled. What it changes counts at the `reveal`, where that happens.
    """
    act, table = step.act, step.before
    public = act.visibility is Visibility.PUBLIC
    counted: set[type[Event]] = set()
    for index, event in enumerate(act.events):
        if index:
            table = projection.step(table, act.events[index - 1], act.number)
        if isinstance(event, Revealed):
            counted = set(map(type, event.events))
        if type(event) in COMMON_EVENTS:
            continue
        for fact in projection.facts(table, event):
            if type(event) not in counted if isinstance(fact, Outcome) else public:
                yield fact, fact.secret or (public and projection.redact_event(step.after, event, SPECTATOR) is None)


def _tally_of(fact: Fact, scene: Scene) -> Tally:
    scene = scene._replace(character=getattr(fact, "character", None))
    match fact:
        case Outcome():
            odds = (list(fact.odds), list(fact.odds.values()))
            return Tally("outcome", scene, (fact.kind, fact.pool, fact.difficulty, fact.rolled, fact.final, *odds))
        case Flow():
            return Tally("flow", scene, (fact.resource, fact.cause, fact.amount, fact.lost))
        case DebtChange():
            return Tally("debt", scene, (fact.change, fact.weight, fact.payer))
        case FightTally():
            harm = (fact.damage_to_enemy, fact.damage_to_heroes, fact.heroes_down, fact.defeated)
            return Tally("fight", scene, (fact.fight, fact.enemy_id, fact.enemy, fact.rounds, *harm))
    raise TypeError(f"no read model takes a {type(fact).__name__}")


def _ruling(projection: AnyProjection, act: Act, ruled: Ruled, scene: Scene, target: Target | None) -> Iterator[Tally]:
    """A row for the ruling with the changes that everyone notices, and one for each smaller audience."""
    assert act.command is not None
    command, command_audience = None, None
    if target:
        whole, open_part = target
        command = whole.command and type_of(whole.command)
        command_audience = None if open_part.command else _audience_of(whole) or GM_ALONE
        scene = scene._replace(character=_character_of(projection, open_part))
    changes: dict[Audience, Counter[Change]] = {None: Counter()}
    for revision in ruled.revisions:
        apparent = as_noticed(SPECTATOR, revision).change
        changes.setdefault(revision.audience, Counter())[apparent] += 1
        if apparent is not revision.change:
            # Those who may see a secret act also count a row that puts its true fate in place of the apparent one.
            changes.setdefault(_audience_of(revision), Counter()).update({apparent: -1, revision.change: 1})
    for audience, counts in changes.items():
        about = (act.member, type_of(act.command), command, command_audience, int(audience is None))
        yield Tally("ruling", scene.for_only(audience), (*about, *(counts[change] for change in CHANGES)))
