"""No ruling brings back what needs a player's consent once that player has taken it back."""

from collections.abc import Sequence

from events.act import Act
from events.refusals import Forbidden, Refusal
from events.rulings import Change, Ruled, Undo
from events.words import Role
from service.engine.history import History
from service.rules.asking import Asker
from service.rules.deciding import admit


async def require_consents(history: History, window: Sequence[Act], ruled: Ruled, asker: Asker) -> None:
    first = window[0].number
    withdrawn = _withdrawn(window)
    for revision in ruled.revisions:
        if revision.change is Change.RESTORED and revision.act in withdrawn and not revision.inserted_by:
            act = window[revision.act - first]
            if await _needs_consent(history, act, asker):
                detail = (
                    f"This would bring back act {act.number}, which needs its player's consent. They took that back"
                    f" in act {withdrawn[act.number]}. They can play it again, and a rewind can go to before it."
                )
                raise Forbidden("consent_needed", detail)


def _withdrawn(window: Sequence[Act]) -> dict[int, int]:
    """The acts that their own authors undid, or asked to have undone, each with the act that did it."""
    authors = {act.number: act.member for act in window}
    return {
        number: act.number
        for act in window
        if isinstance(undo := act.command, Undo)
        for number in undo.acts
        if number in authors and authors[number] in (act.member, authors.get(undo.request or 0))
    }


async def _needs_consent(history: History, act: Act, asker: Asker) -> bool:
    """Asked of the state that the act was played in, where nothing else can be in its way."""
    assert act.command is not None
    table = await history.state(act.number - 1, act.number - 1)
    try:
        admit(history.ruleset, table, act.command, Asker(asker.member, Role.GM, vouched=True, withdrawn=True))
    except Refusal as refusal:
        return refusal.code == "consent_needed"
    return False
