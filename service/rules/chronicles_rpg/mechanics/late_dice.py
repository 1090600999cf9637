"""Dice that fall in whichever act happens to settle an Action.

A ruling can change which act that is, and each act draws under its own number. So from version 2 an act that leaves
its Action pending draws them face down, under the labels that it would use to settle the Action itself.
"""

from collections.abc import Generator, Sequence
from typing import NamedTuple

from events.chronicles_rpg.actions import DiceHeld, HeldDiceShown
from events.messages import Event
from projections.chronicles_rpg.state import RpgTable
from service.rules.context import Context


class LateDice(NamedTuple):
    """One Action's late dice: those that were drawn face down for it, or else fresh ones."""

    context: Context[RpgTable]
    held: DiceHeld
    face_down: bool = False

    def roll(self, purpose: str, count: int) -> Generator[Event, None, tuple[int, ...]]:
        label = f"{self.held.roll}.{purpose}"
        if 0 < count <= len(faces := self.held.faces.get(label, ())):
            yield HeldDiceShown(self.held.roll, label)
            return faces[:count]
        faces = self.context.dice.roll(label, count, secret=self._secret(label))
        if self.face_down and faces:
            self.held.faces[label] = faces
        return faces

    def pick(self, purpose: str, options: Sequence[str]) -> Generator[Event, None, str]:
        label = f"{self.held.roll}.{purpose}"
        if (choice := self.held.picks.get(label)) is not None and choice in options:
            yield HeldDiceShown(self.held.roll, label)
            return choice
        choice = self.context.dice.pick(label, options, secret=self._secret(label))
        if self.face_down:
            self.held.picks[label] = choice
        return choice

    def _secret(self, label: str) -> bool:
        dice = self.context.dice
        return dice.secrecy(label, self.face_down) if dice.drew(label) else self.face_down


def late_dice(context: Context[RpgTable], roll: int) -> LateDice:
    """Call this before the Action resolves, since resolving it drops its held dice from the state."""
    return LateDice(context, context.now.held.get(roll) or DiceHeld(roll, {}, {}))
