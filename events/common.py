"""Commands and events that every game has, whatever its ruleset."""

from typing import Annotated, Any

from msgspec import Meta

from events.characters import EnemyNames, Prepared
from events.dice_rolls import DiceRolled, RollDice
from events.erasure import EraseText, ErasureEvent
from events.messages import AnyCommand, AnyEvent, Command, Event, Record
from events.words import ADDED, ActNumber, Document, Name, Text, Version, Visibility


class Settings(Record, frozen=True, kw_only=True):
    """A game's options. Each ruleset adds its own."""

    entered_dice: Annotated[bool, Meta(description="Whether a roll may bring the faces of physical dice.")] = False


class Content(Record, frozen=True, kw_only=True):
    """A game's library. Each ruleset adds a field for each kind of entry, as a mapping from id to entry."""


class StartSession(Command, frozen=True, tag="start_session"):
    """GM: begin a sitting."""

    title: Name | None = None
    session: Annotated[ActNumber | None, Meta(description="Filled in by the server.")] = None


class EndSession(Command, frozen=True, tag="end_session"):
    """GM: end the sitting. Open prompts take their defaults, and the seeds are retired."""

    rotates_seeds = True

    summary: Text | None = None


class Note(Command, frozen=True, tag="note"):
    """Write in the log: to everyone, in secret, or as a whisper."""

    text: Annotated[Text, Meta(min_length=1)]
    visibility: Visibility = Visibility.PUBLIC
    to: Annotated[
        tuple[Name, ...], Meta(max_length=100, description="Whisper to these members, by id. The GM hears it too.")
    ] = ()
    character: Annotated[Name | None, Meta(description="Speak as this character, whom you play.")] = None


class Reveal(Command, frozen=True, tag="reveal"):
    """Show everyone a private or blind act, and let it take effect. For the GM, or the author of a private act."""

    act: ActNumber
    # What prepared enemies are called as they come on. It is kept so that no ruling renumbers them.
    names: EnemyNames = ()


class Answer(Command, frozen=True, tag="answer"):
    """Play one option of an open prompt. The log records the option's own command."""

    prompt: Name
    option: Name
    input: Annotated[
        Text | int | dict[str, Any] | None,
        Meta(description="What the option's `input` asks for, or an object of fields to set on its command."),
    ] = None


class ChangeSettings(Command, frozen=True, tag="change_settings"):
    """GM: change some of the game's settings."""

    settings: Document


class DefineContent(Command, frozen=True, tag="define_content"):
    """GM: add or replace content, by kind and id. A null entry removes it."""

    content: Document


class RotateSeeds(Command, frozen=True, tag="rotate_seeds"):
    """Retire the seeds, so that the dice so far can be checked. Between them, all but GMs may ask once a minute."""

    permanent = True
    rotates_seeds = True


class UpgradeRules(Command, frozen=True, tag="upgrade_rules"):
    """GM: play by a later version of the rules from here on. Earlier acts keep theirs, and it cannot be undone."""

    permanent = True

    version: Annotated[Version | None, Meta(description="By default, the latest.")] = None


class RulesUpgraded(Event, frozen=True, tag="rules_upgraded"):
    """Later acts are played by this version of the rules."""

    version: Version


class SessionStarted(Event, frozen=True, tag="session_started"):
    """A sitting began."""

    session: int
    title: str | None


class SessionEnded(Event, frozen=True, tag="session_ended"):
    """A sitting ended."""

    session: int
    summary: str | None


class Noted(Event, frozen=True, tag="noted"):
    """Someone wrote in the log."""

    text: str
    to: Annotated[tuple[str, ...], ADDED] = ()
    character: Annotated[str | None, ADDED] = None


class Revealed(Event, frozen=True, tag="revealed"):
    """A secret act was shown. Its events are quoted here; whatever it changes follows as events of this act."""

    discloses = True

    act: int
    member: str | None
    command: AnyCommand | None
    events: tuple[AnyEvent, ...]


class SettingsChanged(Event, frozen=True, tag="settings_changed"):
    """These settings took these values."""

    settings: Document


class ContentDefined(Event, frozen=True, tag="content_defined"):
    """These entries were added, replaced or (where null) removed."""

    content: Document


class RetiredSeeds(Record, frozen=True):
    """The seeds that act `seed` committed to, in hex. Only the GM sees the secret one."""

    seed: int
    open: str
    secret: str | None


class SeedsCommitted(Event, frozen=True, tag="seeds_committed"):
    """The SHA-256 hashes of the two seeds that dice come from after this act."""

    open: str
    secret: str
    retired: RetiredSeeds | None


TableCommand = (
    StartSession
    | EndSession
    | Note
    | RollDice
    | Reveal
    | ChangeSettings
    | DefineContent
    | RotateSeeds
    | UpgradeRules
    | EraseText
)
TableEvent = (
    SessionStarted
    | SessionEnded
    | Noted
    | DiceRolled
    | Prepared
    | Revealed
    | SettingsChanged
    | ContentDefined
    | SeedsCommitted
    | RulesUpgraded
    | ErasureEvent
)
