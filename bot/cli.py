"""The `longshot` command. A subcommand imports what it needs only once it is chosen."""

import argparse
import os
import re
import signal
import sys
from collections.abc import Sequence
from importlib.metadata import version
from importlib.util import find_spec
from pkgutil import resolve_name

from bot.host.errors import BAD_SETUP, INTERRUPTED, TRY_AGAIN, HostError
from bot.host.output import dropped_if_unread
from bot.storage.errors import StorageError, Unavailable


def _run(_: argparse.Namespace) -> None:
    # Nothing is open until the bot takes these over, and an import can swallow an exception.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: os._exit(0))

    from bot.config import load_settings

    settings = load_settings()
    token = settings.token()

    from bot.host.run import run

    run(settings, token)


def _demo(options: argparse.Namespace) -> None:
    if not find_spec("simcord"):
        raise HostError(
            'The demo needs the demo extra. In the checkout, run: pip install ".[demo]"'
        )

    from bot.demo import main

    main(port=options.port, open_browser=not options.no_browser, keep=options.keep)


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number up to 65535")
    return int(text)


def _channel(text: str) -> int:
    """Read a channel's id, or its link. The error quotes nothing, as a token may be pasted."""
    link = r"https://(?:\w+\.)?discord(?:app)?\.com/channels/\d+/"
    found = re.fullmatch(rf"(?:{link})?([1-9]\d{{14,19}})(?:/\d*)?", text.strip(), re.ASCII)
    if not found:
        raise argparse.ArgumentTypeError(
            "give a channel's id or link. In Discord, right-click the channel and press Copy Link"
        )
    return int(found[1])


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="longshot",
        description="A Discord bot for tabletop role-playing challenges.",
        epilog="Settings come from the environment, or from .env in the working directory.",
    )
    parser.add_argument(
        "--version", action="version", version=f"Longshot {version('longshot-bot')}"
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    run = commands.add_parser("run", help="connect to Discord and play")
    run.set_defaults(handler="bot.cli:_run")

    demo = commands.add_parser("demo", help="play in the browser, with no Discord account")
    demo.add_argument("--port", type=_port, help="the port on loopback (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.add_argument("--keep", metavar="FILE", help="keep the game in a file, or go on from it")
    demo.set_defaults(handler="bot.cli:_demo")

    check = commands.add_parser("check", help="report on the settings and the database")
    check.add_argument(
        "--discord",
        type=_channel,
        metavar="CHANNEL_ID",
        help="also try Discord, by sending that channel a few messages and deleting them",
    )
    check.set_defaults(handler="bot.host.check:check")

    game = commands.add_parser("game", help="work on a game's file, with no Discord and no token")
    on_game = game.add_subparsers(title="commands", metavar="COMMAND", required=True)
    check_game = on_game.add_parser("check", help="check a file, and print each roll's odds")
    check_game.add_argument("file", metavar="FILE")
    check_game.set_defaults(handler="bot.host.game_check:check")
    schema = on_game.add_parser("schema", help="print the format as a JSON Schema, for editors")
    schema.set_defaults(handler="bot.host.game_check:print_schema")

    backup = commands.add_parser("backup", help="copy the database to a file, even during play")
    backup.add_argument("path", nargs="?", help="a new file, or a folder to make a dated one in")
    backup.set_defaults(handler="bot.host.database:backup")

    restore = commands.add_parser("restore", help="put a backup in the place of the SQLite file")
    restore.add_argument("file", metavar="FILE", help="the backup, or - for standard input")
    restore.set_defaults(handler="bot.host.database:restore")

    upgrade = commands.add_parser("upgrade", help="migrate the database without starting the bot")
    upgrade.add_argument("--no-backup", action="store_true", help="you have a backup of your own")
    upgrade.set_defaults(handler="bot.host.database:upgrade")

    copy = commands.add_parser("copy-db", help="move to another database, such as PostgreSQL")
    copy.add_argument("source", nargs="?", help="a path or an address (default: DATABASE_URL)")
    copy.add_argument("target", help="the address of an empty database")
    copy.set_defaults(handler="bot.host.database:copy_db")
    return parser


@dropped_if_unread()
def main(arguments: Sequence[str] | None = None) -> int:
    options = make_parser().parse_args(arguments)
    # SIGTERM unwinds as Ctrl-C does, until a subcommand installs handlers of its own.
    previous = {each: signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)}
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        resolve_name(options.handler)(options)
    except KeyboardInterrupt:
        return 0 if options.handler == "bot.cli:_demo" else INTERRUPTED
    except HostError as error:
        print(error, file=sys.stderr)
        return error.code
    except StorageError as error:
        print(error, file=sys.stderr)
        return TRY_AGAIN if isinstance(error, Unavailable) else BAD_SETUP
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
    return 0
