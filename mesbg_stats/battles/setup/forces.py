"""One side of a battle, from an army list or from model text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from os import PathLike

from ...armies import Army, LeftOut, read_army
from ...armies.armoury import armoury_for
from ...armies.teams import Team, team_of
from ...models.machines import EDITION, OBJECT, is_engine, is_machine, machine_in, machine_model
from ...models.model import Model
from ...models.model_text import parse_model
from ...rulebook.army_lists import FORTITUDE, INDEPENDENT
from ...support import limits
from ...support.errors import BadInput
from ...support.words import counted, fold, split
from .mustering import mustered
from .shipped import shipped_list
from .troops import Duty as Duty
from .troops import Troop as Troop

AnyForce = Army | PathLike[str] | str | Model | Sequence[str | Model]

COUNT = re.compile(r"(\d{1,9}) ?[x×] ?(.+)", re.IGNORECASE | re.ASCII)
BONUS = re.compile(r"army bonus(?:es)? ?\((.*?)\)", re.IGNORECASE)
UNSAFE = 1 / 5  # of an army's points, off the table


@dataclass(frozen=True)
class Force:
    name: str
    edition: str
    troops: tuple[Troop, ...]
    break_percent: int = 50
    left_out: tuple[LeftOut, ...] = ()
    notes: tuple[str, ...] = ()
    army_list: str = ""

    @property
    def size(self) -> int:
        """Passengers are models, but engines and howdahs are not."""
        return sum(troop.number * (1 + len(troop.passengers)) for troop in self.troops if not troop.model.has(OBJECT))

    @property
    def points(self) -> int:
        """Of the models on the table."""
        return sum(troop.number * troop.points for troop in self.troops)

    @property
    def break_point(self) -> int:
        return self.size * self.break_percent // 100 + 1

    @property
    def is_unsafe(self) -> bool:
        """Whether so much of it is off the table, or of unknown cost, that a verdict cannot be trusted."""
        missing = sum(row.points or 0 for row in self.left_out)
        return missing > UNSAFE * (missing + self.points) or any(row.points is None for row in self.left_out)


def is_hero(model: Model) -> bool:
    if model.profile and model.profile.kind != "mount":
        return model.profile.kind == "hero"
    return bool(model.has("Hero") or model.might)


def tier_of(model: Model, army_list: str) -> int:
    """A hero's Heroic Tier in an army list, or else its best in any: 5 for a Hero of Legend, and 0 for a warrior."""
    if not is_hero(model):
        return 0
    listings = armoury_for(model.edition.name).listings.get(model.profile, []) if model.profile else []
    own = [each.tiers[fold(army_list)] for each in listings if fold(army_list) in each.tiers]
    tiers = own or [tier for each in listings for tier in each.tiers.values()] or [FORTITUDE]
    return INDEPENDENT.rank + 1 - min(tier.rank for tier in tiers)


def told_apart(forces: Sequence[Force]) -> list[Force]:
    """Forces that have the same name are lettered."""
    names = [force.name for force in forces]
    return [
        replace(force, name=f"{force.name} ({chr(ord('a') + place)})") if names.count(force.name) > 1 else force
        for place, force in enumerate(forces)
    ]


def force_of(side: AnyForce | Force, edition: str) -> Force:
    if isinstance(side, Force):
        return side
    if isinstance(side, str) and side.lower().endswith((".txt", ".json")):
        raise BadInput(f"'{side}' is read as model text. For a list's file, give its Path, or read_army() of it.")
    side = (isinstance(side, str) and shipped_list(side, edition)) or side
    if isinstance(side, PathLike):
        side = read_army(str(side), edition)
    force = of_army(side, edition) if isinstance(side, Army) else of_models(side, edition)
    if not force.troops:
        raise BadInput(f"None of the models of {force.name} can be put on the table.")
    force = replace(force, troops=mustered(force.troops, isinstance(side, Army)))
    bases = sum(troop.number * (1 + len(troop.passengers)) for troop in force.troops)
    if bases > limits.BATTLE_MODELS:
        raise BadInput(f"{force.name} has {bases:,} models; a side can have {limits.BATTLE_MODELS}.")
    return force


def force_with(side: AnyForce, added: str, edition: str) -> Force:
    """A force with some parts added to its first model, as a sweep tries them."""
    if not added:
        return force_of(side, edition)
    if not isinstance(side, str) or shipped_list(side, edition):
        raise BadInput("Parts can be tried on model text, but not on a list, where they might be meant for any model.")
    first, *rest = split(side, ";")
    return force_of([first + added, *rest], edition)


def off_the_table(army: Army) -> tuple[LeftOut, ...]:
    """The rows that no battle can play: unknown units, and the engines and beasts of earlier editions."""
    if army.edition != EDITION:
        return army.left_out
    catalogue = armoury_for(EDITION).catalogue
    return tuple(row for row in army.left_out if not (row.unit and is_machine(row.unit, catalogue)))


def deploys_as_one(army: Army) -> bool:
    armoury = armoury_for(army.edition)
    army_list = armoury.army_list(army.checked_as)
    return army_list is not None and armoury.restrictions(army_list.key).deploys_as_one


def of_army(army: Army, edition: str) -> Force:
    if army.edition != edition:
        raise BadInput(f"{army.name} was read for {army.edition}, but the battle is for {edition}.")
    troops = list[Troop]()
    left_out = off_the_table(army)
    notes = list(army.notes)
    spare_numbers = count(len(army.warbands) + 1)
    for number, band in enumerate(army.warbands, start=1):
        is_generals = number - 1 == army.general_warband
        followers = [Troop(each.model, each.label, each.count, each.points, number) for each in band.loadouts]
        if is_generals and band.hero:
            followers[0] = followers[0]._replace(general=True)
        for row in band.left_out:
            if not row.unit or row in left_out:
                continue
            for which in range(row.taken):
                is_first = row.is_captain and which == 0
                team = team_of(row.unit, row.parts, row.bonus, leads=is_generals and is_first)
                leads_them = is_first and not (followers and is_engine(row.unit))
                warband = number if leads_them else next(spare_numbers)
                troops += team_troops(team, (row.points or 0) // row.taken, warband, is_generals and is_first)
                if leads_them:
                    followers = seated(team, followers)
                if team.has_rocks and any(each.duty is Duty.RIDES and each.model.has("any bow") for each in followers):
                    notes.append("Riders with bows shoot those, and never drop the howdah's Rocks.")
        troops += followers
    if deploys_as_one(army):
        troops = [troop._replace(warband=1) for troop in sorted(troops, key=lambda troop: not troop.general)]
    return Force(army.name, edition, tuple(troops), army.break_percent, left_out, tuple(notes), army.checked_as)


def team_troops(team: Team, points: int, warband: int, leads: bool) -> list[Troop]:
    """The engine or the beast bears all of the points."""
    duty = Duty.CREWS if team.machine.has(OBJECT) else Duty.RIDES
    troops = [Troop(team.machine, label_of(team.machine), 1, points, warband, duty=Duty.MACHINE)]
    for place, model in enumerate(team.crew):
        troops.append(Troop(model, label_of(model), 1, 0, warband, leads and place == 0, duty))
    if team.howdah:
        troops.append(Troop(team.howdah, label_of(team.howdah), 1, 0, warband, duty=duty))
    return troops


def label_of(model: Model) -> str:
    return " + ".join(part for part in split(model.text, "+") if not part.startswith(("army bonus", "General")))


def seated(team: Team, followers: list[Troop]) -> list[Troop]:
    """A beast's warband, with as many in the howdah as can shoot from it."""
    seats = team.seats
    troops = []
    for troop in followers:
        rider = team.as_rider(troop.model)
        riders = min(seats, troop.number) if rider else 0
        seats -= riders
        if rider and riders:
            label = troop.label if rider is troop.model else label_of(rider)
            troops.append(troop._replace(model=rider, label=label, number=riders, duty=Duty.RIDES))
        if riders < troop.number:
            troops.append(troop._replace(number=troop.number - riders))
    return troops


def troops_in(given: str | Model, edition: str, warband: int) -> list[Troop]:
    """One piece of model text, as the warband with this number. Each further engine or beast takes the next."""
    machine = machine_in(given, edition) if isinstance(given, str) else None
    if not machine:
        model, number = counted_model(given, edition)
        return [Troop(model, model.text, number, model.points, warband)]
    unit, number, parts = machine
    for_all = [part for part in parts if fold(part).startswith(fold("army bonus"))]
    own = [part for part in parts if part not in for_all]
    team = team_of(unit, own, for_all)
    points = unit.points + sum(option.points for option in unit.options if fold(option.name) in map(fold, own))
    return [troop for which in range(number) for troop in team_troops(team, points, warband + which, False)]


def of_models(side: str | Model | Sequence[str | Model], edition: str) -> Force:
    """Each piece between semicolons is a warband, and the costliest hero is the General."""
    if not isinstance(side, str | Model | list | tuple):
        raise BadInput(f"A side is an Army, the Path of a list, or model text, not {side!r}.")
    troops = list[Troop]()
    for given in side if isinstance(side, list | tuple) else [side]:
        for each in [given] if isinstance(given, Model) else split(limits.text("A side", given), ";"):
            troops += troops_in(each, edition, troops[-1].warband + 1 if troops else 1)
    if not troops:
        raise BadInput("A side is empty. Name some models, such as '20x Warrior of Minas Tirith + shield'.")
    named = [troop for troop in troops if troop.duty in (Duty.NONE, Duty.MACHINE)]
    name = "; ".join(f"{each.number}x {each.model}" if each.number > 1 else str(each.model) for each in named)
    if len(named) > 2 or len(name) > 50:
        most = max(troops, key=lambda troop: (troop.number * troop.points, troop.number, troop.model.name))
        name = f"{most.model.name} army, {counted(Force('', edition, tuple(troops)).size, 'model')}"
    if heroes := [troop for troop in troops if is_hero(troop.model)]:
        leader = max(
            heroes, key=lambda troop: (troop.model.has("General"), troop.points, troop.model.might, troop.model.text)
        )
        troops[troops.index(leader)] = leader._replace(model=as_general(leader, edition), number=1, general=True)
        if leader.number > 1:
            troops.append(leader._replace(number=leader.number - 1))
    return Force(name, edition, tuple(troops), break_percent_of(troops, edition))


def break_percent_of(troops: Sequence[Troop], edition: str) -> int:
    """That of the army list whose bonus the first model is given, if any."""
    bonus = BONUS.search(troops[0].model.text)
    army_list = armoury_for(edition).army_list(bonus[1], loosely=True) if bonus else None
    return army_list.break_percent if army_list else Force.break_percent


def as_general(troop: Troop, edition: str) -> Model:
    model = troop.model
    if model.has("General"):
        return model
    if troop.duty is Duty.RIDES and model.profile:
        return machine_model(model.profile, [*split(model.text, "+")[1:], "General"])
    return parse_model(f"{model.text} + General", edition)


def counted_model(given: str | Model, edition: str) -> tuple[Model, int]:
    """A battle takes larger counts than other questions do, so it reads them itself."""
    if isinstance(given, Model):
        if given.edition.name != edition:
            raise BadInput(f"'{given}' was read for {given.edition.name}, but the battle is for {edition}.")
        counts = COUNT.fullmatch(given.text)
        return (replace(given, count=1, text=counts[2]) if counts and given.count > 1 else given), given.count
    if counts := COUNT.fullmatch(given):
        return parse_model(counts[2], edition), limits.whole(
            "The number of models", int(counts[1]), 1, limits.BATTLE_MODELS
        )
    model = parse_model(given, edition)
    return model, model.count
