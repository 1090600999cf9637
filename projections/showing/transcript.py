"""A run of acts as a Markdown document for people to read."""

from collections.abc import Iterator, Mapping
from datetime import datetime

from msgspec.structs import replace

from events.act import Act
from events.common import EndSession, Noted, SeedsCommitted, SessionStarted
from events.membership import ReplaceToken
from events.messages import Event
from events.requests import RequestCommand
from events.rulings import Redo, Ruling
from events.words import Role, Visibility
from projections.projection import AnyProjection
from projections.prose import listed
from projections.showing.acts import ShownAct, show_step
from projections.showing.markdown import inline, lines_of
from projections.showing.narration import narrate, speaker_of, text_of
from projections.showing.redaction import redact
from projections.showing.steps import Part, Step
from projections.table import Table
from projections.views import Viewer

FATES = {"undone": "undone", "moot": "no longer needed", "amended": "amended", "restated": "worked out again"}
STRUCK = ("undone", "moot")


class Transcript:
    """Give it each step in order. `names` are the members' own; one who has none goes by their id."""

    def __init__(self, projection: AnyProjection, viewer: Viewer, names: Mapping[str, str]) -> None:
        self._projection = projection
        self._viewer = viewer
        self._names = {member: name for member, name in names.items() if inline(name)}
        self._session: int | None = None

    def opening(self, game: str, ruleset: str, table: Table, *, corrected: bool) -> str:
        """`table` is the state at the last act."""
        viewer = self._viewer
        history = "with every ruling applied" if corrected else "as it was played"
        seer = "the GM" if viewer.is_gm else inline(self._name(viewer.member)) if viewer.member else "a spectator"
        players = [inline(self._name(id_)) for id_, seat in table.members.items() if seat.role is Role.PLAYER]
        cast = f"Run by {listed(inline(self._name(id_)) for id_ in table.gms)}"
        cast += f" for {listed(players)}." if players else "."
        return f"# {inline(game)}\n\n*A game of {ruleset}, {history}. It shows what {seer} may see.*\n\n{cast}\n"

    def passage(self, step: Step) -> str:
        return "".join(f"\n{block}\n" for block in self._blocks(step))

    def _blocks(self, step: Step) -> Iterator[str]:
        act = redact(self._projection, step.after, step.act, self._viewer)
        if act.session != self._session:
            self._session = act.session
            yield from _heading(act, step.after if act.session == step.after.session else step.before)
        for part in step.parts or [Part(step.act, step.after)]:
            revisions = () if part.inserted_by else step.revisions
            alone = replace(step, act=part.act, after=part.after, revisions=revisions, parts=())
            yield from self._block(alone, part.inserted_by)

    def _block(self, step: Step, inserted_by: int | None) -> Iterator[str]:
        shown = show_step(self._projection, step, self._viewer, names=self._names)
        act = redact(self._projection, step.after, step.act, self._viewer)
        status = shown.status or None
        fate = f" *({FATES[status]} in act {shown.ruling})*" if status else ""
        fate = f" *(inserted in act {inserted_by})*" if inserted_by else fate
        # Only in the played history does a ruling come with an account.
        if isinstance(act.command, Redo) and not step.account:
            fate += f" *(so act {act.command.ruling} is left out here)*"
        told = replace(act, events=tuple(event for event in act.events if status or _worth_telling(act, event)))
        if isinstance(act.command, ReplaceToken) or (act.events and not told.events):
            return
        if told.events != act.events:
            view = self._projection.show(step.after, self._viewer)
            shown = replace(shown, text=text_of(narrate(self._projection, told, view, self._names)))
        lead, text, quoted = self._words(step, shown)
        lines = [f"~~{line}~~" if status in STRUCK else line for line in lines_of(text)]
        block = f"`{act.number}` {lead}" + "  \n".join(lines) + fate
        yield "> " + block.replace("\n", "\n> ") if quoted else block

    def _words(self, step: Step, act: ShownAct) -> tuple[str, str, bool]:
        """Markdown to lead with, the plain text, and whether it is set apart from the play around it."""
        author = inline(self._name(act.member)) if act.member else ""
        if len(act.events) == 1 and isinstance(note := act.events[0], Noted):
            secrecy = "" if act.visibility is Visibility.PUBLIC else f" ({act.visibility})"
            speaker = speaker_of(self._projection.view(step.after, self._viewer), note, act.member, self._names)
            return f"**{inline(speaker)}**{secrecy}: ", note.text, True
        if isinstance(act.command, Ruling):
            return "**Ruling.** ", "\n".join([line.text for line in act.lines]), True
        named = isinstance(act.command, EndSession | RequestCommand) or (act.command and act.command.permanent)
        return f"**{author}** \N{MIDDLE DOT} " if author and not named else "", act.text, False

    def _name(self, member: str) -> str:
        return self._names.get(member, member)


def _worth_telling(act: Act, event: Event) -> bool:
    """A heading tells that a session begins, and seeds are no part of the story."""
    return not (
        isinstance(event, SessionStarted) or (isinstance(event, SeedsCommitted) and isinstance(act.command, EndSession))
    )


def _heading(act: Act, table: Table) -> Iterator[str]:
    if act.session is None:
        yield "## Between sessions"
        return
    title = inline(table.session_title or "")
    resumed = "" if table.session_began == act.number else " (continued)"
    yield f"## Session {act.session}{title and ': '}{title}{resumed}"
    day = datetime.fromisoformat(act.time)
    yield f"*{day.day} {day:%B %Y}*"
