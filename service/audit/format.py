"""The export format, which docs/export-format.md specifies. Files in each version must stay readable for good."""

from hashlib import sha256
from typing import Annotated, Final, Literal

from msgspec import UNSET, Meta, UnsetType

from events.messages import Record
from events.refusals import Malformed
from events.words import ActNumber, Id, Name, Role
from projections.showing.acts import ShownAct
from projections.showing.statuses import Status

FORMAT: Final = "chronicler-export"
VERSIONS: Final = (1, 2)

Hash = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}$(?!\n)")]
Salt = Annotated[str, Meta(pattern=r"^[0-9a-f]{32}$(?!\n)")]


class ExportedPerson(Record, frozen=True):
    """What is known of a member outside the log."""

    id: Id
    name: Name | None = None
    external_id: Name | None = None


class ExportHeader(Record, frozen=True, kw_only=True):
    """The first line of an export. It is not hashed, so that a person can be erased from it."""

    format: Literal["chronicler-export"]
    version: Annotated[Literal[1, 2], Meta(description="2 if the file shows a scrubbed act or `entropy`.")]
    game: Name
    ruleset: Name
    name: Name
    external_id: Name | None = None
    view: Annotated[Role, Meta(description="Whose export this is. Only a GM's can be imported.")]
    member: Id | None = None
    acts: Annotated[ActNumber, Meta(description="How many acts follow.")]
    hash: Annotated[Hash, Meta(description="The hash of the last of them.")]
    people: tuple[ExportedPerson, ...] = ()


class Trimmings(Record, frozen=True, kw_only=True):
    """What a line holds besides the fields of the hashed act."""

    text: str
    status: Status | UnsetType = UNSET
    ruling: ActNumber | UnsetType = UNSET
    checksum: str
    digest: Hash
    hash: Hash
    seal: Hash
    open: str
    salt: Salt | UnsetType = UNSET
    sealed: str | UnsetType = UNSET
    scrubbed: bool | UnsetType = UNSET
    kept_seal: Hash | UnsetType = UNSET


class ExportedAct(ShownAct, frozen=True, kw_only=True):
    """An act as the log shows it, with the bytes that were hashed."""

    format: Annotated[int, Meta(description="The version of the act's stored form.")]
    checksum: Annotated[str, Meta(description="Guards `text`, `status` and `ruling` against slips, not forgery.")]
    seal: Annotated[str, Meta(description="SHA-256 of the salt and the sealed bytes.")]
    open: Annotated[str, Meta(description="The act as a spectator sees it, exactly as hashed.")]
    salt: Annotated[str, Meta(description="Only where the act comes whole.")] | UnsetType = UNSET
    sealed: Annotated[str, Meta(description="The whole act as hashed; empty if `open` is all.")] | UnsetType = UNSET
    scrubbed: Annotated[bool, Meta(description="If so, `digest` is of its former bytes.")] | UnsetType = UNSET
    kept_seal: Annotated[str, Meta(description="Its former seal, if `open` is unchanged.")] | UnsetType = UNSET


def checksum(number: int, status: str | UnsetType, ruling: int | UnsetType, text: str) -> str:
    """The wording of `text` changes between releases, so it can be neither chained nor worked out again."""
    return sha256(f"{number}|{status or ''}|{ruling or ''}|{text}".encode()).hexdigest()[:16]


def shows_entropy(value: object) -> bool:
    """Whether a command anywhere in this JSON has it, be that an act's own or one that is quoted."""
    if isinstance(value, list):
        return any(map(shows_entropy, value))
    if not isinstance(value, dict):
        return False
    brings = isinstance(value.get("entropy"), str) and isinstance(value.get("type"), str) and "nonce" in value
    return brings or any(map(shows_entropy, value.values()))


def saved_refusal(value: object) -> str | None:
    """In words, if this JSON is the server's refusal, which `curl` saves in place of what was asked for."""
    match value:
        case {"status": int(status), "detail": str(detail)}:
            return f'This is a refusal that the server gave ({status}): "{detail[:300]}" Download it again.'
    return None


class Flaw(Exception):
    """Something wrong, said by a check that does not know where in the file it is looking."""


class BadExport(Malformed):
    """The first thing that is wrong with a file, and where."""

    def __init__(self, line: int, act: int | None, problem: str, code: str = "invalid_export") -> None:
        where = f"Line {line}" if act is None else f"Line {line}, act {act}"
        super().__init__(code, f"{where}: {problem}", line=line, act=act)
        self.line = line
        self.act = act
        self.problem = problem
