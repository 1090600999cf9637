"""What one act of the corrected history adds to the read models, and who may count each part of it."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from datetime import datetime
from typing import Literal

from msgspec.structs import replace

from events.act import Act
from events.characters import NewEnemies
from events.common import Revealed
from events.dice import Draw, Source
from events.dice_rolls import MAX_SIDES, DiceRolled
from events.messages import Event, Record, type_of
from events.opposing_dice import opposing_faces
from events.rulings import Change, Insert, Ruled, ruled_in
from events.words import Visibility
from projections.analytics.subjects import GM_ALONE, Audience, Target, audience_of, character_of, named_by, subjects
from projections.facts import Arrival, CastBegun, CastPrice, CastSettled, DebtChange, Fact, FightTally, Flow, Outcome
from projections.projection import COMMON_EVENTS, AnyProjection
from projections.showing.redaction import COMMON_COMMANDS, as_noticed, redact
from projections.showing.steps import Step
from projections.views import SPECTATOR

Kind = Literal["act", "dice", "face", "outcome", "flow", "debt", "fight", "arrival", "magic", "ruling", "subject"]

FACES = range(1, 7)
# These count where a secret act was played. All else that it does counts at its `reveal`.
OF_THE_ROLL = (Outcome, CastBegun, CastSettled)
CHANGES = (Change.UNDONE, Change.AMENDED, Change.RESTATED, Change.MOOT, Change.BROKEN, Change.RESTORED)


class Scene(Record, frozen=True, array_like=True):
    """The columns that every read model starts with."""

    number: int
    time: datetime
    session: int | None
    character: str | None
    audience: Audience
    revealable: bool

    def for_only(self, audience: Audience) -> "Scene":
        return replace(self, audience=audience, revealable=False)


class Tally(Record, frozen=True, array_like=True):
    """A row of one read model. `values` are that table's own columns, in order."""

    kind: Kind
    scene: Scene
    values: tuple[object, ...]


def tallies(projection: AnyProjection, step: Step, targets: Sequence[Target]) -> list[Tally]:
    """`targets` are the acts that `targets_of` gives for this one."""
    if not step.parts:
        return _of_act(projection, step, targets)
    *inserted, last = apart(step)
    # An insertion takes no number of its own, so it is not one more act of the session.
    earlier = [tally for part in inserted for tally in _of_act(projection, part, ()) if tally.kind != "act"]
    return earlier + _of_act(projection, last, targets)


def apart(step: Step) -> list[Step]:
    """A step for each command that was inserted before the act, and one for the act: each has its own author."""
    befores = (step.before, *(part.after for part in step.parts))
    steps = [Step(step.entry, part.act, before, part.after) for part, before in zip(step.parts, befores, strict=False)]
    return steps or [step]


def _of_act(projection: AnyProjection, step: Step, targets: Sequence[Target]) -> list[Tally]:
    act = step.act
    public = act.visibility is Visibility.PUBLIC
    # Were it read from what only the GM sees, filtering by character would give that away.
    told = redact(projection, step.after, act, SPECTATOR) if public and not step.wholly_open else act
    character = character_of(projection, told)
    scene = Scene(act.number, datetime.fromisoformat(act.time), act.session, character, audience_of(act), not public)
    # Most acts have no table-wide event, and so are neither reveals nor rulings.
    ordinary = COMMON_EVENTS.isdisjoint(map(type, act.events))
    revealed = None if ordinary else _revealed_in(act)
    rows = [Tally("act", scene, (act.member, revealed.act if revealed else None))]
    for draw in act.draws:
        if draw.choice is None and draw.sides <= MAX_SIDES:
            rows.append(_dice(act, draw, scene))
    if faces := opposing_faces(act.command, act.events):
        rows.append(_dice(act, Draw(label="opposing_dice", source=Source.ENTERED, faces=faces), scene))
    own = act.events if ordinary else [event for event in act.events if type(event) not in COMMON_EVENTS]
    for fact, hidden in _facts(projection, step, own, revealed) if own else ():
        seen = scene.for_only(GM_ALONE) if hidden else scene
        if type(fact) is Arrival:
            seen = replace(seen, character=fact.enemy_id)
            rows.append(Tally("arrival", seen, (fact.entry, *_group(projection, step, fact))))
        else:
            rows.append(_tally_of(fact, seen))
    if not ordinary and (ruled := ruled_in(act)):
        rows += _ruling(act, ruled, scene, targets)
        for subject, audience in subjects(projection, step, targets):
            rows.append(Tally("subject", replace(scene.for_only(audience), character=subject), ()))
    return rows


def _dice(act: Act, draw: Draw, scene: Scene) -> Tally:
    # A reveal shows a secret act's dice, unless the roll would have been concealed in the open too.
    if draw.secret and (_is_concealed(act) or act.visibility is Visibility.PUBLIC):
        scene = scene.for_only(GM_ALONE)
    if draw.sides == len(FACES):
        return Tally("dice", scene, (act.member, draw.source, *map(draw.faces.count, FACES)))
    return Tally("face", scene, (act.member, draw.source, draw.sides, draw.faces))


def _is_concealed(act: Act) -> bool:
    return any(isinstance(event, DiceRolled) and event.concealed for event in act.events)


def _revealed_in(act: Act) -> Revealed | None:
    return next((event for event in act.events if isinstance(event, Revealed)), None)


def _facts(
    projection: AnyProjection, step: Step, own: Sequence[Event], revealed: Revealed | None
) -> Iterator[tuple[Fact, bool]]:
    """Each fact, and whether it is for the GM alone. `own` are the act's events that are the ruleset's own."""
    act, table = step.act, step.before
    public = act.visibility is Visibility.PUBLIC
    counted: Container[type[Event]] = ()
    previous = None
    for event in act.events:
        if previous is not None:
            table = projection.step(table, previous, act.number)
        previous = event
        if type(event) is Revealed:
            counted = set(map(type, event.events))
        elif type(event) not in COMMON_EVENTS:
            for fact in projection.facts(table, event):
                if type(event) not in counted if isinstance(fact, OF_THE_ROLL) else public:
                    hidden = fact.secret or (public and projection.redact_event(step.after, event, SPECTATOR) is None)
                    yield fact, hidden
    command = revealed.command if revealed else act.command
    if command is not None and type(command) not in COMMON_COMMANDS:
        for fact in projection.command_facts(step.before, command, own):
            if revealed is None if isinstance(fact, OF_THE_ROLL) else public:
                yield fact, fact.secret


def _group(projection: AnyProjection, step: Step, arrival: Arrival) -> tuple[str | None, str | None]:
    """An enemy's name with and without its number, if the server gave it one. Both are open to everyone."""
    command = (_revealed_in(step.act) or step.act).command
    if isinstance(command, NewEnemies) and command.numbered:
        sheet = projection.view(step.after, SPECTATOR).sheets.get(arrival.enemy_id)
        entry = getattr(step.before.content, "bestiary", {}).get(arrival.entry)
        given = getattr(command, "name", None) or getattr(entry, "name", None)
        # The entry may be a secret, so its name is used only where the enemy's own name shows it.
        if sheet and given and sheet.name.startswith(f"{given} "):
            return sheet.name, given
    return None, None


def _tally_of(fact: Fact, scene: Scene) -> Tally:
    if (character := getattr(fact, "character", None)) != scene.character:
        scene = replace(scene, character=character)
    match fact:
        case Outcome():
            odds = (tuple(fact.odds), tuple(fact.odds.values()))
            return Tally("outcome", scene, (fact.kind, fact.pool, fact.difficulty, fact.rolled, fact.final, *odds))
        case Flow():
            return Tally("flow", scene, (fact.resource, fact.cause, fact.amount, fact.lost))
        case DebtChange():
            return Tally("debt", scene, (fact.change, fact.weight, fact.payer))
        case FightTally():
            harm = (fact.damage_to_enemy, fact.damage_to_heroes, fact.heroes_down, fact.defeated)
            return Tally("fight", scene, (fact.fight, fact.enemy_id, fact.enemy, fact.rounds, *harm))
        case CastBegun():
            return Tally("magic", scene, (fact.cast, fact.school, fact.link, None, 0, 0))
        case CastSettled():
            return Tally("magic", scene, (fact.cast, None, None, fact.outcome, 0, 0))
        case CastPrice():
            return Tally("magic", scene, (fact.cast, None, None, None, fact.paid, fact.deferred))
    raise TypeError(f"no read model takes a {type(fact).__name__}")


def _ruling(act: Act, ruled: Ruled, scene: Scene, targets: Sequence[Target]) -> Iterator[Tally]:
    """A row for the ruling with the changes that everyone notices, and one for each smaller audience."""
    assert act.command is not None
    command, command_audience = None, None
    if target := next((one for one in targets if one.whole.number == named_by(act)), None):
        whole, open_part = target
        command = whole.command and type_of(whole.command)
        command_audience = None if open_part.command else audience_of(whole) or GM_ALONE
    elif isinstance(act.command, Insert) and act.command.command:
        command = type_of(act.command.command)
    changes: dict[Audience, Counter[Change]] = {None: Counter()}
    for revision in ruled.revisions:
        if revision.repeated or revision.inserted_by == act.number:
            continue
        apparent = as_noticed(SPECTATOR, revision).change
        changes.setdefault(revision.audience, Counter())[apparent] += 1
        if apparent is not revision.change:
            # Those who may see a secret act also count a row that puts its true fate in place of the apparent one.
            changes.setdefault(audience_of(revision), Counter()).update({apparent: -1, revision.change: 1})
    for audience, counts in changes.items():
        about = (act.member, type_of(act.command), command, command_audience, int(audience is None))
        yield Tally("ruling", scene.for_only(audience), (*about, *(counts[change] for change in CHANGES)))
