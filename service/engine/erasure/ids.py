"""An id that a rule made from a name stays when the name is erased, also through later rulings."""

from collections.abc import Callable, Iterable

from events.act import Act
from events.codec import Codec, encode
from events.messages import AnyEvent, Command, Event
from events.rulings import Revision
from service.engine.erasure.strings import Unlike, as_json, differences, rewritten
from service.engine.erasure.words import STEM


def ids_kept(codec: Codec, command: Command, forms: Iterable[Act | Revision]) -> Callable[[Event], Event] | None:
    """A function that restores an event's original ids, or None if the command holds no erased text.

    Decided again, the command would make ids from the placeholder, but later acts refer to the ids made from the words.
    """
    if STEM.encode() not in encode(command):
        return None
    recorded = [event for form in forms if form.command == command for event in form.events]

    def mend(event: Event) -> Event:
        if event in recorded:
            return event
        fresh = as_json(event)
        for earlier in recorded:
            if type(earlier) is type(event) and (old := _but_for_ids(as_json(earlier), fresh)):
                return codec.read(encode(old), AnyEvent)
        return event

    return mend


def _but_for_ids(earlier: object, fresh: object) -> object:
    """`fresh` with the ids of `earlier`, if those are the only strings in which they differ."""
    try:
        ids = list(differences(fresh, earlier, numbers_count=False))
    except Unlike:
        return None
    if not ids or not all(STEM in made and STEM not in kept for _, made, kept in ids):
        return None
    keys = {made: kept for path, made, kept in ids if path is None}
    return _rekeyed(rewritten(fresh, {path: kept for path, _, kept in ids if path}), keys)


def _rekeyed(value: object, keys: dict[str, str]) -> object:
    if isinstance(value, dict):
        return {keys.get(key, key): _rekeyed(item, keys) for key, item in value.items()}
    return [_rekeyed(item, keys) for item in value] if isinstance(value, list) else value
