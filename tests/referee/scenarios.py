"""Each scenario as the referee has it: where armies and markers start, how it ends, and what scores."""

from collections.abc import Callable
from math import hypot
from typing import NamedTuple

from . import places, scores
from .places import any_corner, camp, half_circle, near_own_edge, own_half


def fixed(*points):
    return lambda table: points


def zone_fronts(table):
    return [(x, north * (table.half_depth - 12)) for x in (-12, 0, 12) for north in (-1, 1)]


def relics(table):
    share = 1 - 20 / hypot(table.half_width, table.half_depth)
    return [(way * share * table.half_width, way * share * table.half_depth) for way in (-1, 1)]


NONE = fixed()
CENTRE = fixed((0, 0))
ROW = fixed((-12, 0), (0, 0), (12, 0))
DIAMOND = fixed((0, 12), (0, -12), (12, 0), (-12, 0))
CROSS = fixed((0, 0), (0, 12), (0, -12), (12, 0), (-12, 0))
SQUARE = fixed((12, 12), (12, -12), (-12, 12), (-12, -12))
HEXAGON = fixed((0, 12), (0, -12), (10.39, 6), (10.39, -6), (-10.39, 6), (-10.39, -6))
TWO_ROWS = fixed(*((x, y) for x in (-12, 0, 12) for y in (-6, 6)))


class Scenario(NamedTuple):
    score: Callable
    zone: Callable | None  # None if nothing starts on the table
    markers: Callable = NONE
    kind: str = "site"  # of its markers
    ending: str = "quarter"
    placed: int = 0  # the markers that the players add
    maelstrom: bool = False
    night: bool = False
    exits: tuple = ()  # edges, for the army at the south end
    roles: tuple = ()
    cap: int = 12  # on turns, unless the battle was given another


SCENARIOS = {
    "Straight fight": Scenario(scores.to_the_death, own_half, cap=20),
    "Domination": Scenario(scores.domination, own_half, CENTRE, placed=4),
    "To the Death!": Scenario(scores.to_the_death, near_own_edge),
    "Hold Ground": Scenario(scores.hold_ground, None, CENTRE, ending="dice", maelstrom=True),
    "Destroy the Supplies": Scenario(scores.destroy_the_supplies, near_own_edge, zone_fronts, "supply"),
    "Reconnoitre": Scenario(scores.reconnoitre, None, exits=("north",)),
    "Fog of War": Scenario(scores.fog_of_war, near_own_edge, ending="dice", roles=("protected", "target")),
    "Capture & Control": Scenario(scores.capture_and_control, own_half, CROSS, "captured", "dice"),
    "Breakthrough": Scenario(scores.breakthrough, own_half, DIAMOND),
    "Stake a Claim": Scenario(scores.stake_a_claim, near_own_edge, CROSS, "fortified"),
    "Lords of Battle": Scenario(scores.lords_of_battle, own_half, ending="dice"),
    "Assassination": Scenario(scores.assassination, own_half, ending="dice", roles=("assassin", "target")),
    "Contest of Champions": Scenario(scores.contest_of_champions, own_half, roles=("champion",)),
    "Heirloom of Ages Past": Scenario(scores.heirloom_of_ages_past, None, HEXAGON, "hidden", maelstrom=True),
    "Sites of Power": Scenario(scores.sites_of_power, None, SQUARE, maelstrom=True, night=True),
    "Command the Battlefield": Scenario(scores.command_the_battlefield, None, maelstrom=True),
    "Retrieval": Scenario(scores.retrieval, places.triangle, relics, "relic", "dice", exits=("south", "west")),
    "Seize the Prizes": Scenario(scores.seize_the_prizes, near_own_edge, ROW, "artefact", "prizes", exits=("north",)),
    "Treasure Hoard": Scenario(scores.treasure_hoard, half_circle, TWO_ROWS, "artefact"),
    "Storm the Camp": Scenario(scores.storm_the_camp, camp),
    "Divide & Conquer": Scenario(scores.divide_and_conquer, any_corner, ROW, ending="dice"),
    "Escort the Wounded": Scenario(scores.escort_the_wounded, near_own_edge, zone_fronts, "wounded"),
    "Clash by Moonlight": Scenario(scores.clash_by_moonlight, near_own_edge, CENTRE, night=True),
    "Lead from the Front": Scenario(scores.lead_from_the_front, near_own_edge, ROW),
    "Convergence": Scenario(scores.convergence, any_corner, DIAMOND, "heirloom", "dice"),
}
