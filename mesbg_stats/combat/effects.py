"""The effects that can reach each kind of model at each point, each with the formula under which it holds."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..models.model import Model
from ..phases.fight.declarations import FIGHT_HOOKS
from ..rulebook.book import common_rules
from ..rulebook.hooks import IGNORE, NOT_MODELLED
from ..rulebook.parts import ENEMIES, FRIENDS, SELF, Effect, Kind, Part, Use
from .compiled import records as r
from .conditions import ACTIONS, ON_A_TABLE, PASSING, Conditions, View
from .formulas import Formula, all_of, any_of, negated, whether

Held = tuple[Formula, Effect]

AT_A_DISTANCE = ("to hit", "shot at", "in the way", "shot", "charge", "charged", "cast", "resist", "power")
NEVER_ASKED = ("slain", "missed", "refund")  # by compiled code
PLAYED_OUT = ("Heroic Combat", "Heroic Move", "Heroic Shoot")  # a battle does these itself


def plain(hook: str, **does: Any) -> Effect:
    """Something that the procedure itself knows, in the form of an effect."""
    return Effect(hook, tuple(does.items()), "", frozenset(), repr(does))


def with_courage_of(owner: Model, effect: Effect) -> Effect:
    if effect.get("value") != "source":
        return effect
    return effect._replace(does=tuple((dict(effect.does) | {"value": owner.courage}).items()))


class Effects:
    """`under` gives, for each kind, the situations that powers can put it in, by their codes."""

    def __init__(self, conditions: Conditions, under: Sequence[Mapping[int, Part]], powers: int) -> None:
        self.conditions, self.powers = conditions, powers
        self.options: dict[Use, int] = {}
        self.left_out: dict[str, None] = {}
        self.owned: list[dict[str, list[Held]]] = []
        self.auras = defaultdict[str, dict[tuple[Effect, int], dict[int | None, Formula]]](dict)
        for number, (model, side) in enumerate(conditions.kinds):
            self.owned.append(defaultdict(list))
            for had, part in self.parts(conditions.view(number), under[number]):
                for effect in part.effects if had else ():
                    if effect.hook in NEVER_ASKED:
                        self.left_out[effect.source] = None
                    elif not effect.get(NOT_MODELLED):
                        self.owned[number][effect.hook].append((had, with_courage_of(model, effect)))
            for had, effect in (each for held in self.owned[number].values() for each in held if each[1].to != SELF):
                owners = self.auras[effect.hook].setdefault((effect, side), {})
                owners[number] = any_of([owners.get(number, False), had])

    def parts(self, view: View, under: Mapping[int, Part]) -> Iterator[tuple[Formula, Part]]:
        """The parts that a kind has, or may come to have."""
        model, book, on_a_table = view.model, common_rules(view.model.edition), self.conditions.on_a_table
        passing = [name for name in (*PASSING, *ACTIONS) if name not in PLAYED_OUT]
        yield from ((True, part) for part in model.all_parts if part.name not in passing)
        for name in (*passing, *(name for name in ON_A_TABLE if on_a_table and not model.has(name))):
            able = name not in ACTIONS or model.has(name) or name.endswith("Defence") or model.might
            if able and (part := book.find(name)) and part.effects:
                yield self.conditions.has(view, name), part
        yield from ((whether(r.USING, 1 << code), part) for code, part in under.items())

    def option_bit(self, use: Use) -> int:
        bit = self.options.setdefault(use, self.powers + len(self.options))
        if bit >= r.AURAS:
            self.left_out[str(use)] = None
        return 1 << bit if bit < r.AURAS else 0

    def is_cast(self, effect: Effect, owner: View, user: View) -> Formula:
        """Whether the model that has a rule is able to use it, and does."""
        conditions = self.conditions
        lost = effect.active and conditions.has(owner, "helpless")
        used = not effect.option or whether(r.USING, self.option_bit(effect.option), user.is_enemy)
        return all_of([negated(lost), used, conditions.all_hold(effect.provided, owner, effect)])

    def own(self, hook: str, view: View) -> Iterator[Held]:
        assert view.kind is not None
        for had, effect in self.owned[view.kind].get(hook, ()):
            if effect.to in (SELF, FRIENDS):
                yield all_of([had, self.is_cast(effect, view, view)]), effect

    def from_outside(self, hook: str, view: View) -> Iterator[Held]:
        """The auras of the models that a question's text puts near."""
        enemies = [kind.model for kind in self.conditions.kinds if kind.side != view.side]
        beyond = (*view.model.near_enemies, *(friend for enemy in enemies for friend in enemy.near))
        for models, hostile in ((view.model.near, False), (beyond, True)):
            for model in models:
                for effect in model.effects.get(hook, ()):
                    reaches = effect.within and effect.to != SELF and (effect.to == ENEMIES) == hostile
                    if reaches and not effect.get(NOT_MODELLED):
                        owner = View(model, view.side ^ hostile, None)
                        yield self.is_cast(effect, owner, view), with_courage_of(model, effect)

    def from_others(self, hook: str, view: View) -> Iterator[Held]:
        conditions = self.conditions
        for (effect, side), owners in self.auras.get(hook, {}).items():
            hostile = effect.to == ENEMIES
            if hostile != (side != view.side) or conditions.all_hold(effect.when, view, effect) is False:
                continue

            def casts(owner: View, effect: Effect = effect, owners: dict[int | None, Formula] = owners) -> Formula:
                return owner.kind in owners and all_of([owners[owner.kind], self.is_cast(effect, owner, owner)])

            if effect.within:
                yield conditions.sees(view, r.NEAR_ENEMY if hostile else r.NEAR_FRIEND, casts, effect.within), effect
            elif not hostile:
                yield conditions.sees(view, r.FRIEND, casts), effect
            elif view.hook in AT_A_DISTANCE:
                target = conditions.target_of(view)
                yield target is not None and owners.get(target.kind) is True and casts(target), effect
            else:
                engaged = negated(conditions.has(view, "supporting"))
                yield all_of([engaged, conditions.sees(view, r.ENGAGED_ENEMY, casts)]), effect

    def reaching(self, hook: str, view: View, only: str = "") -> list[Held]:
        found = (*self.own(hook, view), *self.from_outside(hook, view), *self.from_others(hook, view))
        held = (
            (all_of([formula, self.conditions.all_hold(effect.when, view, effect)]), effect)
            for formula, effect in found
            if formula and (not only or effect.get(only))
        )
        return [each for each in held if each[0]]

    def at(self, view: View) -> list[Held]:
        hook, conditions = view.hook, self.conditions
        held = self.reaching(hook, view, "never" if hook == "model" else "")
        if held:
            held += self.reaching("model", view, IGNORE)
        if hook == "struck":
            held.append((conditions.has(view, "trapped"), plain(hook, trapped=True)))
        if hook == "duel":
            elven = conditions.by_stance(view, lambda model: bool(model.weapon and model.weapon.counts_as("Elven")))
            held.append((elven, plain(hook, elven=True)))
        return held

    def choices(self, view: View, late: bool) -> Iterator[Held]:
        """The options that a kind may take before the duel, or after it, each while it could do something."""
        model = view.model
        holders = [(holder, part) for holder in (model, *model.near) for part in holder.all_parts if part.options]
        for slot, (holder, part) in enumerate(holders):
            hooks = {effect.hook for effect in part.effects if effect.option}
            instead = "instead of strikes" in hooks
            forced = [use for use in part.options if use in model.told_to_use]
            if slot >= r.CHOICES or (
                self.conditions.on_a_table and ((instead and not forced) or hooks.isdisjoint(FIGHT_HOOKS))
            ):
                self.left_out[f"{part} (never used)"] = None
                continue
            uses, will = part.cost.uses, part.cost.will
            if will and (holder is not model or part.kind is Kind.ARMY_BONUS):  # it is paid from outside the game
                if holder.will < will:
                    continue
                uses, will = min(uses or 99, holder.will // will), 0
            if late != (instead or (part.cost.after_duel and "struck" not in hooks)) or (instead and not forced):
                continue
            for use in forced or part.options:
                effects = [each for each in part.effects if each.option == use and each.hook in FIGHT_HOOKS]
                helps = any_of(bool(forced) or self.could_help(each, view) for each in effects)
                yield helps, plain("choice", bits=self.option_bit(use), uses=uses, will=will, slot=slot)

    def could_help(self, effect: Effect, view: View) -> Formula:
        return self.conditions.all_hold(effect.when if effect.to == SELF else effect.provided, view, effect)
