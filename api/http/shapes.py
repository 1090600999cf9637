"""Types that routes name so that their answers are described exactly. Nothing is ever built from them."""

from typing import Annotated

from msgspec import Meta

from events.words import Document
from projections.showing.acts import ShownAct
from projections.showing.patch import Patch
from projections.views import Prompt

# Each stands for the union of that name over all rulesets.
AnySheet = Annotated[object, Meta(extra={"union": "Sheet"})]
AnyDebts = Annotated[object, Meta(extra={"union": "Debts"})]
AnyCombat = Annotated[object, Meta(extra={"union": "Combat"})]
AnySettings = Annotated[Document, Meta(extra={"union": "Settings"})]
AnyContent = Annotated[Document, Meta(extra={"union": "Content"})]


class PlayedAct(ShownAct, frozen=True, kw_only=True):
    """The act that a command became, with the prompts that are open after it."""

    prompts: Annotated[tuple[Prompt, ...], Meta(description="What is open now.")]


class PatchedAct(ShownAct, frozen=True, kw_only=True):
    """An act on a stream or in a replay, with the patch from your previous state to the new one."""

    patch: Annotated[Patch, Meta(description="How your state changes.")]
