"""What an army's Victory Points are for, in words."""

from math import atan2, degrees, hypot

from ...support.words import listing
from .board import Data

REASONS = {  # by the scenario's measure
    "models": "its models{where}",
    "heroes": "its heroes{where}",
    "best tier": "the tier of its best hero{where}",
    "banners": "its banners{where}",
    "general": "its General{where}",
    "wounded": "the wounding of {enemy}{by}",
    "on last wound": "bringing {enemy} down to one Wound or none",
    "slain": "the loss of {enemy}{by}",
    "slain in combat": "the loss of {enemy} in combat{by}",
    "alive": "keeping {own}, {role}, alive",
    "unwounded": "keeping {own} unwounded",
    "untouched": "keeping {own} unwounded, with no Fate spent",
    "claimed": "{claiming} {markers}",
    "held": "holding {markers}",
    "carried": "carrying {markers}{where}",
    "delivered": "bringing {markers} to safety",
    "moved": "the moving of {markers}",
    "on chosen piece": "its models on its chosen piece of terrain",
    "enemy broken": "breaking the enemy",
    "enemy quartered": "bringing the enemy down to a quarter",
    "enemy wiped out": "wiping out the enemy",
    "heroes slain": "enemy heroes slain",
    "escaped": "its models that have escaped",
    "heroes escaped": "its heroes that have escaped",
    "wound tally": "its tally of Wounds",
    "champion kills": "its Champion's kills",
    "fortification": "its Fortification Points",
}
YES_OR_NO = ("general", "best tier", "enemy broken", "enemy quartered", "enemy wiped out")  # a count would say nothing
DOMINANT_COUNTS = ("models", "on chosen piece", "escaped")  # where one model may count as several
ROLES = {
    "general": "its General",
    "target": "the enemy's Target",
    "assassin": "its Assassin",
    "champion": "its Champion",
}
GROUPS = {"supply": "supplies", "light": "objects", "heavy": "heavy objects", "artefact": "artefacts"}
COMPASS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")
NEGLIGIBLE = 0.01
CLAIMING = {"supply": "destroying", "hidden": "turning"}


def bearing_of(area: Data) -> str:
    """Which way an area lies from the middle of the table. North is at the top of every picture."""
    x = area["x"] + sum(bound[0] for bound in area["bounds"])
    y = area["y"] + sum(bound[1] for bound in area["bounds"])
    if hypot(x, y) < NEGLIGIBLE:
        return "central"
    return COMPASS[round(degrees(atan2(y, x)) / 45) % len(COMPASS)]


class Scorer:
    def __init__(self, data: Data, names: list[str], marker_names: list[str]) -> None:
        self.armies: list[Data] = data["armies"]
        self.scenario: Data = data["scenario"]
        self.names = names
        self.marker_names = marker_names
        self.points = [0, 0]  # as they were last told
        self.awards: list[list[tuple[int, int]]] = [[], []]  # and each army's tests, with their points

    def name_in_role(self, side: int, role: str | None) -> str:
        number = self.armies[side]["roles"].get(role)
        return "" if number is None else self.names[number]

    def where(self, number: int | None) -> str:
        if number is None:
            return ""
        area = self.scenario["areas"][number]
        if area["marker"] is None:
            return f" in the {bearing_of(area)} zone"
        return f" at {self.marker_names[area['marker']]}"

    def reason(self, award: Data) -> str:
        if award["for_a_lack"]:
            return f"the enemy's lack of {award['measure']}{self.where(award['area'])}"
        side = award["side"]
        markers = award["markers"]
        kind = self.scenario["markers"][markers[0]]["kind"] if markers else ""
        slayer = self.name_in_role(side, award["by"])
        words = REASONS[award["measure"]].format(
            where=self.where(award["area"]),
            enemy=self.name_in_role(1 - side, award["role"]),
            role=ROLES.get(award["role"], "its chosen hero"),
            own=self.name_in_role(side, award["role"]),
            by=f", by the hand of {slayer}" if slayer else "",
            claiming=CLAIMING.get(kind, "capturing"),
            markers=self.marker_names[markers[0]] if len(markers) == 1 else GROUPS.get(kind, "markers"),
        )
        ours, theirs = award["counts"]
        if award["measure"] in YES_OR_NO or len(markers) == 1:
            return words
        counting = "counted as " if award["measure"] in DOMINANT_COUNTS else ""
        if award["compared"]:
            return f"{words} ({counting}{ours} to {theirs})"
        return f"{words} ({counting}{ours})" if ours > 1 else words

    def account(self, score: Data, side: int) -> str:
        """An army's points in a step of the score, one award after another."""
        awards = [award for award in score["awards"] if award["side"] == side]
        parts = [f"{award['points']} for {self.reason(award)}" for award in awards]
        if spoils := score["points"][side] - sum(award["points"] for award in awards):
            parts.append(f"{spoils} for loot and prisoners")
        return f"{self.armies[side]['name']} has {listing(parts)}"

    def news(self, score: Data) -> list[str]:
        """The score if it has changed, and what it is for if that has."""
        points = score["points"]
        lines = []
        if points != self.points:
            first, second = (army["name"] for army in self.armies)
            lines.append(f"Victory Points as things stand: {first} {points[0]}, {second} {points[1]}")
        for side in range(2):
            awards = [(award["test"], award["points"]) for award in score["awards"] if award["side"] == side]
            has_changed = awards != self.awards[side] or points[side] != self.points[side]
            if points[side] and has_changed:
                lines.append(self.account(score, side))
            self.awards[side] = awards
        self.points = points
        return lines
