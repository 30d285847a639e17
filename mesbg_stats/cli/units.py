"""The commands that look things up: units and special rules."""

from typing import Annotated

from typer import Argument, Option, Typer

from ..importers.importing import import_units
from ..importers.store import forget_units, imported_files
from ..questions.parameters import DEFAULT_EDITION
from ..research.listings.rule_tables import KINDS, rule_list, unit_rules
from ..research.listings.unit_tables import unit_list
from ..support.errors import BadInput
from ..support.words import counted, listing
from .options import Army, Edition, Format, Kind, Side
from .output import say, show

WORDS = "Words of a name to search for; or: import FILE-or-URL; or: forget NAME."


def units(
    words: Annotated[list[str] | None, Argument(help=WORDS, metavar="[SEARCH]", show_default=False)] = None,
    army: Army = None,
    side: Side = None,
    kind: Kind = None,
    edition: Edition = "",
    format: Format = "table",
) -> None:
    """Search the profiles. "units import FILE-or-URL" adds units or rules, and "units forget NAME" removes them."""
    action, *rest = words or [""]
    if action not in ("import", "forget"):
        found = unit_list(" ".join(words or ()), edition or DEFAULT_EDITION, army, side, kind)
        files = listing(path.name for path in imported_files())
        found.notes.append(
            f"Imported: {files}." if files else "Only the shipped profiles: 'mesbg units import' adds more."
        )
        show(format, found)
    elif army or side or kind or edition or format != "table":
        raise BadInput(f"'mesbg units {action}' takes no options. A file gives its own editions and sides.")
    elif len(rest) != 1:
        raise BadInput(
            f"'mesbg units {action}' needs one {'file or web address' if action == 'import' else 'name'} after it."
        )
    elif action == "forget":
        say(f"Removed {forget_units(rest[0])}")
    else:
        report = import_units(rest[0])
        what = f"{counted(report.loaded, 'profile')} for {listing(report.editions)}"
        if report.rules:
            what = counted(report.rules, "rule")
        elif report.scenario:
            what = f"the scenario {report.scenario}"
        say(f"Imported {what}, kept as {report.stored}", style="bold")
        say(*(f"Cannot be analysed: {name}: {reason}." for name, reason in report.not_loaded), *report.notes)


def rules(
    search: Annotated[str, Argument(help="Part of a rule's name, or of an army's.", show_default=False)] = "",
    unit: Annotated[str, Option(help="Show this unit's rules.", metavar="MODEL", show_default=False)] = "",
    kind: Annotated[str, Option(help=f"Only: {listing(KINDS, 'or')}.", metavar="KIND", show_default=False)] = "",
    edition: Edition = "",
    format: Format = "table",
) -> None:
    """List the rules, or one unit's, with how far each is modelled."""
    if unit and (search or kind):
        raise BadInput("'mesbg rules --unit' shows all of a unit's rules, so it takes no search and no --kind.")
    edition = edition or DEFAULT_EDITION
    show(format, unit_rules(unit, edition) if unit else rule_list(search, edition, kind))


def register(app: Typer) -> None:
    for command in (units, rules):
        app.command(rich_help_panel="Look up")(command)
