"""What a member might do now, beside answering prompts. Only the Narrator's offers look at anything secret."""

from collections.abc import Iterator

from projections.chronicles_rpg.labels import labeller, short_names
from projections.chronicles_rpg.state import RpgTable, active
from projections.views import Viewer
from service.rules.chronicles_rpg.offers import acting, narrator, spending
from service.rules.offers import Offer


def offers(table: RpgTable, viewer: Viewer, character: str | None) -> Iterator[Offer]:
    if table.ended:
        return
    fitted = labeller()
    if character is None:
        if viewer.is_gm:
            yield from (one._replace(label=fitted(one.label)) for one in narrator.offers(table))
        return
    sheet = table.sheets[character]
    # Whoever plays several characters has them all in one list.
    alone = sheet.is_pc and not viewer.is_gm and sum(one.owner == sheet.owner for one in table.sheets.values()) == 1
    whose = "" if alone else f"{short_names(table.sheets)[character]}: "
    own = [*acting.offers(table, sheet), *spending.offers(table, sheet, viewer)] if active(sheet) else []
    yield from (one._replace(label=fitted(whose + one.label)) for one in own)
