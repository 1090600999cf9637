"""Who is asking to play a command, and the checks of what they may do."""

from collections.abc import Collection

from events.messages import Record
from events.reading import nearest
from events.refusals import Broken, Forbidden, Refusal
from events.words import Role
from projections.lines import NO_NAMES, Names
from projections.table import Table
from projections.views import Viewer

MAX_CHARACTERS = 500


class Asker(Record, frozen=True):
    member: str | None
    role: Role
    # A ruling is deciding again an act that was once allowed, so checks of permission are skipped.
    vouched: bool = False
    # The command is an amendment or an insertion, which open prompts do not hold up.
    amending: bool = False
    # Who played the act that is being amended. Defaults, such as a new character's owner, follow them and not the GM.
    author: str | None = None
    # The act's player has since taken it back, so their consent is not vouched for.
    withdrawn: bool = False
    # For an insertion: the ruling's number, from which ids are made in place of the next act's.
    number: int | None = None
    # For an amendment or an insertion: the names that characters have at the head, which a new one must not take.
    later_names: tuple[str, ...] = ()

    @property
    def is_gm(self) -> bool:
        return self.role is Role.GM

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.member, self.role)

    def require_gm(self, deed: str) -> None:
        if not (self.is_gm or self.vouched):
            raise Forbidden("gm_only", f"Only the GM may {deed}.")

    def require_control(self, owner: str | None, name: str) -> None:
        """A player plays their own characters; the GM plays any."""
        if not (self.is_gm or self.vouched or self.member == owner):
            raise Forbidden("not_your_character", f"{name} is not yours to play.")

    def require_consent(self, table: Table, owner: str | None, name: str) -> None:
        """Only a character's own player can agree to this. The GM speaks for one who has no player."""
        if not ((self.vouched and not self.withdrawn) or self.member in table.answerers(owner)):
            raise Forbidden("consent_needed", f"Only the player of {name} can agree to that.")

    def wait_for_prompt(self, detail: str) -> None:
        """Refuse because a prompt must be answered first."""
        if not self.amending:
            raise Refusal("prompt_open", detail)

    def owner_for(self, table: Table, owner: str | None) -> str | None:
        """Who owns a new character, or one handed over: the member named, else the player who asks."""
        if owner is None:
            asking = self.author or self.member
            return None if asking is None or asking in table.gms else asking
        if owner != self.member:
            self.require_gm("give a character to another member")
        if not self.vouched:
            require_player(table, owner)
        return owner


class UnknownPlayer(Refusal):
    """The rules know members only by id. A caller who has their names can improve the hint, with `given_names`."""

    def __init__(self, asked: str, players: Collection[str], names: Names = NO_NAMES) -> None:
        ids = {names[id_]: id_ for id_ in players if id_ in names} | {id_: id_ for id_ in players}
        closest = ids.get(nearest(asked, ids) or "")
        hint = f' Did you mean "{closest}"?' if closest else ""
        super().__init__("unknown_member", f'No player at this table has the id "{asked}".{hint}', nearest=closest)
        self._asked, self._players = asked, players

    def given_names(self, names: Names) -> "UnknownPlayer":
        return UnknownPlayer(self._asked, self._players, names)


def require_player(table: Table, member: str) -> None:
    """A GM counts as a player; a spectator does not."""
    if not table.plays(member):
        raise UnknownPlayer(member, [*filter(table.plays, table.members)])


def require_unused(taken: Collection[str], id_: str, what: str = "character") -> None:
    """For both `admit` and `decide`: a ruling can bring back an earlier holder of the id."""
    if id_ in taken:
        raise Broken("id_taken", f'There is already a {what} with the id "{id_}".')


def require_room(characters: Collection[str], more: int = 1) -> None:
    if len(characters) + more > MAX_CHARACTERS:
        raise Refusal("too_many_characters", f"A game holds at most {MAX_CHARACTERS} characters. Remove one first.")
