"""The public interfaces, as plain lists that can be compared with a release's."""

import argparse

from bot.cli import make_parser
from bot.config import Settings
from rules.settings import Setting
from tests.parts import ALL_ROUTES, PARTS
from tests.reference import command_tree


async def surface():
    """Each line is one thing that someone may rely on."""
    return sorted(
        [
            *_commands(await command_tree()),
            *(f"button {action}" for action in ALL_ROUTES),
            *(f"rule setting {key}" for key in PARTS.by_key(Setting)),
            *(f"environment {name.upper()}" for name in Settings.model_fields),
            *_flags(make_parser(), "longshot"),
        ]
    )


def _commands(commands):
    for name, command in commands.items():
        options = command["options"]
        yield f"/{name} requires {[each['name'] for each in options if each.get('required')]}"
        for option in options:
            yield f"/{name} {option['name']} of type {option['type']}"
            for choice in option.get("choices", ()):
                yield f"/{name} {option['name']}:{choice['value']}"


def _flags(command, name):
    yield name
    for action in command._actions:
        yield from (f"{name} {flag}" for flag in action.option_strings)
        if isinstance(action, argparse._SubParsersAction):
            for word, below in action.choices.items():
                yield from _flags(below, f"{name} {word}")
