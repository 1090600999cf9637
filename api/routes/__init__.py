"""The routes, a module for each topic. A route parses, calls the service and returns."""

from importlib import import_module
from pkgutil import iter_modules

from api.http.operations import Operation


def all_operations() -> list[Operation]:
    modules = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
    return [value for module in modules for value in vars(module).values() if isinstance(value, Operation)]
