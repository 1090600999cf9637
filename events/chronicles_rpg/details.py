"""Details of what a character has made."""

from typing import Annotated

from msgspec import Meta

from events.chronicles_rpg.sheets import Detail
from events.chronicles_rpg.words import Approval, Sentence
from events.messages import Command, Event
from events.words import Id, Name


class ProposeDetail(Command, frozen=True, tag="chronicles_rpg.propose_detail"):
    """Write a Detail, or reword one. Either way it needs the Narrator's approval."""

    character: Name
    id: Id
    creation: Annotated[Name, Meta(description="What it describes.")]
    text: Sentence


class JudgeDetail(Command, frozen=True, tag="chronicles_rpg.judge_detail"):
    """GM: approve or reject a proposed Detail, or revoke an approved one."""

    character: Name
    detail: Id
    status: Approval


class DetailChanged(Event, frozen=True, tag="chronicles_rpg.detail_changed"):
    """A Detail was proposed or judged."""

    character: str
    id: str
    detail: Detail


DetailEvent = DetailChanged
