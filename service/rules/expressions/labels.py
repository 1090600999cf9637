"""Words after the dice are a label, unless they were more likely meant for the dice. Then a `#` must say so."""

import re
from collections.abc import Collection

from projections.names import plain

# Such as `adv`, `k3` and `1d4`. `2nd` is a word.
NO_LABEL = re.compile(r"(?:adv|dis|[kd][hl]|df)\b|d%|[\W_]|(?!\d+(?:st|nd|rd|th)\b)[a-z]{0,3}\d", re.IGNORECASE)
SIGN = r"[-+*/\N{MINUS SIGN}\N{MULTIPLICATION SIGN}]"
LOST_TERM = re.compile(rf"{SIGN}[-+(\s]*(?:\d|d[\d%]|df\b|df[kdr!]|@\w)|\+\s*(?P<word>\w+)", re.IGNORECASE)
ADVANTAGE = "For advantage write `2d20kh`, and for disadvantage `2d20kl`."
# "Press the advantage" and "drop the highest guard" are deeds, and stay labels.
WISHES = {
    r"(?:^|[(,]\s*|\b(?:with|at|w/)\s*)(?:(?:dis)?adv(?:antage)?)\b": ADVANTAGE,
    r"\b(?:keep|drop)(?:ping|ing)?\s+(?:\d+\s+)?(?:highest|lowest)\b"
    r"|\b(?:keep|drop)\s+(?:the\s+)?(?:\d+\s+)?(?:high|low|highest|lowest|best|worst)\s*(?:$|\d|di[ec]|one\b|roll)"
    r"|^(?:keep|drop)\s+\d+$": "To keep or drop dice, write `kh`, `kl`, `dh` or `dl`, as in `4d6dl` or `4d6kh3`.",
    r"\bre-?roll(?:ing)?\s+(?:ones\b|\d)": "To reroll once, write `ro1` or `ro<=2`, as in `2d6ro1`.",
}


def doubt_about(label: str, values: Collection[str]) -> tuple[str, int] | None:
    """If a label with no `#` would swallow part of the roll: what to write, and the place in the label."""
    for found in LOST_TERM.finditer(label):
        if not found["word"] or plain(found["word"]) in map(plain, values):
            name = label[: found.start()].strip()
            return f"What follows would not be rolled. To name a term, write `[{name}]`. Put `#` before a label.", 0
    for wish, advice in WISHES.items():
        if asked := re.search(wish, label.rstrip(), re.IGNORECASE):
            return f"{advice} Put `#` before a label.", asked.start()
    return None
