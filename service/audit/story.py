"""An act of a player's or a spectator's export, told from its hashed bytes alone.

The game's own sentences need its whole state, which cannot be made from events that have had their secrets taken out.
So this lists each event with its fields.
"""

import re
from collections.abc import Iterator

from events.codec import encode
from events.dice import Source
from events.rulings import Change
from events.words import Document
from service.audit.lines import object_in
from service.audit.records import Form, PlainAct, read_as, revisions_of
from service.audit.verifying import Checked

# The library of items and spells runs to pages, and a seed says nothing to a reader.
UNTOLD = {"game_created": ("content",), "seeds_committed": ("open", "secret", "retired")}
SOURCES = {Source.ENTERED: "Entered by hand", Source.RULED: "Drawn by a ruling"}
BARE = re.compile(r"[\w.-]+")


def plain_story(line: Checked) -> Iterator[str]:
    """A line for the act, and for a ruling one more for each act that it changed."""
    act = read_as(PlainAct, object_in(line.link.whole.decode(), "The hashed act"), "The hashed act")
    if not act.events_of("ruled"):
        yield f"{act.number}. {_form(act)}"
        return
    yield f"{act.number}. {act.member}: {_message((act.command or {}) | {'command': None})}."
    for one in revisions_of(act):
        which = f"What act {one.inserted_by} inserted before act {one.act}" if one.inserted_by else f"Act {one.act}"
        if one.change in (Change.UNDONE, Change.BROKEN, Change.MOOT):
            yield f"    {which} is {one.change}."
        elif one.command is None and one.visibility != "public":
            yield f"    {which} is {one.change}. It is secret, so the export does not say how it now reads."
        elif not one.repeated:
            yield f"    {which} now reads: {_form(one)}"


def _form(form: Form) -> str:
    if form.command is None and form.visibility != "public":
        return "Something happens in secret."
    secrecy = "" if form.visibility == "public" else f" ({form.visibility})"
    events = "; ".join(map(_message, form.events)) or "nothing that can be seen"
    marks = [
        f" {words}: {_value(faces)}."
        for source, words in SOURCES.items()
        if (faces := [one for draw in form.draws if draw.source is source for one in _drawn(draw.choice, draw.faces)])
    ]
    return f"{form.member or 'The server'}{secrecy}: {events}.{''.join(marks)}"


def _drawn(choice: str | None, faces: tuple[int, ...]) -> tuple[object, ...]:
    return faces if choice is None else (choice,)


def _message(message: Document) -> str:
    kind = str(message.get("type"))
    fields = _fields({key: value for key, value in message.items() if key not in ("type", *UNTOLD.get(kind, ()))})
    name = kind.rpartition(".")[2].replace("_", " ")
    return f"{name} ({fields})" if fields else name


def _fields(fields: Document) -> str:
    """Whatever is null, empty or false is left out."""
    told = {_value(key).replace("_", " "): value for key, value in fields.items() if value or type(value) is int}
    return ", ".join(key if value is True else f"{key} {_value(value)}" for key, value in told.items())


def _value(value: object) -> str:
    if isinstance(value, dict):
        return f"({_message(value) if 'type' in value else _fields(value)})"
    if isinstance(value, list):
        return " ".join(map(_value, value))
    # Whatever somebody typed is in quotes, so that it cannot pass for a field.
    return value if isinstance(value, str) and BARE.fullmatch(value) else encode(value).decode()
