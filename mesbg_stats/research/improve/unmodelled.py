"""A unit must not be dropped because it looks weak without rules that are not modelled."""

from collections import Counter

from ...battles.setup.forces import Force, Troop
from ...battles.setup.left_out import Setting, left_out_for
from ...combat.conditions import Kind
from ...combat.powers import Powers
from ..field.arena import Arena
from .candidate import Candidate

COMMON_TO_MANY = ("(never called)",)  # so they protect no unit
SPARED = 3 / 4  # of the models of a protected unit, a change must keep so many


def rules_by_troop(force: Force, arena: Arena) -> list[tuple[Troop, list[str]]]:
    """The rules that are not modelled, less those that every model has, which are the army's."""
    friends = [troop.model for troop in force.troops]
    enemies = list({troop.model.name: troop.model for each in arena.opponents for troop in each.force.troops}.values())
    found = [[*left_out_for(model, Setting(friends, enemies)), *Powers([Kind(model, 0)]).left_out] for model in friends]
    of_all = set(found[0]).intersection(*found) if force.size > 1 else set()
    own = ([rule for rule in dict.fromkeys(rules) if rule not in of_all] for rules in found)
    return list(zip(force.troops, own, strict=True))


def units_rules(force: Force, arena: Arena) -> Counter[str]:
    """How many models have each."""
    found = Counter[str]()
    for troop, rules in rules_by_troop(force, arena):
        found.update(dict.fromkeys(rules, troop.number))
    return found


class Protection:
    """Says whether a list keeps enough of the first list's units that have such rules."""

    def __init__(self, start: Candidate, arena: Arena) -> None:
        self.protected = Counter[str]()
        self.spared: set[str] = set()  # units for whose sake a change was not tried
        for troop, rules in rules_by_troop(start.force, arena):
            if troop.model.name in start.units and not all(rule.endswith(COMMON_TO_MANY) for rule in rules):
                self.protected[troop.model.name] += troop.number

    def __call__(self, candidate: Candidate) -> bool:
        lost = {name for name, count in self.protected.items() if candidate.units[name] < SPARED * count}
        self.spared |= lost
        return not lost
