"""Numbering the two armies' models and warbands, in an order that does not depend on that of their lists."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...combat.compiled.records import NOBODY
from ...importers.unit_names import name_words
from ...models.machines import OBJECT
from ...models.model import Model
from ...models.scene import is_so
from ...rulebook.keywords import FACTIONS
from ...support import limits
from ...support.errors import BadInput
from ...support.words import split
from ..compiled.records.setup import LOADOUT_BITS, Setup
from ..compiled.records.table_rules import Spare
from .forces import Duty, Force, Troop, is_hero
from .machines import fill_teams
from .spares import SpareModel

LATE = re.compile(r"([ab]) ?(\d{1,3})(?: on)? (?:turn (\d{1,3})|(?:a )?([2-6])\+)", re.IGNORECASE | re.ASCII)
LARGEST_WARBAND = 25


class Loadout(NamedTuple):
    """One kind of model, over all of a side's warbands."""

    model: Model
    label: str
    number: int
    points: int
    side: int


class Lateness(NamedTuple):
    turn: int = 0  # the first on which a warband may come; 0 for one that deploys
    roll: int = 0


class Band(NamedTuple):
    """A warband, with one troop for each model. Its captain, if it has one, is first."""

    members: tuple[Troop, ...]
    late: Lateness


def loadouts_of(force: Force, side: int) -> list[Loadout]:
    """Heroes first, and then the dearest."""
    found: dict[tuple[str, int], Loadout] = {}
    for troop in force.troops:
        key = (troop.model.text, troop.points)
        known = found.get(key, Loadout(troop.model, troop.label, 0, troop.points, side))
        found[key] = known._replace(number=known.number + troop.number)
    for troop in force.troops:
        loadout = found[troop.model.text, troop.points]
        if troop.general and loadout.number == 1:
            found[troop.model.text, troop.points] = loadout._replace(label=f"{loadout.label} (General)")
    if len(found) > limits.BATTLE_LOADOUTS:
        raise BadInput(f"{force.name} has {len(found)} kinds of model; a side can have {limits.BATTLE_LOADOUTS}.")
    return sorted(found.values(), key=lambda each: (not is_hero(each.model), -each.points, each.model.text))


def read_reinforcements(text: str, forces: Sequence[Force]) -> dict[tuple[int, int], Lateness]:
    """By side, and the warband's place in its list."""
    late = {}
    for piece in split(limits.text("The reinforcements", text).replace(",", ";"), ";"):
        match = LATE.fullmatch(" ".join(piece.split()))
        if not match:
            raise BadInput(f"Cannot read the reinforcements '{piece}'. Write 'a2 on turn 3' or 'b1 on 4+'.")
        side = "ab".index(match[1].lower())
        warband = int(match[2])
        if all(troop.warband != warband for troop in forces[side].troops):
            raise BadInput(f"'{piece}': {forces[side].name} has no warband {warband}.")
        if (side, warband) in late:
            raise BadInput(f"The reinforcements name warband {match[1]}{warband} twice.")
        turn = limits.whole("The turn of arrival", int(match[3] or 1), 1, limits.TURNS)
        late[side, warband] = Lateness(turn, int(match[4] or 0))
    return late


def rank_of(troop: Troop) -> tuple[bool, bool, int, str]:
    return not troop.general, not is_hero(troop.model), -troop.points, troop.model.text


def is_captain(first: Troop) -> bool:
    """Whether a warband forms round its first model."""
    return is_hero(first.model) or first.duty is Duty.MACHINE


def with_captains(force: Force) -> Force:
    """In model text, each piece is a warband of its own. For a scenario, the warriors are shared among the heroes."""
    teams = {troop.warband for troop in force.troops if troop.duty is not Duty.NONE}
    others = [troop for troop in force.troops if troop.warband not in teams]
    heroes = [troop for troop in others if is_hero(troop.model)]
    warriors = [troop for troop in others if not is_hero(troop.model)]
    if {troop.warband for troop in heroes} & {troop.warband for troop in warriors}:
        return force
    if force.army_list and not warriors:  # a list of heroes alone has the warbands that it was written with
        return force
    captains = [troop._replace(number=1) for troop in sorted(heroes, key=rank_of) for _ in range(troop.number)]
    followers = [troop._replace(number=1) for troop in sorted(warriors, key=rank_of) for _ in range(troop.number)]
    count = max(len(captains), -(-force.size // LARGEST_WARBAND))
    troops = [troop._replace(warband=place + 1) for place, troop in enumerate(captains)]
    troops += [troop._replace(warband=place % count + 1) for place, troop in enumerate(followers)]
    troops += [troop._replace(warband=count + troop.warband) for troop in force.troops if troop.warband in teams]
    return replace(force, troops=tuple(troops))


def bands_of(force: Force, late: dict[int, Lateness]) -> list[Band]:
    """The General's first, and then the larger."""
    bands = []
    for place in dict.fromkeys(troop.warband for troop in force.troops):
        troops = [troop for troop in force.troops if troop.warband == place]
        captains = troops[:1] if is_captain(troops[0]) else []
        ordered = captains + sorted(
            troops[len(captains) :], key=lambda troop: (troop.duty is Duty.NONE, rank_of(troop))
        )
        members = tuple(troop for troop in ordered for _ in range(troop.number))
        bands.append(Band(members, late.get(place, Lateness())))
    return sorted(
        bands,
        key=lambda band: (
            not any(troop.general for troop in band.members),
            -len(band.members),
            [rank_of(troop) for troop in band.members],
            band.late,
        ),
    )


def ward_of(model: Model, members: Sequence[Troop]) -> int | None:
    """The place among its army of the hero that a model guards.

    A Sworn Protector names its hero. A Bodyguard has the General, or else the dearest hero, of its own faction.
    """
    sworn = next((part for part in model.all_parts if part.name == "Sworn Protector" and part.details), None)
    factions = model.traits.intersection(FACTIONS.split(", "))
    heroes = [(place, troop) for place, troop in enumerate(members) if is_hero(troop.model)]
    heroes.sort(key=lambda each: rank_of(each[1]))
    for place, troop in heroes:
        if sworn:
            fits = any(set(name_words(name)) <= set(name_words(troop.model.name)) for name in sworn.details)
        else:
            fits = not factions or troop.model.has(*factions)
        if fits and troop.model is not model:
            return place
    return None


def named_by(model: Model, loadouts: Sequence[Loadout], side: int) -> int:
    """A bit for each of a side's loadouts that a model's rules are about."""
    selectors = [traits for part in model.all_parts for condition in part.about for traits in condition.selector]
    bits = 0
    for kind, loadout in enumerate(loadouts):
        if loadout.side == side and any(all(is_so(loadout.model, each) for each in traits) for traits in selectors):
            bits |= 1 << kind % LOADOUT_BITS
    return bits


def fill_roster(setup: Setup, side: int, force: Force, bands: Sequence[Band], loadouts: Sequence[Loadout]) -> None:
    """Side a must be filled first. Its `callers` are filled later, from the rules."""
    kinds = {(each.model.text, each.points): kind for kind, each in enumerate(loadouts) if each.side == side}
    roster = setup.rosters[side]
    roster.first = roster.last = setup.rosters[0].last
    roster.first_warband = roster.last_warband = setup.rosters[0].last_warband
    roster.size = force.size
    roster.break_point = force.break_point
    roster.general = NOBODY
    members = [troop for band in bands for troop in band.members]
    wards = {troop.model.text: ward_of(troop.model, members) for troop in force.troops}
    named = {troop.model.text: named_by(troop.model, loadouts, side) for troop in force.troops}
    roster.heroes_only = all(is_hero(troop.model) and not troop.model.mount for troop in force.troops)
    for band in bands:
        warband = setup.warbands[roster.last_warband]
        warband.first = roster.last
        warband.last = roster.last + len(band.members)
        warband.captain = roster.last if is_captain(band.members[0]) else NOBODY
        warband.late_turn, warband.late_roll = band.late
        for troop in band.members:
            entry = setup.entries[roster.last]
            entry.kind = kinds[troop.model.text, troop.points]
            entry.owner = roster.last
            entry.points = troop.points
            entry.warband = roster.last_warband
            entry.banner = troop.model.has("banner", "any banner")
            entry.about = named[troop.model.text]
            ward = wards[troop.model.text]
            entry.guards = NOBODY if ward is None else roster.first + ward
            if troop.general:
                roster.general = roster.last
            roster.last += 1
        roster.last_warband += 1
    fill_teams(setup, roster, members)
    others = [place for place, troop in enumerate(members) if not troop.general and not troop.model.has(OBJECT)]
    roster.dearest = roster.first + max(others, key=lambda place: members[place].points) if others else NOBODY


def fill_spares(
    setup: Setup, side: int, spares: Sequence[Sequence[SpareModel]], kind_of: Callable[[Model], int]
) -> list[Model]:
    """Number a side's spares after its other models, with a list for each of those. Gives any that have no room."""
    roster = setup.rosters[side]
    room = limits.BATTLE_MODELS - len(spares) - sum(each.why == Spare.PASSENGER for own in spares for each in own)
    left_out = []
    for owner, own in enumerate(spares, start=roster.first):
        setup.entries[owner].first_spare = roster.last
        for model, why, number in own:
            if why != Spare.PASSENGER and number > room:
                left_out.append(model)
                continue
            room -= 0 if why == Spare.PASSENGER else number
            for entry in setup.entries[roster.last : roster.last + number]:
                entry.kind = kind_of(model)
                entry.spare = why
                entry.owner = owner
                entry.warband = setup.entries[owner].warband
                entry.guards = NOBODY
                entry.post = NOBODY
            roster.last += number
            setup.entries[owner].spare_count += number
    return left_out
