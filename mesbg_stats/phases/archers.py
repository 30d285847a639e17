"""One shooter against one target: its weapon, its shots, and what each roll needs."""

from collections.abc import Iterator, Sequence

from ..models.account import Line
from ..models.model import Model
from ..models.resolver import ask
from ..models.scene import Scene
from ..rulebook.parts import Effect, Kind, Part
from ..support import limits
from ..support.errors import BadInput, Impossible
from ..support.words import one_of
from .figure import Figure
from .rolls import NATURAL_SIX, Test, test
from .terms import Terms
from .wounds import CANNOT, defence_of, needs_in_words, needs_with, ruled_to_wound, strength_with, wound_chart

OBSTACLES = {
    **dict.fromkeys(("flimsy fence", "bush", "crops", "long grass"), 3),
    **dict.fromkeys(("window", "doorway", "wall", "rock", "tree", "sturdy fence", "model", "monster"), 4),
    **dict.fromkeys(("fortification", "large rock", "outcrop"), 5),
}
IN_THE_WAY = "In The Way"
UNNAMED = "an obstacle"
EXCUSES = {"prone": "while Prone", "in combat": "while it is in combat"}
MIGHTY = 10  # the Defence or Wounds from which an engine's shot takes only half of a model's Wounds
HALVES = "Defence or Wounds of 10"
TOO_MIGHTY = Part(
    HALVES, Kind.RULE, effects=(Effect("wounded", (("halves_death", True),), HALVES, frozenset(), HALVES),)
)


def obstacle_scores(terms: Terms, in_the_way: Sequence[int | str]) -> list[tuple[str, int]]:
    if len(in_the_way) > limits.OBSTACLES:
        raise BadInput(f"At most {limits.OBSTACLES} things can be In The Way, not {len(in_the_way)}.")
    found = []
    for obstacle in in_the_way:
        if isinstance(obstacle, str) and not obstacle.strip(" +").isdecimal():
            name = one_of("obstacle", obstacle, OBSTACLES)
            found.append((name, OBSTACLES[name] if terms.edition.obstacles_differ else 4))
        else:
            score = int(obstacle.strip(" +")[:9]) if isinstance(obstacle, str) else obstacle
            found.append((UNNAMED, limits.whole("An In The Way score", score, 1, 6)))
    return found


def missile_of(model: Model) -> Part:
    """The last missile weapon written. What a rule lets it throw, or it has few of, comes only after its wargear."""
    weapons = [part for part in model.all_parts if part.missile]
    if not weapons:
        raise Impossible(f"'{model}' has nothing to shoot with. Add a missile weapon, such as 'bow'.")
    chosen = [part for part in weapons if set(part.options) & model.told_to_use]
    usual = [part for part in weapons if part.kind is Kind.WARGEAR and not part.cost.uses]
    return (chosen or usual or weapons)[-1]


class Archer(Figure):
    def __init__(
        self, terms: Terms, model: Model, friends: tuple[Model, ...], target: Figure, obstacles: list[tuple[str, int]]
    ) -> None:
        self.weapon, enemies = missile_of(model), (target.model, *target.scene.friends)
        self.charges = model.has("charging") and self.weapon.counts_as("thrown")
        model = model.given(without=("moved",)) if self.charges else model
        super().__init__(terms, Scene(model, friends, enemies, target.model, frozenset({"shooting"}), self.weapon))
        seen = target.scene._replace(enemies=(model, *friends)).against(model, "by a shot")
        self.siege = ask("siege", self.scene)
        if self.siege.has("scatter") and max(target.model.defence, target.model.wounds) >= MIGHTY:
            seen = seen._replace(model=seen.model.with_part(TOO_MIGHTY))
        self.mark = Figure(terms, seen, player=1)  # the target, as this shooter's rules find it
        self.aim, self.cover, self.shot_at = (
            ask("to hit", self.scene),
            ask("in the way", self.scene),
            ask("shot at", seen),
        )
        if problem := self.problem(target.model):
            raise Impossible(f"'{model}' {problem}.")
        self.vitals = self.after_declaring("Heroic Accuracy")
        counts = [shots for shots in self.aim.all("shots") if shots != "D6"]
        self.shots = 1 if self.charges else max([1, *counts, *self.aim.all("again_on_hit")])
        self.rolls_for_shots = self.aim.has("shots", "D6") and not self.charges
        self.stops_on_miss = self.aim.has("again_on_hit") and not counts
        self.obstacles = [each for each in obstacles if each[0] != "model" or not self.shot_at.has("towers")]
        if self.siege.has("arcs"):
            self.obstacles = [each for each in self.obstacles if each[0] == "tree"]
        self.path = (self.to_hit(), *self.scatter(), *(self.in_the_way(score) for _, score in self.obstacles))

    def problem(self, target: Model) -> str:
        model = self.model
        if self.aim.has("forbid"):
            why = self.aim.source("forbid")
            if why == str(self.weapon) and model.has("moved"):
                return f"cannot move and shoot with {self.weapon.name}"
            return f"cannot shoot {EXCUSES.get(why, f'because of {why}')}"
        if self.shot_at.has("forbid"):
            return f"cannot shoot at '{target}', because of {self.shot_at.source('forbid')}"
        is_shielded = target.has("in combat") and not self.shot_at.has("stands_clear")
        if is_shielded and self.in_the_way(4).rolls and not model.has("in combat"):
            return "is Good, so it cannot shoot into combat" if model.profile and model.profile.side == "good" else ""
        if model.has("at the mount") and not (target.mount and self.cover.has("picks_mark")):
            return "cannot aim at the mount: that takes Sharpshooter, and a mounted target"
        return ""

    @property
    def risks_a_friend(self) -> bool:
        """Whether the target's combat is In The Way."""
        is_clear = self.model.has("in combat") or self.siege.has("arcs") or self.shot_at.has("stands_clear")
        return self.mark.model.has("in combat") and not is_clear

    def left_out(self) -> Iterator[str]:
        """What a shot does that needs a table."""
        shot = ask("shot", self.scene)
        if shot.has("both") and self.mark.model.mount and not shot.has("harmless"):
            yield f"{shot.source('both')} (hitting rider and mount at once)"
        for verb in ("flings", "blast", "terrifies", "loader"):
            if self.siege.has(verb):
                yield f"{self.siege.source(verb)} (only in battles)"
        if self.siege.has("arcs") and self.mark.model.has("War Beast"):
            yield f"{self.siege.source('arcs')} (a howdah In The Way)"
        if self.siege.has("both") and self.mark.model.mount and self.mark.never("prone"):
            yield f"{self.weapon.name} (the hit on a mount that stays standing)"

    @property
    def hits_on(self) -> int:
        needs = max(2, self.aim.least("value", self.model.shoot)) + self.aim.total("worsens")
        return min(6, max(needs, self.shot_at.most("only_on")))

    def to_hit(self) -> Test:
        natural, modifier = self.shot_at.has("natural_only"), self.aim.total("add") + self.shot_at.total("add")
        if natural or self.shot_at.has("only_on"):
            modifier = 0 if natural else min(0, modifier)
        six = NATURAL_SIX if self.aim.has("six_wounds") or self.shot_at.has("weak_spot") else 6
        marks = tuple(dict.fromkeys((self.hits_on, *[six] * (six > 6))))
        how = {"floor": self.terms.floor, "fixed": ((6, six),), "might_helps": not natural}
        return test("To Hit", marks, modifier, self.aim.reroll, **how)

    def scatter(self) -> list[Test]:
        """On a 1 the enemy lets the shot miss."""
        return [test("Scatter", (2,), 0, self.siege.reroll)] if self.siege.has("scatter") else []

    def in_the_way(self, score: int) -> Test:
        if self.cover.has("passes"):
            return test(IN_THE_WAY, (1,), fixed=tuple((face, 6) for face in range(1, 7)))
        needs = (self.cover.least("needs", score),)
        has_own_might = not self.model.has("object")  # a veteran's is not for this roll
        return test(IN_THE_WAY, needs, self.cover.total("add"), self.cover.reroll, might_helps=has_own_might)

    def at(self, mark: Figure, on_mount: bool) -> Scene:
        """Its scene when the shot has found a rider, a mount or a passenger."""
        return self.scene.against(mark.model.as_mount, "at a mount") if on_mount else self.scene.against(mark.model)

    def wound_needs(self, mark: Figure, seen: Scene, on_mount: bool) -> tuple[int, int, tuple[int, ...]]:
        ruling = ask("shot", self.at(mark, on_mount))
        strength = strength_with(ruling, self.weapon.missile)
        defence = defence_of(seen.stating("at a mount") if on_mount else seen)
        harmless = ruling.has("harmless") or (self.weapon.counts_as("fiery") and mark.never("burnt"))
        return strength, defence, () if harmless else needs_with(ruling, wound_chart(strength, defence)) or (0,)

    def to_wound(self, mark: Figure, seen: Scene, on_mount: bool) -> tuple[Test, ...]:
        needs = self.wound_needs(mark, seen, on_mount)[2]
        ruling = ask("shot", self.at(mark, on_mount))
        return ruled_to_wound(self.terms, ruling, tuple(filter(None, needs))) if needs else (CANNOT,)

    def told(self) -> Iterator[Line | str]:
        model, mark = self.model, self.mark
        yield Line(self.scene, ("to hit",), f"{model.name} To Hit with {self.weapon.name} ({self.hits_on}+)")
        if self.siege.has("scatter"):
            yield Line(self.scene, ("siege",), "Scatter (2+)")
        yield Line(mark.scene, ("shot at", "model"))
        yield Line(self.scene, ("might", "profile"))
        yield from self.unlisted("Heroic Accuracy")
        passed = list(self.obstacles)
        if self.risks_a_friend:
            passed.append(("the combat", 4))
        picks_one = bool(mark.model.mount) and not self.siege.has("both")
        if picks_one:
            passed.append(("the mount", rider_on(mark.model)))
        yield from (Line(self.scene, ("in the way",), f"In The Way, {name} ({score}+)") for name, score in passed)
        for on_mount in (False, True) if picks_one else (False,):
            strength, defence, needs = self.wound_needs(mark, mark.scene, on_mount)
            name, words = (
                (mark.model.as_mount if on_mount else mark.model).name,
                needs_in_words(tuple(filter(None, needs))),
            )
            yield Line(
                self.at(mark, on_mount), ("shot",), f"To Wound {name}, Strength {strength} against {defence} ({words})"
            )
            yield Line(mark.scene.stating("at a mount") if on_mount else mark.scene, ("defence",))
            yield from mark.hurt_lines(on_mount)
        shot = ask("shot", self.scene)
        unless = "".join(
            f" unless it pays a {store}" for store in ("Will", "Fate") if shot.has(f"unless_{store.lower()}")
        )
        for name in shot.all("inflicts"):
            if name != "prone":
                yield f"A hit by {self.weapon.name} leaves the target {name}{unless}: add '{name}' to see what follows."


def rider_on(target: Model) -> int:
    """The score that hits a rider and not the mount."""
    return 5 if target.mount and target.mount.has("Monster") else 4
