"""Changes to a force that its own kills suggest. They take no account of what is legal."""

from dataclasses import replace

from ...battles.setup.forces import Duty, Force, Troop, is_hero
from ...questions.findings import Row

MOST_SWAPS = 2
WORTH_SWAPPING = 0.05  # the least share of the points
WASTE = 0.015  # the share of the points that a swap may leave unspent


def is_spare(troop: Troop) -> bool:
    """A warrior who carries no banner, horn or passenger, and has no place on an engine or a beast."""
    if not troop.points or troop.general or is_hero(troop.model):
        return False
    if troop.duty is not Duty.NONE or troop.passengers:
        return False
    return not troop.model.has("banner", "war horn")


def swapped(force: Force, old: Troop, number: int, new: Troop) -> Force:
    """The force with the points of so many of one loadout spent on more of another."""
    bought = new._replace(number=number * old.points // new.points)
    troops = []
    for troop in force.troops:
        given_up = min(number, troop.number) if troop.label == old.label and is_spare(troop) else 0
        number -= given_up
        if given_up < troop.number:
            troops.append(troop._replace(number=troop.number - given_up))
        if troop is new:
            troops.append(bought)
    return replace(force, troops=tuple(troops))


def swaps_to_try(force: Force, loadouts: list[Row]) -> dict[str, Force]:
    """The warriors who kill least for their points, each given up for those who kill most and have no bow limit.

    `loadouts` has the deadliest first. As many are given up as can be without wasting points.
    """
    warriors = {each.label: each for each in force.troops if is_spare(each)}
    ranked = [row for row in loadouts if row["label"] in warriors]
    best = next((row for row in ranked if not warriors[row["label"]].model.has("any bow", "crossbow", "thrown")), None)
    if not best:
        return {}
    new = warriors[best["label"]]
    found = {}
    for row in reversed(ranked[ranked.index(best) + 1 :]):
        old = warriors[row["label"]]
        spare = sum(each.number for each in force.troops if each.label == old.label and is_spare(each))
        for number in range(spare, 0, -1):
            count, wasted = divmod(number * old.points, new.points)
            if count and wasted <= WASTE * force.points and number * old.points >= WORTH_SWAPPING * force.points:
                name = f"{number} × {row['loadout']} for {count} × {best['loadout']}"
                found[name] = swapped(force, old, number, new)
                break
    return dict(list(found.items())[:MOST_SWAPS])
