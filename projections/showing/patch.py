"""The RFC 6902 patch between two views."""

from typing import Any, Literal

from msgspec import UNSET, Struct


class Operation(Struct, frozen=True):
    """One step of a JSON Patch (RFC 6902)."""

    op: Literal["add", "remove", "replace"]
    path: str
    value: Any = UNSET


Patch = tuple[Operation, ...]


def patch_between(before: object, after: object) -> Patch:
    operations: list[Operation] = []
    _compare(before, after, "", operations)
    return tuple(operations)


def value_at(view: object, pointer: str) -> object:
    """What a JSON pointer names among structs and mappings, or None."""
    for step in pointer.split("/")[1:]:
        view = view.get(step) if isinstance(view, dict) else getattr(view, step, None)
    return view


def _compare(before: object, after: object, path: str, operations: list[Operation]) -> None:
    if before is after:
        return
    if isinstance(before, Struct) and type(before) is type(after):
        for field, name in zip(before.__struct_fields__, before.__struct_encode_fields__, strict=True):
            old, new = getattr(before, field), getattr(after, field)
            if old is not new:
                _compare_member(old, new, f"{path}/{name}", operations)
    elif isinstance(before, dict) and isinstance(after, dict):
        for key in (*(key for key in before if key not in after), *after):
            old, new = before.get(key, UNSET), after.get(key, UNSET)
            if old is not new:
                _compare_member(old, new, f"{path}/{str(key).replace('~', '~0').replace('/', '~1')}", operations)
    elif isinstance(before, tuple) and isinstance(after, tuple):
        _compare_sequences(before, after, path, operations)
    elif before != after:
        operations.append(Operation("replace", path, after))


def _compare_member(before: object, after: object, path: str, operations: list[Operation]) -> None:
    if before is UNSET:
        operations.append(Operation("add", path, after))
    elif after is UNSET:
        operations.append(Operation("remove", path))
    elif before != after:
        _compare(before, after, path, operations)


def _compare_sequences(
    before: tuple[object, ...], after: tuple[object, ...], path: str, operations: list[Operation]
) -> None:
    """Looking one item ahead makes one operation of an item that came or went, wherever it stood."""
    old = new = 0
    while old < len(before) and new < len(after):
        if before[old] == after[new]:
            old, new = old + 1, new + 1
        elif before[old + 1 : old + 2] == after[new : new + 1]:
            operations.append(Operation("remove", f"{path}/{new}"))
            old += 1
        elif before[old : old + 1] == after[new + 1 : new + 2]:
            operations.append(Operation("add", f"{path}/{new}", after[new]))
            new += 1
        else:
            _compare(before[old], after[new], f"{path}/{new}", operations)
            old, new = old + 1, new + 1
    operations.extend(Operation("remove", f"{path}/{new}") for _ in before[old:])
    operations.extend(Operation("add", f"{path}/{index}", after[index]) for index in range(new, len(after)))
