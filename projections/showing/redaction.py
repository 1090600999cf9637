"""An act as one member may see it. Every output of an act passes through `redact`."""

from typing import get_args

from msgspec.structs import replace

from events.act import Act
from events.common import ContentDefined, DefineContent, Note, Revealed, SeedsCommitted, TableCommand
from events.dice import Draw
from events.dice_rolls import DiceRolled
from events.erasure import ScrubsInherited, TextErased
from events.membership import GameCreated, MembershipCommand
from events.messages import Command, Event
from events.requests import DeclineRequest, RequestCommand, RequestDeclined, RequestRuling, RulingRequested
from events.rulings import Amend, Change, Insert, Revision, Ruled, Ruling, ruled_in
from events.words import Document, Visibility
from projections.projection import COMMON_EVENTS, AnyProjection
from projections.table import Table
from projections.views import Viewer

COMMON_COMMANDS = frozenset(get_args(TableCommand | MembershipCommand | Ruling | RequestCommand))


def may_see(viewer: Viewer, form: Act | Revision) -> bool:
    if form.visibility is Visibility.PRIVATE:
        hearers = form.command.to if isinstance(form.command, Note) else ()
        return any(map(viewer.sees_secrets_of, (form.member, *hearers)))
    return form.visibility is Visibility.PUBLIC or viewer.is_gm


def notices(viewer: Viewer, revision: Revision) -> bool:
    return revision.audience is None or any(map(viewer.sees_secrets_of, (None, *revision.audience)))


def as_noticed(viewer: Viewer, revision: Revision) -> Revision:
    """Of an act that they may not see, a viewer learns what rulings asked for, and not what came of it."""
    if may_see(viewer, revision):
        return revision
    change = Change.UNDONE if revision.retracted else Change.AMENDED if revision.amended else Change.RESTORED
    return replace(revision, change=change, member=None, command=None, events=(), draws=())


def redact(projection: AnyProjection, table: Table, act: Act, viewer: Viewer) -> Act:
    """`table` is the state after the act. An act with nothing to hide comes back as the same object."""
    if viewer.is_gm:
        return act
    if not may_see(viewer, act):
        return replace(act, member=None, via=None, command=None, events=(), draws=())
    censor = Censor(projection, table, viewer)
    command, events = censor.command_of(act), censor.events(act.events)
    draws = _open_draws(act.draws, act.visibility)
    if isinstance(command, Amend) and (ruled := ruled_in(act)):
        target = next(
            (revision for revision in ruled.revisions if revision.act == command.act and not revision.inserted_by), None
        )
        seen = target is not None and may_see(viewer, target)
        command = replace(command, command=censor.command(command.command) if seen else None)
    if command == act.command and events == act.events and draws == act.draws:
        return act
    return replace(act, command=command, events=events, draws=draws)


def open_content(projection: AnyProjection, content: Document) -> Document:
    return {kind: entries for kind, entries in content.items() if kind not in projection.secret_content}


class Censor:
    """Redacts the parts of an act for one viewer who is not a GM."""

    def __init__(self, projection: AnyProjection, table: Table, viewer: Viewer) -> None:
        self._projection = projection
        self._table = table
        self._viewer = viewer

    def command_of(self, form: Act | Revision) -> Command | None:
        """What a request asks, and why it is declined, is between its asker and the GM."""
        command = form.command
        if isinstance(command, RequestRuling) and not self._viewer.sees_secrets_of(form.member):
            return replace(command, ruling=None, reason=None)
        if isinstance(command, DeclineRequest):
            asker = next((event.member for event in form.events if isinstance(event, RequestDeclined)), None)
            return command if asker and self._viewer.sees_secrets_of(asker) else replace(command, reason=None)
        return self.command(command)

    def command(self, command: Command | None) -> Command | None:
        if isinstance(command, DefineContent):
            return replace(command, content=open_content(self._projection, command.content))
        if isinstance(command, Insert):
            return replace(command, command=self.command(command.command))
        if command is None or type(command) in COMMON_COMMANDS:
            return command
        return self._projection.redact_command(self._table, command, self._viewer)

    def events(self, events: tuple[Event, ...]) -> tuple[Event, ...]:
        return tuple([shown for event in events if (shown := self._event(event)) is not None])

    def _event(self, event: Event) -> Event | None:
        if type(event) not in COMMON_EVENTS:
            return self._projection.redact_event(self._table, event, self._viewer)
        match event:
            case GameCreated() | ContentDefined():
                return replace(event, content=open_content(self._projection, event.content))
            case SeedsCommitted(retired=retired) if retired:
                return replace(event, retired=replace(retired, secret=None))
            case DiceRolled(concealed=True):
                return replace(event, expression=None, dice=())
            case Revealed():
                return replace(event, command=self.command(event.command), events=self.events(event.events))
            case RulingRequested() if not self._viewer.sees_secrets_of(event.member):
                return replace(event, ruling=None, reason=None)
            case RequestDeclined() if not self._viewer.sees_secrets_of(event.member):
                return replace(event, reason=None)
            case ScrubsInherited() if all(scrub.secret for scrub in event.scrubbed):
                return None
            case TextErased() | ScrubsInherited():
                return replace(event, scrubbed=tuple([scrub for scrub in event.scrubbed if not scrub.secret]))
            case Ruled():
                shown = (self._revision(revision) for revision in event.revisions if notices(self._viewer, revision))
                return replace(event, revisions=tuple(shown), waived=(), broken=(), masking=())
        return event

    def _revision(self, revision: Revision) -> Revision:
        revision = as_noticed(self._viewer, revision)
        return replace(
            revision,
            command=self.command_of(revision),
            events=self.events(revision.events),
            draws=_open_draws(revision.draws, revision.visibility),
            audience=None,
        )


def _open_draws(draws: tuple[Draw, ...], visibility: Visibility) -> tuple[Draw, ...]:
    """Whoever may see a secret act sees its dice. In a public act, secret draws are the GM's."""
    return draws if visibility is not Visibility.PUBLIC else tuple([draw for draw in draws if not draw.secret])
