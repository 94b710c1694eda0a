"""The `longshot` command. A subcommand imports what it needs only once it is chosen."""

import argparse
import signal
import sys
from collections.abc import Sequence
from importlib.util import find_spec

from bot.host.errors import INTERRUPTED, NEEDS_MENDING, TRY_AGAIN, HostError
from bot.storage.errors import StorageError, Unavailable


def _run(_: argparse.Namespace) -> None:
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

    main(port=options.port, open_browser=not options.no_browser)


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number up to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="longshot",
        description="A Discord bot for tabletop role-playing challenges.",
        epilog="Settings come from the environment, or from .env in the working directory.",
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    run = commands.add_parser("run", help="connect to Discord and play")
    run.set_defaults(handler=_run)

    demo = commands.add_parser("demo", help="play in the browser, with no Discord account")
    demo.add_argument("--port", type=_port, help="the port on loopback (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.set_defaults(handler=_demo)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    # SIGTERM unwinds as Ctrl-C does, until a subcommand installs handlers of its own.
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        options.handler(options)
    except KeyboardInterrupt:
        return 0 if options.handler in (_run, _demo) else INTERRUPTED
    except HostError as error:
        print(error, file=sys.stderr)
        return error.code
    except StorageError as error:
        print(error, file=sys.stderr)
        return TRY_AGAIN if isinstance(error, Unavailable) else NEEDS_MENDING
    finally:
        signal.signal(signal.SIGTERM, previous)
    return 0
