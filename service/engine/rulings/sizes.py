"""A ruling can reach ten thousand acts, among them earlier rulings with as many revisions each."""

from collections.abc import Sequence

from events.act import Act
from events.rulings import is_long, ruled_in
from service.engine.history import PAGE
from service.runtime.pacing import free_aside


def is_wide(acts: Sequence[Act]) -> bool:
    """Whether one pass over these acts and their revisions takes milliseconds."""
    return len(acts) > 4 * PAGE or any(is_long(act.events) for act in acts)


def let_go(acts: Sequence[Act]) -> None:
    """For acts that the caller is about to drop, so that freeing them holds up no other game."""
    if is_wide(acts):
        free_aside([*(one for act in acts if (ruled := ruled_in(act)) for one in ruled.revisions), *acts])
