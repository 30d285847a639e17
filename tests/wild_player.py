"""Play battles in plain Python with a player that makes random, illegal and absurd choices, and referee them.

Run it as a program, since it turns compiling off. It prints how often each decision was spoiled and refused.
"""

import json
import sys
from collections import Counter
from random import Random

import uncompiled
from referee import referee
from scenes import BOOK

from mesbg_stats import parse_model
from mesbg_stats.battles.compiled import battle
from mesbg_stats.battles.compiled.records.choice import Decision, Deed
from mesbg_stats.battles.compiled.records.sizes import LEGS
from mesbg_stats.battles.compiled.records.state import ROLES
from mesbg_stats.battles.playing import play
from mesbg_stats.battles.results.steps import battle_data
from mesbg_stats.battles.setup.field import Field
from mesbg_stats.battles.setup.matchup import Matchup
from mesbg_stats.combat.compiled.codes import Action
from mesbg_stats.models.outfit import with_its_rules
from mesbg_stats.rulebook.book import References
from mesbg_stats.rulebook.entries import read_part

GOOD = (
    "Gandalf the Grey; 3x Captain of Minas Tirith; 3x Warrior of Minas Tirith + shield and spear; 2x Ranger of Gondor; "
    "2x Rider of Rohan + throwing spears; F3 W2 Might1 + Hero + The One Ring"
)
EVIL = (
    "3x Mordor Orc Captain + Might6; Cave Troll; 4x Mordor Orc Warrior + spear; Mordor Orc Warrior + banner; "
    "Mv12 F5 W2 + Fly + Unnatural Speed; 2x F3 + Warg"
)
BARRIERS = "open 2, wall 1, open 3, river 2, gap 1 depth 3, open 3, cliff 3, open 2"
TURNS = 8
NUMBERS = ("deed", "model", "target", "option", "will", "mark", "bearer", "legs")
FLAGS = ("passes", "last", "shouts", "shields", "at_mount")
ABSURD_NUMBERS = (-1, -2, -(2**31), 24, 64, 799, 800, 2**15, 2**31 - 1, 2**62)
ABSURD_INCHES = (float("nan"), float("inf"), -float("inf"), 1e300, -1e9, 0.0, 24.0, -24.0)
MOST_DECISIONS = 50_000  # in one battle

real_choose = battle.choose


class WildPlayer:
    """It mostly takes the real player's choice, as it is or with one field spoiled, so that games get somewhere."""

    def __init__(self, seed):
        self.random = Random(seed)
        self.decisions = 0
        self.spoiled = Counter()

    def number(self, game):
        if self.random.random() < 0.25:
            return self.random.choice(ABSURD_NUMBERS)
        return self.random.randrange(self.random.choice((7, game.setup.rosters[1].last)))

    def inches(self, near):
        if self.random.random() < 0.2:
            return self.random.choice(ABSURD_INCHES)
        return near + self.random.uniform(-1, 1) * self.random.choice((0.1, 1, 5, 30))

    def spoil_number(self, game, choice):
        setattr(choice, self.random.choice(NUMBERS), self.number(game))

    def spoil_flag(self, game, choice):
        name = self.random.choice(FLAGS)
        setattr(choice, name, not getattr(choice, name))

    def spoil_point(self, game, choice):
        choice.x = self.inches(choice.x)
        choice.y = self.inches(choice.y)
        choice.roles[self.random.randrange(ROLES)] = self.number(game)

    def spoil_path(self, game, choice):
        leg = self.random.randrange(min(LEGS, max(1, choice.legs)))
        choice.path_x[leg] = self.inches(choice.path_x[leg])
        choice.path_y[leg] = self.inches(choice.path_y[leg])

    def barge_on(self, game, choice):
        """Go straight at any model, or by any piece of terrain, whatever is in the way."""
        mover = game.troops.figures[max(0, game.state.active)]
        target = game.troops.figures[self.random.randrange(game.setup.rosters[1].last)]
        way = complex(target.x - mover.x, target.y - mover.y) or 1
        far = self.random.choice((abs(way) - mover.radius - target.radius, self.random.uniform(0, mover.move_left)))
        choice.passes = False
        choice.deed = self.random.choice((Deed.WALK, Deed.CHARGE))
        choice.target = target.number
        choice.last = self.random.random() < 0.5
        choice.legs = 1
        choice.path_x[0] = mover.x + far * way.real / abs(way)
        choice.path_y[0] = mover.y + far * way.imag / abs(way)

    def spoil_all(self, game, choice):
        for _ in range(12):
            self.random.choice((self.spoil_number, self.spoil_flag, self.spoil_point, self.spoil_path))(game, choice)
        choice.passes = False

    def challenge(self, game, choice):
        choice.passes = False
        choice.model = game.setup.rosters[1].first + self.random.randrange(3)
        choice.option = Action.CHALLENGE

    def choose(self, game, mind, decision, choice):
        self.decisions += 1
        assert self.decisions < MOST_DECISIONS, "the battle does not end"
        real_choose(game, mind, decision, choice)
        is_new = Decision(decision).name not in self.spoiled
        if is_new or self.random.random() < (0.3 if decision in (Decision.MOVE, Decision.ACTIVATE) else 0.6):
            ways = (
                self.spoil_number,
                self.spoil_flag,
                self.spoil_point,
                self.spoil_path,
                self.barge_on,
                self.spoil_all,
            )
            self.random.choice(ways)(game, choice)
            self.spoiled[Decision(decision).name] += 1
        elif decision == Decision.DECLARE and game.state.side == 1:
            self.challenge(game, choice)


def armies():
    """The first model of the second army gets a rule that brings about the rarest decisions."""
    effects = [{"on": "heroic action", "allows": "Heroic Challenge"}, {"on": "to hit", "add": 1, "option": True}]
    entry = {"name": "Bold", "no_bearing": "None.", "uses": 3, "effect": effects}
    bold = read_part(entry, (), References(BOOK, ()))
    first, *others = map(parse_model, EVIL.split("; "))
    return GOOD, [with_its_rules(first.with_part(bold), {}), *others]


def main(first, last):
    """Battles by their numbers: each fifth on a route full of barriers, and the others in the scenarios in turn."""
    matched = Matchup(*armies(), Field(scenario="matched", table="dense", turns=TURNS))
    straight = Matchup(*armies(), Field(route=BARRIERS, width=12, turns=TURNS))
    spoiled = Counter()
    steps = Counter()
    for number in range(first, last + 1):
        matchup = matched if number % 5 else straight
        player = WildPlayer(number)
        uncompiled.battle.choose = player.choose
        print(f"battle {number}", file=sys.stderr)
        data = battle_data(matchup, play(matchup, range(number, number + 1), seed=1, watch=True))
        referee(data, TURNS, refusals=True)
        spoiled += player.spoiled
        steps.update(step["step"] for step in data["steps"])
    print(json.dumps({"spoiled": spoiled, "steps": steps}))


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))
