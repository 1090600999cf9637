"""A pool is an attribute, skills and modifiers, and never less than one die. Fives and sixes succeed."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta

from events.messages import Event
from events.pools import Modifier, Part, successes_in
from events.refusals import Malformed
from events.valoria.effects import Effect, EffectEnded, EffectKind
from events.valoria.rolls import Contest, DiceEntered, Rolled, RollKind, RollOutcome, RollSettled
from events.valoria.sheets import Sheet
from events.valoria.words import Condition
from projections.names import plain
from projections.valoria.odds import odds_against_difficulty, odds_against_pool
from projections.valoria.state import ValoriaTable
from projections.valoria.wording import attribute_name
from service.rules import opposing_dice
from service.rules.asking import Asker
from service.rules.context import Context
from service.rules.previews import Pool, Preview
from service.rules.valoria import finding

PENALTIES = {
    Condition.SERIOUS: Part("wounds", "Serious Wounds", -1),
    Condition.CRITICAL: Part("wounds", "Critical Condition", -2),
}
ACTIONS = frozenset({RollKind.CHECK, RollKind.SOCIAL, RollKind.ATTACK, RollKind.CAST})
APPLIES_TO = {
    EffectKind.ASSIST: ACTIONS,
    EffectKind.BONUS: ACTIONS,
    EffectKind.HEX: frozenset(RollKind),
    EffectKind.WILD_MAGIC: frozenset(RollKind),
    EffectKind.DEFEND: frozenset({RollKind.DEFEND}),
    EffectKind.DEFENSIVE_CASTING: frozenset({RollKind.DEFEND}),
}
STANCES = frozenset({EffectKind.DEFEND, EffectKind.DEFENSIVE_CASTING})


class ValoriaPreview(Preview, frozen=True, kw_only=True):
    """What a command would do. The odds are those of its own roll, before any counterspell."""

    opposing_pool: Annotated[Pool | None, Meta(description="What the other side of an opposed roll has.")] = None


class Throw(NamedTuple):
    """A pool ready to be rolled, and the effects that rolling it uses up."""

    character: str
    kind: RollKind
    pool: Pool
    uses: tuple[Effect, ...] = ()


def gather(
    sheet: Sheet,
    kind: RollKind,
    attribute: str,
    skills: Iterable[str | None],
    modifier: Modifier | None = None,
    others: Iterable[Part] = (),
) -> Throw:
    effects = [effect for effect in sheet.effects if kind in APPLIES_TO.get(effect.kind, ())]
    # An attribute that the game added after this sheet was made is at its lowest.
    parts = [Part("attribute", attribute_name(attribute), sheet.attributes.get(attribute, 1))]
    parts += [Part("skill", name, skill_dice(sheet, name)) for name in skills if name]
    parts += [*others, *(Part(effect.kind.value, effect.name, effect.amount) for effect in effects)]
    if penalty := PENALTIES.get(sheet.condition):
        parts.append(penalty)
    if modifier:
        parts.append(Part("modifier", modifier.name, modifier.dice))
    total = sum([part.dice for part in parts])
    uses = tuple([effect for effect in effects if effect.kind not in STANCES])
    return Throw(sheet.id, kind, Pool(max(1, total), tuple(parts), clamped=total < 1), uses)


def oppose(sheet: Sheet, kind: RollKind, attribute: str, skill: str) -> Throw:
    """The answering side of an opposed roll. The fallen roll nothing."""
    return Throw(sheet.id, kind, Pool(0, ())) if sheet.fallen else gather(sheet, kind, attribute, [skill])


def skill_dice(sheet: Sheet, skill: str) -> int:
    if skill in sheet.skills:
        return sheet.skills[skill]
    wanted = plain(skill)
    return next((dice for name, dice in sheet.skills.items() if plain(name) == wanted), 0)


def roll(
    context: Context[ValoriaTable], throw: Throw, label: str, entered: Sequence[int] | None = None
) -> Generator[Event, None, tuple[int, ...]]:
    faces = context.dice.roll(label, throw.pool.dice, entered=entered)
    yield from _show(context, throw, faces, Rolled)
    return faces


def _answer(
    context: Context[ValoriaTable], throw: Throw, entered: Sequence[int] | None
) -> Generator[Event, None, tuple[int, ...]]:
    """The other side's roll."""
    if not entered:
        return (yield from roll(context, throw, throw.kind.value))
    faces = opposing_dice.fitted_to_pool(context.dice, throw.kind.value, entered, throw.pool.dice)
    yield from _show(context, throw, faces, DiceEntered)
    return faces


def _show(context: Context[ValoriaTable], throw: Throw, faces: tuple[int, ...], event: type[Rolled]) -> Iterator[Event]:
    if faces:
        yield event(
            roll=context.number,
            character=throw.character,
            kind=throw.kind,
            parts=throw.pool.parts,
            faces=faces,
            successes=successes_in(faces),
        )
    yield from (EffectEnded(throw.character, effect.id, effect.name, "used") for effect in throw.uses)


def check(
    context: Context[ValoriaTable], throw: Throw, difficulty: int, entered: Sequence[int] | None
) -> Generator[Event, None, RollOutcome]:
    faces = yield from roll(context, throw, "pool", entered)
    settled = _settled(context, throw, faces, successes_in(faces) >= difficulty, difficulty=difficulty)
    yield settled
    return settled.outcome


def admit_opposing_dice(table: ValoriaTable, command: Contest, opposing: Throw, asker: Asker) -> None:
    sheet, needed = table.sheets[opposing.character], opposing.pool.dice
    opposing_dice.admit_opposing_dice(
        table, command.opposing_dice, asker, name=sheet.name, owner=sheet.owner, needed=needed
    )


def contest(
    context: Context[ValoriaTable], throw: Throw, opposing: Throw, command: Contest
) -> Generator[Event, None, RollOutcome]:
    """Both pools are fixed before either is rolled, and a tie goes to the opposing side."""
    faces = yield from roll(context, throw, "pool", command.dice)
    answer = yield from _answer(context, opposing, command.opposing_dice)
    settled = _settled(context, throw, faces, successes_in(faces) > successes_in(answer), opposing=len(answer))
    yield settled
    return settled.outcome


def forecast_check(throw: Throw, difficulty: int) -> ValoriaPreview:
    return ValoriaPreview(pool=throw.pool, odds=odds_against_difficulty(throw.pool.dice, difficulty))


def forecast_contest(throw: Throw, opposing: Throw) -> ValoriaPreview:
    odds = odds_against_pool(throw.pool.dice, opposing.pool.dice)
    return ValoriaPreview(pool=throw.pool, opposing_pool=opposing.pool, odds=odds)


def _settled(
    context: Context[ValoriaTable],
    throw: Throw,
    faces: Sequence[int],
    passed: bool,
    *,
    difficulty: int | None = None,
    opposing: int | None = None,
) -> RollSettled:
    successes = successes_in(faces)
    if passed:
        outcome = RollOutcome.CRITICAL_SUCCESS if 2 * successes >= len(faces) else RollOutcome.SUCCESS
    else:
        outcome = RollOutcome.CRITICAL_FAILURE if successes == 0 and 1 in faces else RollOutcome.FAILURE
    return RollSettled(
        roll=context.number,
        character=throw.character,
        kind=throw.kind,
        outcome=outcome,
        successes=successes,
        pool=len(faces),
        difficulty=difficulty,
        opposing_pool=opposing,
    )


def admit_modifier(modifier: Modifier | None, asker: Asker) -> None:
    if modifier and modifier.dice > 0:
        asker.require_gm("add dice to a roll")


def admit_extra_skills(
    table: ValoriaTable, sheet: Sheet, skill: str | None, extra: Iterable[str], asker: Asker
) -> tuple[str, ...]:
    skills = tuple([finding.skill(table, sheet, name) for name in extra])
    if skills:
        asker.require_gm("allow more than one skill on a roll")
    if len({skill, *skills}) <= len(skills):
        raise Malformed("invalid_field", "A skill counts once on a roll.", field="extra_skills")
    return skills
