"""The text form of COPY. asyncpg's binary form is simpler to use, but slow with arrays."""

from collections.abc import Iterable

IN_A_COLUMN = str.maketrans({"\\": r"\\", "\t": r"\t", "\n": r"\n", "\r": r"\r"})
IN_AN_ARRAY = str.maketrans({"\\": r"\\", '"': r"\""})


def columns(values: Iterable[object]) -> bytes:
    """Each is None, a string, a number, a boolean, or a tuple of strings or of numbers."""
    return "\t".join(map(_column, values)).encode()


def _column(value: object) -> str:
    if value is None:
        return r"\N"
    if isinstance(value, tuple):
        value = "{" + ",".join([f'"{str(item).translate(IN_AN_ARRAY)}"' for item in value]) + "}"
    return value.translate(IN_A_COLUMN) if isinstance(value, str) else str(value)
