"""The Victory Points of each scenario: one function each, which reads as its table of points does."""

from math import dist, hypot

from . import places
from .special_rules import SHIELDS_THE_GENERAL
from .terrain import CONTACT

HAIR = 0.001
MOUNT_WOUNDS = 1  # of any mount but a monster
MONSTROUS_MOUNT_WOUNDS = 6


def best(*steps):
    """Of some pairs of a condition and its points, only the best that is met counts."""
    return max((points for is_met, points in steps if is_met), default=0)


def lead(ours, theirs, more=0, double=0, triple=0, alone=0):
    """Any number above nothing is double and triple of nothing."""
    if ours <= theirs:
        return 0
    return best((True, more), (ours >= 2 * theirs, double), (ours >= 3 * theirs, triple), (theirs == 0, alone))


def race(ours, theirs):
    """More 4; at least 2 and double 8; at least 3 and triple 12."""
    return best((ours > theirs, 4), (ours >= max(2, 2 * theirs), 8), (ours >= max(3, 3 * theirs), 12))


def strength(models):
    """What some models count as. Every General is Dominant (3)."""
    return sum(max(model.dominant, 3) if model.general else model.dominant for model in models)


def is_alive(model):
    return model is not None and not model.lost


def is_slain(model):
    return model is not None and model.lost is not None


def is_wounded(model):
    return model is not None and model.wounds_lost > 0


def is_unhurt(model):
    return is_alive(model) and not is_wounded(model)


def slew(slayer, model):
    return slayer is not None and is_slain(model) and model.lost["by"] == slayer.number


class Army:
    """One side's view of the game.

    A replay does not show the Wounds of mounts, nor which of several fighters dealt a Wound. A `lucky` army has
    the benefit of both doubts, and its enemy of neither, so a score is known between two bounds.
    """

    def __init__(self, game, side, lucky):
        self.game = game
        self.side = side
        self.lucky = lucky
        self.models = [model for model in game.troops(side) if model in game.army(side) or model.at or model.last_at]
        self.on_table = game.on_table(side)
        self.markers = game.markers

    @property
    def enemy(self):
        return Army(self.game, 1 - self.side, not self.lucky)

    def role(self, name):
        return self.game.role(self.side, name)

    def near(self, marker, inches=3):
        return [model for model in self.on_table if model.gap(marker) <= inches + HAIR]

    def lead_at(self, marker, inches=3, **points):
        return lead(strength(self.near(marker, inches)), strength(self.enemy.near(marker, inches)), **points)

    def holds(self, marker):
        return self.lead_at(marker, more=1) == 1

    def wholly_in(self, place, side):
        """Its models that are wholly in a place, which is named as a side sees it."""
        return [model for model in self.on_table if places.is_wholly_in(self.game, place, side, model)]

    def carries(self, marker):
        return marker.holder is not None and marker.holder.side == self.side

    def carries_in_enemy_half(self, marker):
        return self.carries(marker) and self.game.seen_by(self.side, marker.at)[1] + marker.holder.radius >= -HAIR

    def delivered(self, marker):
        return marker.status == "delivered" and marker.side == self.side

    def claimed(self):
        return sum(marker.side == self.side for marker in self.markers)

    def banner_count(self):
        return sum(model.banner and not model.lost for model in self.models)

    def harm_done(self):
        """The enemy's Wounds, its Fate spent, and the unspent Fate of its removed heroes."""
        harm = 0
        for model in self.enemy.models:
            harm += model.wounds_lost + model.fate_lost
            if model.lost:
                harm += model.fate
            if self.lucky and model.card["mounted"] and (model.hero or model.lost or not model.mounted):
                harm += MONSTROUS_MOUNT_WOUNDS if model.hero else MOUNT_WOUNDS
        return harm

    def has_wounded(self, attacker, model):
        if model is None:
            return False
        if self.lucky:
            return any(attacker in suspects for suspects in model.suspects)
        return {attacker} in model.suspects

    # The awards that many scenarios share

    def harmed(self, role, wounded, slain):
        model = self.enemy.role(role)
        if role == "general" and self.enemy.shields_general():
            return 0
        return best((is_wounded(model), wounded), (is_slain(model), slain))

    def shields_general(self):
        general = self.role("general")
        return general and general.has("Gondor") and any(each.has(*SHIELDS_THE_GENERAL) for each in self.on_table)

    def spoils(self):
        """Trinkets count while any looter lives, and a prisoner while its captor does."""
        looters = [model for model in self.models if model.has("Loot the Bodies")]
        trinkets = min(5, sum(model.spoils for model in looters)) if any(map(is_alive, looters)) else 0
        return trinkets + sum(model.spoils for model in self.models if model not in looters and is_alive(model))

    def general(self, wounded, slain):
        return self.harmed("general", wounded, slain)

    def broken(self, both, enemy_only):
        if not self.game.broken_on[1 - self.side]:
            return 0
        return both if self.game.broken_on[self.side] else enemy_only

    def no_banner(self):
        return 0 if self.enemy.banner_count() else 2

    def banners(self):
        return best((self.banner_count() > 0, 1), (self.banner_count() > self.enemy.banner_count(), 2))

    def heroes(self, most):
        return min(most, sum(model.hero and is_slain(model) for model in self.enemy.models))

    def quartered(self, points):
        return points if self.game.is_quartered(1 - self.side) else 0

    def hold_each(self):
        return sum(self.lead_at(marker, more=1, double=2, alone=3) for marker in self.markers)


def domination(us):
    return us.hold_each() + us.general(1, 2) + us.broken(1, 3)


def to_the_death(us):
    general = us.enemy.role("general")
    points = best((is_wounded(general), 1), (is_wounded(general) and general.wounds == 1, 3), (is_slain(general), 5))
    points *= not us.enemy.shields_general()
    return points + us.broken(3, 5) + us.no_banner() + us.banners() + us.quartered(3) + us.heroes(3)


def hold_ground(us):
    points = us.lead_at(us.markers[0], 6, more=4, double=8, triple=12)
    return points + us.general(1, 3) + us.broken(1, 3) + us.no_banner()


def destroy_the_supplies(us):
    intact = [marker for marker in us.markers if us.game.owner(marker) != us.side and marker.is_on_ground]
    points = 3 * us.claimed() + sum(map(us.holds, intact)) + lead(us.claimed(), us.enemy.claimed(), more=1)
    return points + us.general(1, 3) + us.broken(1, 3) + us.no_banner() + us.banners()


def reconnoitre(us):
    ours = [model for model in us.models if model.escaped]
    theirs = [model for model in us.enemy.models if model.escaped]
    points = race(strength(ours), strength(theirs)) + min(3, sum(model.hero for model in ours))
    return points + us.general(1, 2) + us.broken(1, 3)


def fog_of_war(us):
    ward = us.role("protected")
    target = us.enemy.role("target")
    points = best((is_alive(ward), 1), (is_unhurt(ward), 3), (is_unhurt(ward) and not ward.fate_lost, 5))
    points += best((True, us.harmed("target", 1, 3)), (is_slain(target) and target.lost["how"] == "struck down", 5))
    chosen = us.game.data["armies"][us.side]["chosen_piece"]
    if chosen is not None:
        piece = us.game.table.pieces[chosen]
        ours, theirs = (
            strength(model for model in army.on_table if piece.distance(model.at) <= model.radius + CONTACT)
            for army in (us, us.enemy)
        )
        points += best((ours > theirs, 1), (ours >= max(2, 2 * theirs), 3), (ours >= 2 and not theirs, 5))
    return points + us.general(1, 2) + us.broken(1, 3)


def capture_and_control(us):
    return 3 * us.claimed() + us.general(1, 3) + us.broken(1, 2)


def breakthrough(us):
    points = 0
    for marker in us.markers:
        forward = us.game.seen_by(us.side, marker.at)[1]
        if forward < -1:
            points += us.lead_at(marker, more=1)
        elif forward > 1:
            points += us.lead_at(marker, more=3, alone=5)
        else:
            points += us.lead_at(marker, more=1, alone=3)
    return points + us.general(1, 2) + us.broken(1, 2) + us.no_banner() + us.harmed("dearest", 1, 2)


def stake_a_claim(us):
    totals = us.game.fortification
    points = lead(totals[us.side], totals[1 - us.side], more=4, double=8, triple=12)
    points += lead(sum(map(us.holds, us.markers)), sum(map(us.enemy.holds, us.markers)), more=2)
    return points + us.general(1, 3) + us.broken(1, 3)


def lords_of_battle(us):
    points = lead(us.harm_done(), us.enemy.harm_done(), more=4, double=8, triple=12)
    if us.game.is_wiped_out(1 - us.side):
        points = 12
    return points + us.general(1, 3) + us.broken(1, 3) + us.heroes(2)


def assassination(us):
    assassin = us.role("assassin")
    target = us.enemy.role("target")
    points = best((is_wounded(target), 3), (us.has_wounded(assassin, target), 6))
    points = best((True, points), (is_slain(target), 9), (slew(assassin, target), 12))
    return points + is_alive(assassin) + is_alive(us.role("target")) + us.general(1, 3) + us.broken(1, 3)


def champion_kills(us):
    champion = us.role("champion")
    if champion and champion.rides:
        beast = us.game.models[champion.post]
        return sum(
            (slew(champion, model) or slew(beast, model)) and model.lost["how"] == "struck down"
            for model in us.enemy.models
        )
    return sum(slew(champion, model) and model.lost["how"] == "struck down" for model in us.enemy.models)


def contest_of_champions(us):
    points = race(champion_kills(us), champion_kills(us.enemy))
    points += best((slew(us.role("champion"), us.enemy.role("champion")), 2))
    points += best((is_alive(us.role("general")), 1), (is_unhurt(us.role("general")), 3))
    return points + us.broken(1, 3)


def heirloom_of_ages_past(us):
    points = us.claimed()
    for marker in us.markers:
        points += best((us.carries(marker), 8), (marker.status == "lying" and us.holds(marker), 4))
    return points + us.general(1, 2) + us.broken(1, 3) + us.banners()


def sites_of_power(us):
    return us.hold_each() + us.general(1, 3) + us.broken(1, 3) + us.harmed("dearest", 1, 2)


def in_quarter(us, east, north):
    counted = []
    for model in us.on_table:
        x, y = model.at
        if min(x * east, y * north) >= model.radius - HAIR and hypot(x, y) + model.radius > 12:
            counted.append(model)
    return strength(counted)


def command_the_battlefield(us):
    points = 0
    for quarter in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        points += lead(in_quarter(us, *quarter), in_quarter(us.enemy, *quarter), more=1, double=2, alone=3)
    return points + us.general(1, 3) + us.broken(1, 3) + us.quartered(2)


def retrieval(us):
    relic = next(marker for marker in us.markers if us.game.owner(marker) != us.side)
    is_home = relic.holder in us.wholly_in(places.triangle, us.side)
    points = best((relic.moved, 3), (us.carries(relic), 6), (is_home, 9), (us.delivered(relic), 12))
    return points + us.general(1, 2) + us.broken(1, 3) + us.heroes(3)


def seize_the_prizes(us):
    points = 0
    for prize in us.markers:
        points += best(
            (prize.is_on_ground and us.holds(prize), 1),
            (us.carries(prize), 2),
            (us.carries_in_enemy_half(prize), 3),
            (us.delivered(prize), 4),
        )
    return points + us.general(1, 3) + us.broken(1, 3) + us.banners()


def treasure_hoard(us):
    raiders = strength(us.wholly_in(places.near_own_edge, 1 - us.side))
    points = 2 * sum(map(us.carries, us.markers)) + best((raiders >= 1, 1), (raiders >= 3, 2))
    return points + us.general(1, 3) + us.broken(1, 3)


def storm_the_camp(us):
    raiders = us.wholly_in(places.camp, 1 - us.side)
    points = min(5, strength(raiders))
    if strength(raiders) > strength(us.enemy.wholly_in(places.camp, 1 - us.side)):
        points += best(
            (True, 5), (any(model.hero for model in raiders), 7), (any(model.banner for model in raiders), 10)
        )
    return points + us.general(1, 3) + us.broken(1, 2)


def divide_and_conquer(us):
    points = 0
    for marker in us.markers:
        if dist(marker.at, (0, 0)) < 1:
            points += us.lead_at(marker, more=3, alone=6) + best((us.role("general") in us.near(marker), 2))
        else:
            points += us.lead_at(marker, more=1, alone=3)
    return points + us.general(1, 3) + us.broken(1, 3)


def escort_the_wounded(us):
    points = sum(best((us.carries_in_enemy_half(marker), 2), (us.delivered(marker), 4)) for marker in us.markers)
    return points + us.general(1, 3) + us.broken(1, 3) + us.no_banner()


def clash_by_moonlight(us):
    points = us.lead_at(us.markers[0], more=1, double=4)
    return points + us.general(1, 4) + us.broken(1, 4) + us.no_banner() + us.banners() + us.heroes(4)


def lead_from_the_front(us):
    points = 0
    for marker in us.markers:
        ours = [model.tier for model in us.near(marker) if model.hero]
        theirs = [model.tier for model in us.enemy.near(marker) if model.hero]
        if ours and not theirs:
            points += 4
        elif ours and max(ours) > max(theirs):
            points += 2
    return points + us.general(1, 3) + us.broken(1, 3) + us.no_banner()


def near_centre(us):
    return [model for model in us.on_table if hypot(*model.at) - model.radius <= 6 + HAIR]


def convergence(us):
    points = sum(best((us.carries(marker), 1), (marker.holder in near_centre(us), 3)) for marker in us.markers)
    points += lead(strength(near_centre(us)), strength(near_centre(us.enemy)), more=2)
    return points + us.general(1, 3) + us.broken(1, 3)
