"""Admitting a command at a past act: an amendment, with what stays as it was played, or an insertion."""

from collections.abc import Sequence
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from events.act import Act
from events.characters import NewCharacter, NewEnemies
from events.common import Note, StartSession
from events.dice import Draw
from events.dice_rolls import RollingExpression
from events.messages import Command, Rolling, type_of, visibility_of
from events.refusals import Broken, Refusal
from events.requests import RequestCommand
from events.words import Visibility
from projections.table import Table
from service.rules.asking import Asker
from service.rules.deciding import COMMON_RULES, admit
from service.rules.expressions.entering import entered_for
from service.rules.ruleset import AnyRuleset


def admit_amendment(
    ruleset: AnyRuleset, table: Table, act: Act, drawn: Sequence[Draw], old: Command, new: Command, asker: Asker
) -> Command:
    """Resolve `new` as the replacement of `old`, which is `act`'s command in force, in the state before `act`."""
    if isinstance(old, RequestCommand):
        raise _refusal("A request, or its answer, cannot be amended. Undo it.")
    if type(old) is not type(new) and (type(old) in COMMON_RULES or type(new) in COMMON_RULES):
        raise _refusal(f"`{type_of(old)}` cannot become `{type_of(new)}`. Undo it and play the other.")
    new = _with_visibility(new, act.visibility)
    if isinstance(old, Note) and isinstance(new, Note):
        if new.to and set(new.to) != set(old.to):
            raise _refusal("Those who heard a note have heard it. To tell others, write another.")
        new = replace(new, to=())
    if isinstance(old, NewCharacter) and isinstance(new, NewCharacter):
        new = _as_known(old, new)
    kept: dict[str, Any] = {"to": old.to} if isinstance(old, Note) else {}
    if isinstance(new, Rolling):
        rolled = next((one for one in (old, act.command) if isinstance(one, Rolling)), None)
        kept |= _dice_kept(rolled, new, server_rolled=bool(drawn))
        # The faces stay even where the pool is now another size, so they are not put to the count.
        new = replace(new, entropy=UNSET, seed=UNSET, **{field: None for field in new.entered_fields if field in kept})
    if isinstance(old, StartSession):
        kept["session"] = old.session
    try:
        return replace(admit(ruleset, table, new, replace(asker, amending=True, author=act.member)).command, **kept)
    except Refusal as refusal:
        raise refused_at(act.number, refusal, inserting=False) from None


def _as_known(old: NewCharacter, new: NewCharacter) -> NewCharacter:
    """Later acts know a character by id, and the table knows it by its number, so both stay unless they are given."""
    new = replace(new, id=new.id or old.id)
    if isinstance(old, NewEnemies) and isinstance(new, NewEnemies):
        return replace(new, names=new.names or old.names, numbered=new.numbered or old.numbered)
    return new


def _dice_kept(rolled: Rolling | None, new: Rolling, *, server_rolled: bool) -> dict[str, Any]:
    """The fields of the amendment that stay as they were rolled."""
    kept: dict[str, Any] = {"nonce": rolled.nonce if rolled else None}
    kept |= {"entropy": rolled.entropy if rolled else UNSET, "seed": rolled.seed if rolled else UNSET}
    for field, value in kept.items():
        if getattr(new, field) not in (None, UNSET, value):
            raise _refusal(f"The {field} stays, since it would change the dice. To roll again, undo the act.")
    for field in new.entered_fields:
        entered = getattr(rolled, field, None)
        if getattr(new, field) in (None, entered):
            kept[field] = entered
        elif entered is None and server_rolled:
            raise _refusal("The server rolled these dice, and they stay. To roll again, undo the act.")
    if "dice" in kept and isinstance(rolled, RollingExpression) and isinstance(new, RollingExpression):
        kept["entered_for"] = entered_for(rolled, new)
    return kept


def admit_insertion(ruleset: AnyRuleset, table: Table, command: Command, asker: Asker) -> Command:
    try:
        return admit(ruleset, table, command, replace(asker, amending=True)).command
    except Refusal as refusal:
        raise refused_at(table.at + 1, refusal, inserting=True) from None


def refused_at(number: int, refusal: Refusal, *, inserting: bool) -> Refusal:
    """A refusal speaks of the present. Say that here it is about the game as it stood then."""
    if refusal.status != Refusal.status:
        return refusal
    detail = f"Just before act {number} that could not be played: {refusal.detail}"
    # A wrong name or count is mended in the command itself, and its refusal says how.
    if not (refusal.extra or isinstance(refusal, Broken)):
        detail += (
            f" Correct what is in the way first, or {'insert it at another act' if inserting else 'undo the act'}."
        )
    return Refusal("cannot_insert" if inserting else refusal.code, detail, **refusal.extra)


def cannot_insert(detail: str, **extra: object) -> Refusal:
    return Refusal("cannot_insert", detail, **extra)


def _with_visibility(command: Any, visibility: Visibility) -> Command:
    """Leaving `visibility` out of an amendment must not publish a secret."""
    asked = visibility_of(command)
    if asked is not visibility and (asked is not Visibility.PUBLIC or not hasattr(command, "visibility")):
        raise _refusal(f"The act is {visibility}, and stays so. `reveal` makes a secret act public.")
    kept: Command = command if asked is visibility else replace(command, visibility=visibility)
    return kept


def _refusal(detail: str) -> Refusal:
    return Refusal("cannot_amend", detail)
