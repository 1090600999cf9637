"""A roll that brings `entropy` names the seed that its player saw, so that a host cannot answer with another."""

from msgspec import UNSET
from msgspec.structs import replace

from events.messages import Rolling
from events.refusals import Malformed, Refusal
from projections.table import Table


def admit_entropy(table: Table, command: Rolling) -> Rolling:
    if not (command.entropy or command.seed):
        return command if command.entropy is command.seed is UNSET else replace(command, entropy=UNSET, seed=UNSET)
    if not command.seed:
        raise Malformed("missing_field", "`seed` is required with `entropy`. It is in the state.", field="seed")
    if not command.entropy:
        raise Malformed("missing_field", "`entropy` is required with `seed`.", field="entropy")
    if command.seed != table.seed:
        detail = f"The live seed is {table.seed}, not {command.seed}. Send that, with a fresh `entropy`."
        raise Refusal("stale_seed", detail)
    return command
