"""Changes to a sheet in words."""

from collections.abc import Iterator

from events.valoria.edits import EditEvent
from projections.lines import Mention, Sentence
from projections.prose import because
from projections.valoria.folds.edits import changed_fields
from projections.valoria.wording import ActView, value_of


def narrate(view: ActView, event: EditEvent) -> Iterator[Sentence]:
    name, fields = view.name(event.character), changed_fields(event)
    changes = "; ".join(f"{key.replace('_', ' ')} {value_of(new)}" for key, new in fields.items() if key != "owner")
    if changes or not event.owner:
        yield because(f"{name}'s sheet " + (f"now has {changes}" if changes else "stays as it is"), event.reason)
    if event.owner:
        yield Mention(f"{name} is now played by ", event.owner, because("", None if changes else event.reason))
