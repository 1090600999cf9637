"""What an amendment may change about a command, and what stays as it was played."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from events.act import Act
from events.common import StartSession
from events.dice import Draw
from events.messages import Command, Rolling, type_of, visibility_of
from events.refusals import Refusal
from events.words import Visibility
from projections.table import Table
from service.rules.asking import Asker
from service.rules.deciding import COMMON_RULES, admit
from service.rules.ruleset import AnyRuleset


def admit_amendment(
    ruleset: AnyRuleset, table: Table, act: Act, drawn: Sequence[Draw], old: Command, new: Command, asker: Asker
) -> Command:
    """Resolve `new` as the replacement of `old`, which is `act`'s command in force, in the state before `act`."""
    if type(old) is not type(new) and (type(old) in COMMON_RULES or type(new) in COMMON_RULES):
        raise _refusal(f"`{type_of(old)}` cannot become `{type_of(new)}`. Undo it and play the other.")
    new = _with_visibility(new, act.visibility)
    kept: dict[str, Any] = {}
    if isinstance(new, Rolling):
        rolled = next((one for one in (old, act.command) if isinstance(one, Rolling)), None)
        kept["nonce"], entered = (rolled.nonce, rolled.dice) if rolled else (None, None)
        if new.nonce not in (None, kept["nonce"]):
            raise _refusal("The nonce stays, since it would change the dice. To roll again, undo the act.")
        if new.dice in (None, entered):
            # The faces stay even where the pool is now another size, so they are not put to the count.
            new, kept["dice"] = replace(new, dice=None), entered
        elif entered is None and drawn:
            raise _refusal("The server rolled these dice, and they stay. To roll again, undo the act.")
    if isinstance(old, StartSession):
        kept["session"] = old.session
    return replace(admit(ruleset, table, new, replace(asker, amending=True, author=act.member)).command, **kept)


def _with_visibility(command: Any, visibility: Visibility) -> Command:
    """Leaving `visibility` out of an amendment must not publish a secret."""
    asked = visibility_of(command)
    if asked is not visibility and (asked is not Visibility.PUBLIC or not hasattr(command, "visibility")):
        raise _refusal(f"The act is {visibility}, and stays so. `reveal` makes a secret act public.")
    kept: Command = command if asked is visibility else replace(command, visibility=visibility)
    return kept


def _refusal(detail: str) -> Refusal:
    return Refusal("cannot_amend", detail)
