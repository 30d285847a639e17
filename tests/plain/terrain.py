"""Crossing a route. The player re-rolls a failure, saves it with Might, and either always waits at an edge or never."""

from .soldier import Soldier, held


class Walker(Soldier):
    def height(self):
        return 2 if self.mount else 1.25

    def whole_move(self):
        return (self.mount or self).stats["Mv"] / (2 if self.has("heavy object") and not self.has("Burly") else 1)

    def test(self, roll, kind, modifier=0):
        if kind == "swim":
            burdens = ["shield", "banner", "heavy armour", "heavy Dwarf armour"]
            burdens += ["Dwarf armour"] * (self.edition != "2024")
            modifier += bool(self.mount) - sum(map(self.has, burdens))
        else:
            modifier += self.has("Cave Dweller")
        rider = self.has("Expert Rider") and self.mount and kind in ("jump", "swim")
        score = held(roll() + modifier)
        if score == 1 and (rider or (self.has("Mountain Dweller") and kind != "swim")):
            score = held(roll() + modifier)
        return self.boost(score, 2)

    def fall(self, roll, inches, on_mount=False):
        beyond = inches - self.height()
        for _ in range(1 + int(beyond) if beyond > 0 else 0):
            self.hit(roll, 3, on_mount)

    def stumble(self, roll):
        if self.mount and self.wounds and (self.edition == "2024" or roll() == 1):
            self.knock_down(roll)

    def cost(self, kind):
        if kind in ("open", "ladder"):
            return 1
        if kind == "shallow":
            return 1 if self.mount else 2
        at_home = {"woods": "Woodland Creature", "rocks": "Mountain Dweller"}.get(kind)
        return 4 if self.mount else 1 if self.has(at_home) else 2


def cross(roll, text, route, turns=12, edition="2024", waits=False):
    model = Walker(text, edition)
    legs = [(words[0], float(words[1]), float(words[-1])) for words in map(str.split, route.split(","))]
    leg = along = 0

    def ending(outcome, turn):
        outcome = outcome if model.wounds else "slain"
        return {name: name == outcome for name in ("crossed", "drowned", "slain", "stranded", "unfinished")} | {
            "turns": turn,
            "wounds": model.stats["W"] - model.wounds,
            "unhorsed": model.rode and not model.mount,
        }

    if model.prone and legs[0][0] == "river" and model.test(roll, "swim", -1) == 1:
        return ending("drowned", 1)
    for turn in range(1, turns + 1):
        whole = move = model.whole_move()
        wallowing = model.prone and leg == 0 and legs[0][0] == "shallow"
        if model.prone:
            model.prone, move = False, move / 2
        while leg < len(legs) and model.wounds:
            kind, length, depth = legs[leg]
            if (kind == "wall" and length <= model.height() / 2) or (kind == "descent" and length <= model.height()):
                leg += 1
                continue
            if kind == "wall" and length > model.height():
                kind = "cliff"
            if kind == "gap" and length > 2 * model.height():
                return ending("stranded", turn)
            tested = kind in ("river", "wall", "gap", "cliff") or (kind == "descent" and not model.mount)
            if not move or (tested and waits and not along and move < whole) or (kind == "gap" and move < length):
                break
            cost, goes_on = model.cost(kind), True
            if kind == "river" or wallowing:
                score, wallowing = model.test(roll, "swim"), False
                if score == 1:
                    return ending("drowned", turn)
                cost = 1 if score == 6 else 2
            elif tested:
                score = model.test(roll, {"wall": "jump", "gap": "leap"}.get(kind, "climb"))
                cost, goes_on = {"wall": 0, "gap": 1}.get(kind, 2), score == 6
                if score == 1 and kind == "gap":
                    model.fall(roll, depth)
                    model.stumble(roll)
                    return ending("stranded", turn)
                if score == 1 and kind == "wall":
                    model.stumble(roll)
                    break
                if score == 1:
                    model.fall(roll, along if kind == "cliff" else length - along)
                    model.knock_down(roll)
                    leg, along, move = leg + (kind == "descent"), 0, 0
                    if kind == "cliff":
                        break
                    continue
            elif kind == "descent":
                cost = 2
            if (length - along) * cost > move:
                along += move / cost
                break
            leg, along, move = leg + 1, 0, (move - (length - along) * cost) * goes_on
            if kind == "descent" and model.mount:
                model.fall(roll, length, on_mount=True)
                if not model.mount.wounds:
                    move = max(0, model.stats["Mv"] - (whole - move)) if model.throw(roll) == 6 else 0
        if leg == len(legs) or not model.wounds:
            return ending("crossed", turn)
    return ending("unfinished", turns)
