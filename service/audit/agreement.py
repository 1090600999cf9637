"""Whether the three copies of an act in a line agree: the one shown, the open part and the sealed part."""

import msgspec
from msgspec.structs import replace

from events.words import Document
from service.audit.format import Flaw
from service.audit.records import Form, PlainAct, commitments_of, revisions_of

_sorted = msgspec.json.Encoder(order="sorted").encode


def require_shown_as_hashed(shown: Document, hashed: Document) -> None:
    if _sorted(shown) == _sorted(hashed):
        return
    for field in {**hashed, **shown}:
        if field not in hashed:
            raise Flaw(f"The line has a field `{field[:200]}` that was not hashed.")
        if field not in shown:
            raise Flaw(f"The line lacks `{field}`.")
        if not _same(shown[field], hashed[field]):
            raise Flaw(f"The line's `{field}` is not what was hashed.")


def _same(one: object, other: object) -> bool:
    """As JSON values: 1.0 is 1, but true is not."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_same(one[key], other[key]) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_same, one, other))
    return one == other and isinstance(one, bool) == isinstance(other, bool)


def require_discreet(open_part: PlainAct) -> None:
    """An open part holds nothing that is secret in every ruleset."""
    for form in (open_part, *revisions_of(open_part)):
        told = form.member or form.command or form.events or form.draws
        if (form.visibility != "public" and told) or any(draw.secret for draw in form.draws):
            raise Flaw("The open part shows a secret.")


def require_agreement(open_part: PlainAct, whole: PlainAct) -> None:
    """Players must have been told less than the GM, never something else, and all of the open dice and seeds."""
    for field in ("number", "time", "session"):
        if getattr(open_part, field) != getattr(whole, field):
            raise _disagreement(f"`{field}`")
    if open_part.via != (whole.via if whole.visibility == "public" else None):
        raise _disagreement("`via`")
    if revisions_of(whole):
        whole = replace(whole, events=tuple(map(_as_announced, whole.events)))
    _require_same_form(open_part, whole)
    public = [replace(one, retired=one.retired and replace(one.retired, secret=None)) for one in commitments_of(whole)]
    if commitments_of(open_part) != public:
        raise _disagreement("the seeds")
    told, made = revisions_of(open_part), [one for one in revisions_of(whole) if one.audience is None]
    if [(one.act, one.change, one.amended) for one in told] != [(one.act, one.change, one.amended) for one in made]:
        raise _disagreement("which acts the ruling changed")
    for one, other in zip(told, made, strict=True):
        _require_same_form(one, other)


def _as_announced(event: Document) -> Document:
    """Of a secret act, the open part tells what a ruling asked for, and not what came of it."""
    if event.get("type") != "ruled":
        return event
    revisions = [
        one
        if one["visibility"] == "public"
        else one | {"change": "undone" if one["retracted"] else "amended" if one["amended"] else "restored"}
        for one in event["revisions"]
    ]
    return event | {"revisions": revisions}


def _require_same_form(told: Form, whole: Form) -> None:
    if told.visibility != whole.visibility:
        raise _disagreement("`visibility`")
    if whole.visibility != "public":
        return
    if told.member != whole.member:
        raise _disagreement("`member`")
    if told.draws != tuple(draw for draw in whole.draws if not draw.secret):
        raise _disagreement("`draws`")
    if not _says_less(told.command, whole.command):
        raise _disagreement("`command`")
    if not _says_less(list(told.events), list(whole.events)):
        raise _disagreement("`events`")


def _says_less(told: object, whole: object) -> bool:
    """Whether `told` is `whole` with some values made null and some fields and items left out."""
    if told is None:
        return True
    if isinstance(told, dict) and isinstance(whole, dict):
        return all(key in whole and _says_less(value, whole[key]) for key, value in told.items())
    if isinstance(told, list) and isinstance(whole, list):
        rest = iter(whole)
        return all(any(_says_less(item, other) for other in rest) for item in told)
    return _same(told, whole)


def _disagreement(what: str) -> Flaw:
    return Flaw(f"The open and sealed parts disagree about {what}.")
