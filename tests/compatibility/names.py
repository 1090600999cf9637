"""The names that programs use outside HTTP: public Python names with their arguments, flags and settings."""

import inspect

import click
import msgspec

from api.cli.main import main
from service.rules import kit, testing
from service.runtime.settings import PREFIX, ServiceSettings

OURS = ("events.", "projections.", "service.")


def public_names():
    """Each name, with the arguments that it takes. A `*` comes before those that are only given by name."""
    names = {PREFIX + field.name.upper(): [] for field in msgspec.structs.fields(ServiceSettings)}
    for module in (kit, testing):
        for name in module.__all__:
            names |= _python_names(f"{module.__name__}.{name}", getattr(module, name))
    return dict(sorted((names | _command_names("chronicler", main)).items()))


def broken_names(old, new):
    """What a program written for `old` could trip over in `new`."""
    for name, arguments in old.items():
        if name not in new:
            yield f"{name} is gone"
        elif not _still_takes(arguments, new[name]):
            yield f"{name} took ({', '.join(arguments)}) and takes ({', '.join(new[name])})"


def _still_takes(old, new):
    """An argument that may be left out ends in `=`."""
    by_place = [[argument.rstrip("=") for argument in each[: [*each, "*"].index("*")]] for each in (old, new)]
    kept = all(argument in new or f"{argument}=" in new for argument in old if argument != "*")
    none_demanded = all(argument.endswith("=") or argument in old for argument in new if argument != "*")
    return kept and none_demanded and by_place[1][: len(by_place[0])] == by_place[0]


def _python_names(name, value):
    if not (inspect.isclass(value) or inspect.isfunction(value)) or not value.__module__.startswith(OURS):
        return {name: []}
    names = {name: [] if isinstance(value, type) and issubclass(value, str) else _arguments(value)}
    for kind in getattr(value, "__mro__", ()):
        if kind.__module__.startswith(OURS):
            for member in (member for member in vars(kind) if not member.startswith("_")):
                held = inspect.getattr_static(value, member)
                names[f"{name}.{member}"] = _arguments(held)[1:] if inspect.isfunction(held) else []
    return names


def _arguments(callable_):
    try:
        parameters = inspect.signature(callable_).parameters.values()
    except ValueError:
        return []
    arguments = []
    for one in parameters:
        if one.kind is one.KEYWORD_ONLY and "*" not in arguments:
            arguments.append("*")
        many = {one.VAR_POSITIONAL: "*args=", one.VAR_KEYWORD: "**kwargs="}.get(one.kind)
        if one.kind is one.VAR_KEYWORD and "*" not in arguments:
            arguments.append("*")
        arguments.append(many or one.name + "=" * (one.default is not one.empty))
    return arguments


def _command_names(name, command):
    places = [one.name + "=" * (not one.required) for one in command.params if isinstance(one, click.Argument)]
    options = [one for one in command.params if isinstance(one, click.Option)]
    flags = [flag + "=" * (not one.required) for one in options for flag in (*one.opts, *one.secondary_opts)]
    names = {name: [*places, "*", *flags]}
    if isinstance(command, click.Group):
        context = click.Context(command)
        for each in command.list_commands(context):
            names |= _command_names(f"{name} {each}", command.get_command(context, each))
    return names
