"""Places in a view, as JSON pointers."""


def pointer(*steps: str) -> str:
    """A step may be anybody's words, slashes included."""
    return "".join(f"/{step.replace('~', '~0').replace('/', '~1')}" for step in steps)
