"""What a pending Action would come to, if it resolved as it stands."""

from collections.abc import Sequence

from msgspec.structs import replace

from events.chronicles_rpg.actions import Action, Side
from projections.chronicles_rpg.state import RpgTable

NEUTRALISING_FACE = 4


def potency_gap(action: Action) -> int:
    """How far the first side is ahead of its strongest opposition. Superior counts only between equals."""
    actor, *others = action.sides
    potency, superior = max(((side.potency, side.superior) for side in others), default=(action.opposition, False))
    return actor.potency - potency or actor.superior - superior


def roller_of(action: Action) -> Side | None:
    """The first side with dice: whoever began it or, against Goons, their target."""
    return next((side for side in action.sides if side.faces), None)


def awaited(action: Action) -> list[Side]:
    return [side for side in action.sides if side.faces is None]


def tie_holders(action: Action, tied: Sequence[Side]) -> tuple[str, ...]:
    """Players win ties, and then defenders. If several are left, they roll again."""
    tied = [side for side in tied if side.player] or tied
    if not action.contest:
        tied = [side for side in tied if side.character != action.sides[0].character] or tied
    return tuple(side.character for side in tied)


def leaders(action: Action) -> tuple[str, ...]:
    """Who is winning. Nobody wins a failed Roll that nobody opposes."""
    roller = roller_of(action)
    if roller is None or not roller.faces or action.kind == "short":
        return (action.sides[0].character,)
    if action.threshold is not None:
        passed = max(roller.faces) >= action.threshold
        return tuple(side.character for side in action.sides if (side is roller) == passed)
    best = max(sum(side.faces or ()) for side in action.sides)
    return tie_holders(action, [side for side in action.sides if sum(side.faces or ()) == best])


def prevails(action: Action, character: str) -> bool:
    return character in (ahead := leaders(action)) and (len(ahead) == 1 or action.threshold is not None)


def succeeding(action: Action) -> bool:
    """Harm and Twists have no dice, and succeed unless they are overruled."""
    return not action.sides or prevails(action, action.sides[0].character)


def harm_due(table: RpgTable, action: Action) -> int:
    """The Harm of a hit."""
    blow = action.blow
    if blow is None or blow.strike:
        return 0
    dealt = blow.amount
    if action.kind == "attack":
        dealt = max(table.settings.minimum_harm, blow.amount + potency_gap(action) + blow.critical)
    return max(0, dealt - blow.negated)


def harm_coming(table: RpgTable, action: Action, character: str) -> int:
    aimed = action.blow is not None and action.sides[-1].character == character
    return harm_due(table, action) if aimed and not awaited(action) and succeeding(action) else 0


def with_side(action: Action, character: str, **values: object) -> tuple[Side, ...]:
    return tuple([replace(side, **values) if side.character == character else side for side in action.sides])


def nearest_face(faces: Sequence[int], face: int) -> int:
    """`face` or, where a ruling has changed the dice since it was named, the closest to it."""
    return min(faces, key=lambda other: abs(other - face))


def swapped(faces: tuple[int, ...], old: int, new: int) -> tuple[int, ...]:
    at = faces.index(nearest_face(faces, old))
    return (*faces[:at], new, *faces[at + 1 :])


def face_to_replace(action: Action, side: Side, helping: bool) -> int:
    """The worst face of a side that is being helped, or the best of one being hindered."""
    return (min if helping != (action.kind == "short") else max)(side.faces or (1,))


def rerolls_of(action: Action) -> int:
    """The +Rerolls (or if negative, -Rerolls) of whoever is the roller."""
    return -potency_gap(action) if action.sides[0].faces == () else potency_gap(action)


def next_reroll(faces: Sequence[int], better: bool, style: str) -> tuple[int, range] | None:
    """The face that a reroll takes, and those that it can become. `style` is `short`, `lowest` or `highest`."""
    if style == "short":
        face = max(faces) if better else min(faces)
        return _if_any(face, range(1, face) if better else range(face + 1, 7))
    if not better:
        return _if_any(max(faces), range(1, max(faces)))
    face = (min if style == "lowest" else max)((face for face in faces if face < 6), default=6)
    return _if_any(face, range(face + 1, 7))


def _if_any(face: int, becomes: range) -> tuple[int, range] | None:
    return (face, becomes) if becomes else None


def reroll_style(action: Action) -> str:
    if action.kind == "short":
        return "short"
    return action.reroll or ("lowest" if action.threshold is None else "highest")
