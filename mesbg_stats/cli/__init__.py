"""The `mesbg` command."""

import gc
import sys
import warnings

import typer

from ..errors import BadInput
from . import articles, questions, research, units
from .output import forgiving_streams

app = typer.Typer(
    help="Odds for the Middle-earth Strategy Battle Game. Unofficial: the game belongs to Games Workshop.\n\n"
    'Try: mesbg swim "Warrior of Minas Tirith" --width 2..12 --with shield --with banner --chart swim.png',
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode="rich",
    context_settings={"help_option_names": ["--help", "-h"]},
)
for module in (questions, research, articles, units):
    module.register(app)


def main() -> None:
    gc.freeze()  # all that is imported lives to the end, so the collector need not look at it
    forgiving_streams()
    warnings.formatwarning = lambda message, *where, **more: f"mesbg: {message}\n"
    try:
        app(prog_name="mesbg")
    except BadInput as problem:
        print(f"mesbg: {problem}", file=sys.stderr)
        sys.exit(2)
    finally:
        gc.freeze()
