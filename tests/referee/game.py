"""What the referee remembers of a battle as it watches."""

from collections import Counter
from functools import cache
from math import dist

from .scenarios import SCENARIOS
from .special_rules import RISES, SEE_THE_INVISIBLE
from .terrain import CONTACT, EPS, MARKER_RADIUS, Table, nearest_on

CHECKS = {}


OBJECTS = ("engine", "howdah")


class Foul(AssertionError):
    pass


def on(name):
    """Mark the function that checks a kind of step and carries it out, given the game, the model and the step."""

    def register(check):
        CHECKS[name] = check
        return check

    return register


class Model:
    """Whatever is not set here is read from its card: the mounted one, or the one on foot."""

    def __init__(self, number, card):
        self.number = number
        self.card = card
        self.at = None
        self.last_at = None
        self.last_move = 0  # at its last activation, which shows what its army's rules add
        self.wounds = card["wounds"]
        self.fate = card["fate"]
        self.banner = card["banner"]
        self.dominant = card["dominant"]
        self.mounted = card["mounted"]
        self.prone = False
        self.foes = set()  # all that it has met in this turn: a replay does not show who is paired off
        self.aboard = card["rides"]
        self.will_stampede = False
        self.escaped = False
        self.changed = False  # its shape
        self.wears_ring = "wearing the Ring" in card["rules"]
        self.disguised = False
        self.was_engaged = False  # when it was slain or unhorsed
        self.spoils = 0
        self.lost = None  # the step in which it was
        self.wounds_lost = 0
        self.fate_lost = 0
        self.suspects = []  # for each time that it was wounded, those that may have done it
        self.tracked = set(vars(self))
        self.read_card()

    def read_card(self):
        """As it comes to the game, and again once it is unhorsed or has changed its shape."""
        card = self.card
        if self.changed:
            card = card | card["other_shape"]
        elif card["mounted"] and not self.mounted:
            card = card | card["on_foot"]
        vars(self).update({name: value for name, value in card.items() if name not in self.tracked})
        self.has = cache(lambda *names: any(rule.startswith(names) for rule in self.rules))

    def is_phantom_to(self, other):
        is_unseen = (self.wears_ring or self.has("Invisible")) and not other.has(*SEE_THE_INVISIBLE)
        return is_unseen or (self.disguised and self.side != other.side)

    def ignores(self, other):
        return self.is_phantom_to(other) or other.is_phantom_to(self)

    def gap(self, other):
        return dist(self.at, other.at) - self.radius - other.radius

    def leave_table(self):
        self.last_at = self.at
        self.was_engaged = bool(self.foes)
        self.at = None
        for foe in self.foes:
            foe.foes.discard(self)
        self.foes = set()


class Marker:
    radius = MARKER_RADIUS

    def __init__(self, at, status):
        self.home = at
        self.lies_at = at
        self.status = status
        self.holder = None
        self.side = None  # that has captured, destroyed, turned or delivered it
        self.moved = False

    @property
    def at(self):
        return self.holder.at if self.holder else self.lies_at

    @property
    def is_on_ground(self):
        return self.status in ("lying", "buried")


class Turn:
    """What is forgotten when a turn ends."""

    def __init__(self, number=0, priority=None):
        self.number = number
        self.priority = priority
        self.moves = {}  # by model: its last move
        self.arrivals = []  # steps
        self.shots = Counter()
        self.cast = set()
        self.powers = {}  # by caster: the names of those that it has tried
        self.fought = set()  # or supported
        self.moved_again = set()
        self.tries = set()  # of a side, to uncover a marker
        self.hurled = False
        self.scouts = []
        self.surfaced = set()


class Phase:
    """What is forgotten when a phase ends."""

    def __init__(self, name=""):
        self.name = name
        self.called = {}  # by hero: its heroic action
        self.earshot = {}  # by hero: those that were near as it began to move
        self.activated = set()
        self.second_side_began = False
        self.may_move_again = set()


class Game:
    def __init__(self, data, cap, refusals):
        self.data = data
        self.scenario = SCENARIOS[data["scenario"]["name"]]
        self.cap = cap or self.scenario.cap
        self.allows_refusals = refusals
        self.table = Table(data["table"])
        self.models = [Model(number, card) for number, card in enumerate(data["models"])]
        living = [model for model in self.models if model.machine not in OBJECTS]
        self.sides = [[model for model in living if model.side == side] for side in range(2)]
        self.armies = [[model for model in side if model.spare in (None, "passenger")] for side in self.sides]
        self.markers = []
        self.deployed = []  # models, in order
        self.is_deployed = False
        self.hidden = set()  # the warbands that have lain in ambush
        self.broken_on = [0, 0]
        self.fortification = [0, 0]
        self.turn = Turn()
        self.phase = Phase()
        self.step = None
        self.move = None
        self.combat = None
        self.attacker = None  # the last to shoot or cast
        self.trampled = None  # the last to be
        self.spell = None  # the step of the last power, if it worked
        self.ploy = None  # the step of the last option that was used
        self.lit = False  # whether a spell has lit up the night
        self.score = None

    def require(self, holds, rule):
        if not holds:
            where = f"{self.data['scenario']['name']}, turn {self.turn.number}, {self.phase.name} phase"
            raise Foul(f"{where}: {rule}: {self.step}")

    def army(self, side):
        """The models that count towards its size."""
        return self.armies[side]

    def troops(self, side):
        return self.sides[side]

    def on_table(self, side):
        return [model for model in self.troops(side) if model.at]

    def others(self, model):
        return [other for other in self.models if other.at and other is not model and not other.aboard]

    def role(self, side, name):
        number = self.data["armies"][side]["roles"].get(name)
        return None if number is None else self.models[number]

    def forward(self, side):
        """The sign of y towards the enemy's edge."""
        return 1 if self.data["armies"][side]["end"] == "south" else -1

    def seen_by(self, side, point):
        """A point, as inches to the right and forward of the centre for a player at its own edge."""
        return point[0] * self.forward(side), point[1] * self.forward(side)

    def owner(self, marker):
        """The side in whose half a marker began."""
        return 0 if self.seen_by(0, marker.home)[1] < 0 else 1

    def carried_by(self, model):
        return [marker for marker in self.markers if marker.holder is model]

    def is_casualty(self, model):
        """One that may come back next turn is none yet."""
        is_slain_now = model.lost and model.lost["how"] not in ("fled", "drowned") and model.lost_on == self.turn.number
        may_rise = is_slain_now and model.has(*RISES) and self.turn.number < self.data["turns"]
        return model.lost is not None and not may_rise

    def losses(self, side):
        return sum(self.is_casualty(model) for model in self.army(side))

    def is_quartered(self, side):
        size = len(self.army(side))
        return 4 * (size - self.losses(side)) <= size

    def is_wiped_out(self, side):
        return all(self.is_casualty(model) for model in self.army(side))

    def touching(self, marker):
        return [
            model for model in self.models if model.at and model.gap(marker) <= CONTACT and model.machine not in OBJECTS
        ]

    def is_on_marker(self, model):
        """Only infantry and cavalry must keep off one, and every monster is one or the other."""
        if model.vehicle or model.aboard:
            return False
        return any(marker.is_on_ground and model.gap(marker) < -EPS for marker in self.markers)

    def put(self, model, point):
        model.at = tuple(point)
        if model.aboard:
            self.require(model.at == self.models[model.post].at, "a rider is not on its beast")
            return
        self.require(self.table.to_edges(model.at) >= model.radius - EPS, "a base is over the edge")
        under = [other for other in self.others(model) if model.gap(other) <= -EPS]
        self.require(all(self.passes_through(model, other) for other in under), "bases overlap")

    def passes_through(self, model, other):
        """In its own move, which must then end clear."""
        return self.move and self.move.model is model and (model.ignores(other) or other in self.move.shoved)

    def set_down(self, model, point):
        """Put a model at a point that it has not walked to."""
        self.put(model, point)
        self.require(model.aboard or self.table.has_room(model), "it stands in solid terrain")

    def check_way(self, model, end):
        self.require(self.table.is_clear(model, model.at, end), "it goes through solid terrain")
        for other in self.others(model):
            is_clear = nearest_on(model.at, end, other.at) > model.radius + other.radius - EPS
            self.require(is_clear or self.passes_through(model, other), "it goes through a base")
