"""Erasing text in an offline game."""


def erase(game, act, by="gm"):
    """Gives the numbers of the scrubbed acts."""
    (erased,) = game.apply({"type": "erase_text", "act": act}, by).act.events
    return [scrub.act for scrub in erased.scrubbed]
