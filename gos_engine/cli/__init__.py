"""The `gos` command."""

import importlib
import io
import pkgutil
import sys
from typing import Annotated

import typer

from gos_engine.cli import commands
from gos_engine.cli.board_options import with_bare_wrap
from gos_engine.cli.terminal import complain
from gos_engine.rules.errors import GosError
from gos_engine.version import VERSION


def _print_version(asked: bool) -> None:
    if asked:
        print(f"gos {VERSION}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option(
            "--version", help="Print the version.", callback=_print_version, is_eager=True
        ),
    ] = False,
) -> None:
    """Go in 0 to 11 dimensions."""


def _build(arguments: list[str]) -> typer.Typer:
    app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.callback()(_root)
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    # Only the subcommand that was asked for is imported, to start quickly.
    for name in [name for name in names if name in arguments[:1]] or names:
        app.command(name)(importlib.import_module(f"{commands.__name__}.{name}").command)
    return app


def _use_utf8() -> None:
    # A pipe on Windows, or under the C locale, would otherwise get a legacy code page.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def main() -> None:
    _use_utf8()
    arguments = with_bare_wrap(sys.argv[1:]) or ["--help"]
    try:
        status = _build(arguments)(arguments, prog_name="gos", standalone_mode=False)
    except GosError as error:
        complain(str(error))
        status = 1
    except (KeyboardInterrupt, typer.Abort):
        status = 130
    except typer.TyperException as error:
        complain(error.format_message())
        status = 2
    sys.exit(status)
