"""All that `verify` is asked to hold an export to: itself, the rules, and what was noted or signed during play."""

import io
from collections.abc import Callable, Iterator, Sequence
from tempfile import SpooledTemporaryFile
from typing import IO

from events.refusals import NotFound
from events.words import Role
from projections.prose import counted
from service.audit.format import ExportHeader, Flaw
from service.audit.receipts import Claim
from service.audit.rules import RulesCheck
from service.audit.story import plain_story
from service.audit.verifying import SPOOL_IN_MEMORY, Checked, Verification
from service.rules.registry import ruleset_named
from service.rules.ruleset import AnyRuleset


class NotForThisExport(Exception):
    """A check was asked for that this kind of export cannot have. That says nothing against the export."""


class Audit:
    def __init__(
        self, file: io.BufferedReader, noted: Sequence[str] = (), claims: Sequence[Claim] = (), *, rules: bool = False
    ) -> None:
        self.verification = Verification(file)
        self.rules: RulesCheck | None = None
        self.noted_up_to = 0
        self.signed_up_to = max((claim.number for claim in claims), default=0)
        self._unfound = list(noted)
        self._claims = claims
        self._by_the_rules = rules

    async def run(self, progress: Callable[[int, int], None], story: IO[str] | None = None) -> None:
        """Raises `NotForThisExport`, `BadExport`, or a `Flaw` that is in no one line.

        A GM's `story` is in the game's own sentences, and those come with checking the rules.
        """
        with SpooledTemporaryFile(SPOOL_IN_MEMORY) as spool:
            for item in self.verification:
                if isinstance(item, ExportHeader) and (self._by_the_rules or (story and item.view is Role.GM)):
                    self.rules = RulesCheck(_ruleset_for(item), spool)
                elif isinstance(item, Checked):
                    self._compare(item.number, item.link.hash.hex())
                    if self.rules:
                        step = await self.rules.take(item)
                        if story:
                            story.write(f"{item.number}. {' '.join((await self.rules.in_words(step)).split())}\n")
                    elif story:
                        story.writelines(f"{line}\n" for line in plain_story(item))
                    progress(item.number, self.verification.header.acts)
        if self._unfound:
            raise Flaw(f"No act has the hash {self._unfound[0]}: this is another history, or ends before that act.")
        if self.signed_up_to > self.verification.acts:
            raise Flaw(
                f"The receipt is for act {self.signed_up_to}, and the export ends before that act. "
                "Unless the export is older than the receipt, acts have been cut off."
            )

    def gaps(self) -> Iterator[str]:
        """What a host could hide something behind."""
        if scrubbed := len(self.verification.scrubs.vouched_by):
            yield counted(scrubbed, "scrubbed act")
        if dice := self.verification.dice.open_unchecked:
            yield counted(dice, "unchecked open die", "unchecked open dice")
        if dice := self.verification.dice.secret_unchecked:
            yield counted(dice, "unchecked secret die", "unchecked secret dice")
        if self.rules and self.rules.unchecked:
            yield counted(self.rules.unchecked.total(), "unchecked act")

    def scrubbed_since(self, number: int) -> bool:
        """Whether a hash of this act leaves any act up to it without a voucher."""
        return any(act <= number < (voucher or 0) for act, voucher in self.verification.scrubs.vouched_by.items())

    def _compare(self, number: int, hash_: str) -> None:
        if found := [one for one in self._unfound if hash_.startswith(one)]:
            self.noted_up_to, self._unfound = number, [one for one in self._unfound if one not in found]
        for claim in self._claims:
            if claim.number == number and claim.hash != hash_:
                game = self.verification.header.game
                whose = "" if claim.game == game else f" The receipt is of game {claim.game}, and this is {game}."
                raise Flaw(f"Act {number} is not the one that the host signed for: this is another history.{whose}")


def _ruleset_for(header: ExportHeader) -> AnyRuleset:
    if header.view is not Role.GM:
        raise NotForThisExport(f"The rules can be checked only on a GM's export, and this is a {header.view}'s.")
    try:
        return ruleset_named(header.ruleset)
    except NotFound as unknown:
        raise Flaw(f"The rules cannot be checked here. {unknown.detail}") from None
