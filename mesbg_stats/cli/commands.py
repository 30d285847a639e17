"""The list of commands."""

from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from ..support.errors import BadInput
from . import articles, battle, questions, reports, scenarios, serve, units


def without_types(parameters: list[Any]) -> list[Any]:
    """Help would give a switch or an argument its Python type, such as <bool>, which tells a player nothing."""
    for each in parameters:
        if each.param_type_name == "argument" or each.is_flag:
            each.display_type_rich = lambda ctx: None
    return parameters


class Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return without_types(super().get_params(ctx))


app = typer.Typer(
    cls=Group,
    help="Odds for the Middle-earth Strategy Battle Game. Unofficial: the game belongs to Games Workshop.\n\n"
    'Try: mesbg swim "Warrior of Minas Tirith" --width 2..12 --with shield --with banner --chart swim.png',
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode="rich",
    context_settings={"help_option_names": ["--help", "-h"]},
)


class Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return without_types(super().get_params(ctx))

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Refuse an option's second value, which would silently replace the first."""
        flags = [arg.partition("=")[0] for arg in args if arg.startswith("--")]
        for option in self.params:
            if not option.multiple and sum(map(flags.count, option.opts)) > 1:
                raise BadInput(f"{self.name} takes {option.opts[0]} only once.")
        return super().parse_args(ctx, args)


for module in (serve, questions, battle, reports, articles, units, scenarios):
    module.register(app)
for command in app.registered_commands:
    command.cls = Command


def tell_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"mesbg-stats {version('mesbg-stats')}")
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[bool, typer.Option("--version", help="Show the version.", callback=tell_version)] = False,
) -> None:
    pass
