"""How a ruleset's narration gives a reason, or a change to a pool."""

from projections.prose import sentence


def because(deed: str, reason: str | None) -> str:
    return sentence(f"{deed}: {reason}" if reason else deed)


def signed_dice(dice: int) -> str:
    return f"{dice:+} {'die' if abs(dice) == 1 else 'dice'}"
