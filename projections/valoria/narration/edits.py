"""Changes to a sheet in words."""

from collections.abc import Iterator

from events.valoria.edits import EditEvent
from projections.prose import because
from projections.valoria.folds.edits import changed_fields
from projections.valoria.wording import ActView, value_of


def narrate(view: ActView, event: EditEvent) -> Iterator[str]:
    changes = "; ".join(f"{name.replace('_', ' ')} {value_of(new)}" for name, new in changed_fields(event).items())
    name = view.name(event.character)
    yield because(f"{name}'s sheet " + (f"now has {changes}" if changes else "stays as it is"), event.reason)
