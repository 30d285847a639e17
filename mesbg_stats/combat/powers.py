"""The magical powers that compiled code can play, and the effects that bear on each."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ..models.catalogue import catalogue_for
from ..rulebook.parts import Effect, Part
from ..rulebook.parts import Kind as Shelf
from ..rulebook.profile import Power
from ..rulebook.verbs import NOT_MODELLED
from .compiled.records import MOST_POWERS
from .conditions import Conditions, Kind
from .effects import Effects, Held, plain

POWER_HOOKS = ("power", "power in battle")


class Spell(NamedTuple):
    """A power, as one kind of caster has it."""

    name: str
    needs: int
    inches: float
    target: str  # "enemy", "enemies", "line", "friend" or "self"
    code: int  # the same for all the casters of one side
    duration: str
    leaves: bool  # a situation of its own name, which its target is then under
    part: Part


def situation_left_by(power: Power, caster: Kind) -> Part | None:
    part = catalogue_for(caster.model.edition).rules.known(power.name)
    return part if part and part.kind is Shelf.SITUATION else None


def acts(power: Part) -> bool:
    return any(effect.hook in POWER_HOOKS and not effect.get(NOT_MODELLED) for effect in power.effects)


def is_channelled(effect: Effect) -> bool:
    """Whether an effect belongs to a power's channelled form, which no battle calls for."""
    traits = (trait for each in effect.when if each.wanted for traits in each.selector for trait in traits)
    return any(trait.name == "Heroic Channelling" for trait in traits)


class Powers:
    def __init__(self, kinds: Sequence[Kind]) -> None:
        self.kinds = kinds
        self.codes: dict[tuple[Part, int], int] = {}  # by power and side
        self.of_kind: list[list[Spell]] = [[] for _ in kinds]
        self.under: list[dict[int, Part]] = [{} for _ in kinds]  # the situations that each kind can be put in, by code
        self.left_out: dict[str, None] = {}
        self.lasting = 0  # a bit for each whose situation can outlast a turn
        for caster, kind in enumerate(kinds):
            for power in kind.model.powers:
                if not self.add(caster, power):
                    self.left_out[f"{power.name} (never cast)"] = None

    @property
    def parts(self) -> list[Part]:
        return [part for part, _ in self.codes]

    def add(self, caster: int, power: Power) -> bool:
        """Give a kind one of its powers, if that can be played."""
        model, side = self.kinds[caster]
        part = catalogue_for(model.edition).rules.known(power.name, Shelf.POWER)
        situation = situation_left_by(power, self.kinds[caster])
        if not part or not part.target or not (situation or acts(part)):
            return False
        inches = part.range if part.target == "line" else power.range
        is_full = len(self.codes) == MOST_POWERS and (part, side) not in self.codes
        if is_full or (not inches and part.target != "self"):
            return False
        code = self.codes.setdefault((part, side), len(self.codes))
        spell = Spell(str(part), power.casting, inches, part.target, code, part.duration, bool(situation), part)
        self.of_kind[caster].append(spell)
        for effect in part.effects:
            if is_channelled(effect):
                continue
            if effect.get(NOT_MODELLED):
                self.left_out[f"{part} ({effect.get(NOT_MODELLED)})"] = None
            elif effect.hook not in POWER_HOOKS:
                self.left_out[f"{part} (what it does at '{effect.hook}')"] = None
        if situation:
            for target in self.targets_of(caster, spell):
                self.under[target][code] = situation
            if spell.duration != "temporary":
                self.lasting |= 1 << code
        return True

    def targets_of(self, caster: int, spell: Spell) -> list[int]:
        """The kinds that a power can reach."""
        if spell.target == "self":
            return [caster]
        side = self.kinds[caster].side
        sides = {"friend": [side], "line": [0, 1]}.get(spell.target, [1 - side])
        return [number for number, kind in enumerate(self.kinds) if kind.side in sides]


@contextmanager
def casting(conditions: Conditions, caster: int, spell: Spell) -> Iterator[None]:
    """For a while, a caster has its power as one of its parts, so that conditions can ask which power it is."""
    kinds = conditions.kinds
    model, side = kinds[caster]
    conditions.kinds = [*kinds[:caster], Kind(model.with_part(spell.part), side), *kinds[caster + 1 :]]
    yield
    conditions.kinds = kinds


def working_of(effects: Effects, caster: int, spell: Spell, target: int) -> list[Held]:
    """What a power does to one kind of target, with what its caster's rules add."""
    conditions = effects.conditions
    held: list[Held] = []
    with casting(conditions, caster, spell):
        view = conditions.view(caster, "power", target)
        for effect in spell.part.effects:
            if effect.hook in POWER_HOOKS and not effect.get(NOT_MODELLED):
                held.append((conditions.all_hold(effect.when, view, effect), effect))
        held += effects.at(view)
    held.append((spell.part.counts_as("fiery"), plain("model", never="burnt")))
    return held


def resistance_to(effects: Effects, caster: int, spell: Spell, target: int) -> list[Held]:
    with casting(effects.conditions, caster, spell):
        return effects.at(effects.conditions.view(target, "resist", caster))
