"""The enemies that a unit or an army is measured against. All are shipped profiles."""

from dataclasses import replace

from ..battles.setup.forces import Force, force_of
from ..battles.setup.shipped import shipped_lists
from ..models.model import Model
from ..support import limits
from ..support.words import listing, split
from .drafts.fitting import fit_to_points
from .names import gear_in_prose, one_called, player_name
from .study import Study

# Each kind of troops is so many equal ranks, the front one first.
LINES = {
    "good": {
        "Minas Tirith spearmen": ("Warrior of Minas Tirith + shield", "Warrior of Minas Tirith + shield + spear"),
        "Riders of Rohan": ("Rider of Rohan",),
        "Dwarves with shields": ("Dwarf Warrior + shield",),
        "Rangers of Gondor": ("Ranger of Gondor", "Ranger of Gondor + spear"),
    },
    "evil": {
        "Morannon Orcs": ("{morannon} + shield", "{morannon} + shield + spear"),
        "Moria Goblins": ("Moria Goblin Warrior + shield", "Moria Goblin Warrior + spear"),
        "Uruk-hai with pikes": ("Uruk-hai Warrior + shield", "Uruk-hai Warrior + pike"),
        "Warg Riders": ("{warg_rider} + shield",),
    },
}
CHAMPIONS = {
    "good": ("Captain of Rohan", "Captain of Minas Tirith", "Gimli, Son of Glóin", "Boromir of Gondor", "{great_good}"),
    "evil": ("Moria Goblin Captain", "Uruk-hai Captain", "Cave Troll", "{lurtz}", "{great_evil}"),
}
NAMES = {  # of those that differ between the editions' profiles
    "2024": {
        "morannon": "Morannon Orc Warrior",
        "warg_rider": "Mordor Warg Rider",
        "lurtz": "Lurtz, Uruk-hai Scout Captain",
        "great_good": "Aragorn (Strider) + Andúril",
        "great_evil": "Bolg, Spawn of Azog",
    },
    "2018": {
        "morannon": "Morannon Orc",
        "warg_rider": "Warg Rider",
        "lurtz": "Lurtz",
        "great_good": "Aragorn (Strider) + Andúril",
        "great_evil": "Orc Captain",
    },
}


def enemy_side(model: Model) -> str:
    return "good" if model.profile and model.profile.side == "evil" else "evil"


def read(study: Study, text: str) -> Model:
    return study.model(text.format(**NAMES[study.model("F3").edition.profiles]))


def lines_of(study: Study, side: str) -> dict[str, list[Model]]:
    return {name: [read(study, text) for text in ranks] for name, ranks in LINES[side].items()}


def champions_of(study: Study, side: str) -> list[Model]:
    return sorted((read(study, text) for text in CHAMPIONS[side]), key=lambda model: model.points)


def in_prose(text: str) -> str:
    """Model text as it can stand in a sentence: "Rider of Rohan (throwing spears)"."""
    name, *parts = split(text.removesuffix(" (General)"), "+")
    name = player_name(name)
    parts = [gear_in_prose(part) for part in parts]
    if parts and name.endswith(")"):
        return f"{name} with {listing(parts)}"
    return f"{name} ({', '.join(parts)})" if parts else name


def one(model: Model) -> str:
    return one_called(model, in_prose(model.text))


def troops(name: str, ranks: list[Model], points: float, *others: Model) -> Force:
    """Some single models, and as many of each rank in turn as come nearest to the points."""
    counts, left = dict.fromkeys(ranks, 0), points - sum(each.points for each in others)
    for place in range(limits.BATTLE_MODELS - len(others)):
        model = ranks[place % len(ranks)]
        if left < model.points / 2 and (place or others):
            break
        counts[model], left = counts[model] + 1, left - model.points
    side: list[str | Model] = [*others, *(f"{count}x {model}" for model, count in counts.items() if count)]
    return replace(force_of(side, ranks[0].edition.name), name=name)


def armies_of(study: Study, points: int) -> list[Force]:
    """The shipped lists at these points or, if none comes near them, lines of troops under a captain."""
    if study.edition == "2024":
        fitted = (fit_to_points(army, points) for army in shipped_lists(study.edition))
        if forces := [force_of(army, study.edition) for army in fitted if army]:
            return forces
    return [
        troops(name, ranks, points, champions_of(study, side)[1])
        for side in LINES
        for name, ranks in list(lines_of(study, side).items())[:3]
    ]
