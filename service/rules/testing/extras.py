"""The two libraries that only tests need. They are imported when used, so that a server can do without them."""

from importlib import import_module
from types import ModuleType
from typing import Any


def library(name: str) -> ModuleType:
    try:
        return import_module(name)
    except ModuleNotFoundError as missing:
        raise ModuleNotFoundError(f"The shared checks need {name}. Run `pip install pytest jsonpatch`.") from missing


def patched(state: Any, patch: Any) -> Any:
    """Apply a patch in place, with a library that a client might use."""
    return library("jsonpatch").apply_patch(state, patch, in_place=True)
