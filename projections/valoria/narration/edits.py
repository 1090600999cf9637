"""Changes to a sheet in words."""

from collections.abc import Iterator

from events.valoria.edits import EditEvent
from projections.lines import Mention, Sentence
from projections.prose import because, listed
from projections.valoria.folds.edits import changed_fields
from projections.valoria.wording import CONDITIONS, ActView, presence, value_of


def narrate(view: ActView, event: EditEvent) -> Iterator[Sentence]:
    name, fields = view.name(event.character), changed_fields(event)
    told = []
    if values := [(key, new) for key, new in fields.items() if key not in ("owner", "away", "condition")]:
        told.append(f"{name}'s sheet changes ({'; '.join(_setting(*pair) for pair in values)})")
    states = [CONDITIONS[event.condition]] if event.condition else []
    states += [] if event.away is None else [presence(event.away)]
    if states:
        told.append(f"{name} is {listed(states)}")
    if not (told or event.owner):
        told.append(f"{name}'s sheet stays as it is")
    yield from (because(text, event.reason if text is told[-1] else None) for text in told)
    if event.owner:
        yield Mention(f"{name} is now played by ", event.owner, because("", None if told else event.reason))


def _setting(field: str, value: object) -> str:
    return f"{field.replace('_', ' ')}: {value_of(value)}"
