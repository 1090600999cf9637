"""Of a character that no player owns, the others see totals and the amounts asked for, and no other number."""

from typing import Any

from service.rules import kit
from service.rules.freeform.characters import AddEnemy, CreateCharacter, Created, EditCharacter, Edited
from service.rules.freeform.fights import Joined, JoinFight, StartFight
from service.rules.freeform.state import Game
from service.rules.freeform.tracks import Adjust, Adjusted, Roll

NO_NUMBERS: dict[str, Any] = {"tracks": {}, "values": {}}
# What each secret field reads as.
BLANKS: dict[type, dict[str, Any]] = {
    CreateCharacter: NO_NUMBERS,
    AddEnemy: NO_NUMBERS,
    EditCharacter: NO_NUMBERS,
    Roll: {"expression": None, "dice": None, "entered_for": None},
    Adjust: {"track": None, "to": None},
    JoinFight: {"initiative": None},
    Created: NO_NUMBERS,
    Edited: NO_NUMBERS,
    Adjusted: {"track": None, "moved": None, "now": None},
    Joined: {"expression": None, "dice": ()},
}


def redact_command(game: Game, command: Any, viewer: kit.Viewer) -> Any:
    if isinstance(command, StartFight):
        return StartFight(
            {id_: one if game.shows_commands_of(id_) else None for id_, one in command.initiative.items()}
        )
    if isinstance(command, Roll):
        # Go by who owned the character at the time: a verifier needs the command's entered faces for any open draw.
        shown = not command.concealed
    elif isinstance(command, kit.NewCharacter):
        shown = game.is_player(getattr(command, "owner", None))
    else:
        shown = type(command) not in BLANKS or game.shows_commands_of(command.character)
    return command if shown else kit.replace(command, **BLANKS[type(command)])


def redact_event(game: Game, event: Any, viewer: kit.Viewer) -> Any:
    return kit.replace(event, **BLANKS[type(event)]) if getattr(event, "concealed", False) else event
