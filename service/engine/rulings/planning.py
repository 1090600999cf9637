"""From a ruling to its decision: admit it, then rebase what it reaches."""

from msgspec.structs import replace

from events.refusals import Refusal
from events.rulings import Amend, Insert, Rewind, Ruling
from projections.prose import counted
from service.engine.decisions import Decision, Position
from service.engine.rulings.admission import admit_ruling
from service.engine.rulings.consent import require_consents
from service.engine.rulings.rebase import Rebase
from service.engine.rulings.sizes import let_go
from service.rules.asking import Asker
from service.rules.versions import require_known_rules


async def plan_ruling(position: Position, ruling: Ruling, asker: Asker, *, strictly: bool) -> Decision:
    """Work a ruling out in full. `strictly` refuses one that breaks later acts without saying `cascade`."""
    history, table = position.history, position.table
    assert position.seeds is not None
    require_known_rules(history.ruleset, table)
    ruling, window = await admit_ruling(history, table, ruling, asker)
    if isinstance(ruling, Amend | Insert):
        sheets = history.ruleset.projection.view(table, asker.viewer).sheets
        number = table.at + 1 if isinstance(ruling, Insert) else None
        asker = replace(asker, number=number, later_names=tuple([sheet.name for sheet in sheets.values()]))
    ruling, ruled, after = await Rebase(history, window, ruling, asker, position.seeds).run(table.sessions_started)
    await require_consents(history, window, ruled, asker)
    let_go(window)
    # All that a player's undo can break is secret, so they are not told of it.
    if strictly and asker.is_gm and ruled.broken and not (isinstance(ruling, Rewind) or ruling.cascade):
        first = ruled.broken[0]
        detail = (
            f"This would break {counted(len(ruled.broken), 'later act')}, starting with act {first.act}: {first.detail}"
            " Add `cascade` to retract them too."
        )
        raise Refusal("ruling_breaks_acts", detail, broken=ruled.broken)
    return Decision(ruling, (ruled,), (), history.ruleset.projection.step(after, ruled, table.at + 1))
