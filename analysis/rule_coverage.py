"""How much of the game battles play: python analysis/rule_coverage.py [folder of more lists] [--notes N]

It uses the units that you have imported. A unit or a list is whole if no battle could name anything of it as left out,
whoever its friends and enemies are. So the shares are the least that a player can meet.
"""

import argparse
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from mesbg_stats.armies import read_army
from mesbg_stats.battles.setup.forces import force_of
from mesbg_stats.battles.setup.left_out import Setting, left_out_for
from mesbg_stats.battles.setup.shipped import FOLDER
from mesbg_stats.combat.tables import Tables
from mesbg_stats.models.catalogue import catalogue_for
from mesbg_stats.models.model import Model
from mesbg_stats.models.model_text import parse_model
from mesbg_stats.phases.terms import Terms
from mesbg_stats.rulebook.editions import edition_named

EDITION = edition_named("2024")
Notes = Mapping[str, set[str]]  # what is left out, by unit or list


def every_unit() -> list[Model]:
    """But for those that stand for several profiles, or have no stats of their own."""
    return [parse_model(unit.name) for unit in catalogue_for(EDITION).units.values() if not unit.problem]


def notes_on(models: Sequence[Model], friends: Sequence[Model], enemies: Sequence[Model]) -> set[str]:
    tables = Tables(Terms(EDITION), models, [parse_model("F3")])
    return {
        *tables.not_modelled,
        *(note for model in models for note in left_out_for(model, Setting(friends, enemies))),
    }


def notes_on_lists(folder: Path, enemies: Sequence[Model]) -> Notes:
    notes = {}
    for path in sorted(path for path in folder.iterdir() if path.suffix in (".txt", ".json")):
        force = force_of(read_army(path), EDITION.name)
        models = list({troop.model.text: troop.model for troop in force.troops}.values())
        notes[path.name] = notes_on(models, models, enemies)
        if force.left_out:
            notes[path.name].add("models that are not put on the table")
    return notes


def report(title: str, notes: Notes, most: int) -> None:
    """A note's cost is the units or lists that have it, each shared equally among its notes."""
    whole = sum(not each for each in notes.values())
    mean = sum(len(each) for each in notes.values()) / len(notes)
    print(f"{title}: {whole} of {len(notes)} whole ({whole / len(notes):.0%}), with {mean:.1f} notes on average")
    counts = Counter(note for each in notes.values() for note in each)
    costs = {note: sum(1 / len(each) for each in notes.values() if note in each) for note in counts}
    for note in sorted(costs, key=lambda note: (-costs[note], note))[:most]:
        print(f"  {costs[note]:5.1f} {counts[note]:4} {note}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--notes", type=int, default=15, help="how many of the costliest notes to print")
    arguments = parser.parse_args()
    units = every_unit()
    report("Units", {unit.name: notes_on([unit], units, units) for unit in units}, arguments.notes)
    for folder in (FOLDER / "field", *arguments.folders):
        report(f"Lists in {folder.name}", notes_on_lists(folder, units), arguments.notes)


if __name__ == "__main__":
    main()
