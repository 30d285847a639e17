"""A model, and being wounded. Its text gives bare stats, Defence included, and spells each part one way."""

import re

# The To Wound chart, as printed: a row for each Strength, a column for each Defence.
CHART = [
    row.split()
    for row in (
        "4 5 5 6 6 64 65 66 - -",
        "4 4 5 5 6 6 64 65 66 -",
        "3 4 4 5 5 6 6 64 65 66",
        "3 3 4 4 5 5 6 6 64 65",
        "3 3 3 4 4 5 5 6 6 64",
        "3 3 3 3 4 4 5 5 6 6",
        "3 3 3 3 3 4 4 5 5 6",
        "3 3 3 3 3 3 4 4 5 5",
        "3 3 3 3 3 3 3 4 4 5",
        "3 3 3 3 3 3 3 3 4 4",
    )
]
MAN = {"Mv": 6, "F": 3, "Sv": 4, "S": 3, "D": 3, "A": 1, "W": 1, "C": 7, "Might": 0, "Fate": 0}
MOUNTS = {"horse": "Mv10 F2 S3 D4 A0 W1", "Warg": "Mv10 F3 S4 D4 A1 W1", "war boar": "Mv8 F4 S4 D6 A0 W2"}


def needs(strength, defence):
    cell = CHART[min(10, strength) - 1][min(10, max(1, defence)) - 1]
    return [] if cell == "-" else [int(digit) for digit in cell]


def held(score):
    return min(6, max(1, score))


def d3(roll):
    return (roll() + 1) // 2


class Soldier:
    def __init__(self, text, edition):
        self.parts, self.edition = {part.strip() for part in text.split("+")}, edition
        self.stats = MAN | {name: int(value) for name, value in re.findall(r"([A-Za-z]+)(\d+)", text)}
        self.wounds, self.might, self.fate = self.stats["W"], self.stats["Might"], self.stats["Fate"]
        self.mount = next((Soldier(stats, edition) for name, stats in MOUNTS.items() if name in self.parts), None)
        self.rode, self.prone = bool(self.mount), "prone" in self.parts

    def has(self, *parts):
        return any(part in self.parts for part in parts)

    def best(self, stat):
        return max(self.stats[stat], self.mount.stats[stat] if self.mount else 0)

    def boost(self, score, target):
        """Spend Might to reach a score, if there is enough."""
        if 0 < target - score <= self.might:
            self.might -= target - score
            return target
        return score

    def saved_by_fate(self, roll):
        while self.fate:
            self.fate -= 1
            if self.boost(roll(), 4) >= 4:
                return True
        return False

    def wound(self, roll, damage=1):
        if self.wounds and not self.saved_by_fate(roll):
            self.wounds = max(0, self.wounds - (d3(roll) if damage == "D3" else damage))
            if self.has("Survival Instinct") and roll() + roll() < self.stats["C"]:
                self.wounds = 0

    def wound_mount(self, roll, damage=1):
        lord = self.has("Horse Lord") and self.mount.wounds
        if not (lord and ((self.edition == "2024" and roll() == 6) or self.saved_by_fate(roll))):
            self.mount.wound(roll, damage)

    def hit(self, roll, strength, on_mount=False):
        target = needs(strength, (self.mount if on_mount else self).stats["D"])
        if target and all(roll() >= need for need in target):
            (self.wound_mount if on_mount else self.wound)(roll)

    def knock_down(self, roll):
        rode, self.mount = self.mount, None
        if self.prone or (self.has("Unyielding Combat Stance") and roll() >= 4):
            return
        self.prone = True
        if rode:
            self.hit(roll, 3)

    def throw(self, roll):
        """Roll on the Thrown Rider chart, and give the score."""
        score = roll()
        if score == 1 and self.has("Expert Rider"):
            score = roll()
        if score == 1:
            self.knock_down(roll)
        self.mount = None
        return score


def side(text, edition):
    models = [re.fullmatch(r"\s*(?:(\d+)x)?(.*)", model).groups() for model in text.split(";")]
    return [Soldier(model, edition) for count, model in models for _ in range(int(count or 1))]
