"""The effects that can reach each kind of model at each hook, each with the formula under which it holds."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from ..models.catalogue import catalogue_for
from ..models.model import VEHICLES, Model
from ..phases.fight.declarations import FIGHT_HOOKS
from ..rulebook.book import common_rules
from ..rulebook.hooks import HOOKS
from ..rulebook.parts import ENEMIES, FRIENDS, MOMENTS, SELF, Effect, Kind, Part, Use
from ..rulebook.verbs import ACTIONS, GRANT, IGNORE, NOT_MODELLED
from .compiled.codes import HOOK_NUMBERS, Hook, Whom, Word
from .compiled.records import AURAS, CHOICES
from .conditions import ON_A_TABLE, PASSING, Conditions, View
from .formulas import Formula, all_of, any_of, negated, whether
from .ploys import IN_COMBAT, ON_WINNING, effects_of, is_for_army, moments_of, touch_of

Held = tuple[Formula, Effect]
PowerCodes = Mapping[tuple[str, int], int]  # by name and side
Owners = dict[int | None, Formula]  # when each kind has an aura

AT_A_DISTANCE = ("to hit", "shot at", "in the way", "shot", "siege", "charge", "charged", "cast", "resist", "power")
NEVER_ASKED = {name for name, number in HOOK_NUMBERS.items() if number not in list(Hook)}
MODEL_VERBS = [verb for verb in HOOKS["model"].verbs if verb != GRANT]  # a granted rule has effects of its own
WITH_AN_AURA = ("Heroic Accuracy", "Heroic Resolve")
ANY_NUMBER = 99  # of uses


def plain(hook: str, **does: Any) -> Effect:
    """Something that the procedure itself knows, in the form of an effect."""
    return Effect(hook, tuple(does.items()), "", frozenset(), repr(does))


def with_courage_of(owner: Model, effect: Effect) -> Effect:
    if effect.get("value") != "source":
        return effect
    does = dict(effect.does) | {"value": owner.courage}
    return effect._replace(does=tuple(does.items()))


def has_elven_weapon(model: Model) -> bool:
    return bool(model.weapon and model.weapon.counts_as("Elven"))


def is_kept_weapon(part: Part) -> bool:
    """Whether a thrown weapon has few uses, and so is kept for a charge that is worth one."""
    return bool(part.missile and part.counts_as("thrown") and part.cost.uses)


def grants(model: Model, action: str) -> bool:
    """Whether one of a model's rules may let anyone declare an action."""
    effects = model.effects.get("heroic action", ())
    return any(effect.get("copies") or action in (effect.get("free"), effect.get("allows")) for effect in effects)


def knows(model: Model, action: str) -> bool:
    return grants(model, action) or bool(model.profile and action in model.profile.heroic_actions)


class Effects:
    """`under` gives, for each kind, the situations that powers can put it in, by their codes."""

    def __init__(
        self, conditions: Conditions, under: Sequence[Mapping[int, Part]], powers: int, codes: PowerCodes
    ) -> None:
        self.conditions = conditions
        self.powers = powers
        self.codes = codes
        self.given: list[dict[str, None]] = [
            {} for _ in conditions.kinds
        ]  # the situations that a choice can put each in
        self.options: dict[Use, int] = {}
        self.left_out: dict[str, None] = {}
        self.owned: list[dict[str, list[Held]]] = [defaultdict(list) for _ in conditions.kinds]
        self.auras: dict[str, dict[tuple[Effect, int], Owners]] = defaultdict(dict)  # by hook, then effect and side
        if conditions.on_a_table:
            self.add_ploys()
        for number in range(len(conditions.kinds)):
            for had, part in self.parts(conditions.view(number), under[number]):
                for effect in part.effects:
                    if had and not effect.get(NOT_MODELLED):
                        self.add(number, had, effect)

    def add_ploys(self) -> None:
        """Note the situations that ploys bring about, and whom each may touch."""
        brought = self.conditions.brought
        for number, (model, _) in enumerate(self.conditions.kinds):
            for part in model.all_parts:
                if not part.options or not self.is_ploy(model, part):
                    continue
                for use in part.options:
                    bit = self.option_bit(use)
                    for effect in effects_of(part, use):
                        if effect.hook == "instead of strikes" and effect.to != SELF:
                            self.left_out[f"{part} (letting others give up their strikes)"] = None
                        elif effect.get("brings"):
                            brought[use.name] = brought.get(use.name, 0) | bit
                        elif effect.hook == "chosen":
                            self.note_choice(number, effect)
                        else:
                            self.add(number, True, touch_of(effect, moments_of(part), bit))

    def note_choice(self, number: int, effect: Effect) -> None:
        """Note what may become of the models that a kind can choose."""
        conditions = self.conditions
        conditions.may_daze |= bool(effect.get("dazes"))
        situation = effect.get("becomes")
        if not situation:
            return
        conditions.brought[situation] = conditions.brought.get(situation, 0) | self.situation_bit(situation)
        model, side = conditions.kinds[number]
        for other, kind in enumerate(conditions.kinds):
            is_reached = (
                kind.model.name == model.name if effect.to == SELF else (kind.side != side) == (effect.to == ENEMIES)
            )
            if is_reached:
                self.given[other][situation] = None

    def situation_bit(self, situation: str) -> int:
        return self.option_bit(Use(situation, situation))

    def with_choice(self, effect: Effect, option: Use, side: int) -> Effect:
        """An effect on a chosen model, with the numbers that stand for its option, its reach and its names."""
        does = dict(effect.does)
        does["bits"] = self.option_bit(option)
        does["choice_reach"] = round(100 * effect.within)
        if "becomes" in does:
            does["situation"] = self.situation_bit(does.pop("becomes"))
        if (does.get("casts", ""), side) in self.codes:  # or else it is named as left out
            does["power"] = 1 + self.codes[does.pop("casts"), side]
        return effect._replace(does=tuple(does.items()))

    def is_ploy(self, model: Model, part: Part) -> bool:
        """A model that is told to give up its strikes always does."""
        moments = moments_of(part)
        is_forced = ON_WINNING in moments and not model.told_to_use.isdisjoint(part.options)
        return self.conditions.on_a_table and IN_COMBAT not in moments and not is_forced and not is_kept_weapon(part)

    def add(self, number: int, had: Formula, effect: Effect) -> None:
        model, side = self.conditions.kinds[number]
        if effect.hook in NEVER_ASKED:
            self.left_out[effect.source] = None
        if effect.get("impact") and self.conditions.on_a_table and model.has(*VEHICLES):
            effect = effect._replace(hook="trample")
        effect = with_courage_of(model, effect)
        if effect.hook == "chosen" and effect.option:
            effect = self.with_choice(effect, effect.option, side)
        self.owned[number][effect.hook].append((had, effect))
        if effect.to != SELF:
            owners = self.auras[effect.hook].setdefault((effect, side), {})
            owners[number] = any_of([owners.get(number, False), had])

    def parts(self, view: View, under: Mapping[int, Part]) -> Iterator[tuple[Formula, Part]]:
        """The parts that a kind has, or may come to have."""
        model = view.model
        passing = [*PASSING, *ACTIONS]
        for own in model.all_parts:
            if own.name not in passing:
                yield True, own
        if self.conditions.on_a_table:
            passing += [name for name in ON_A_TABLE if not model.has(name)]
            passing.append("in a challenge")
        for name in passing:
            part = common_rules(model.edition).find(name)
            if part and part.effects and self.may_come_to(model, name):
                yield self.conditions.has(view, name), part
        for code, situation in under.items():
            yield whether(Word.USING, 1 << code), situation
        assert view.kind is not None
        for name in self.given[view.kind]:
            given = catalogue_for(model.edition).rules.known(name)
            if given and not model.has(name):
                yield self.conditions.has(view, name), given

    def may_come_to(self, model: Model, name: str) -> bool:
        """False for a heroic action that a model could never declare."""
        if name == "in a challenge":
            return model.has("Hero") and any(knows(each, "Heroic Challenge") for each, _ in self.conditions.kinds)
        if name not in ACTIONS or model.has(name) or name == "Heroic Defence":
            return True
        is_granted = any(grants(each, name) for each, _ in self.conditions.kinds)
        return is_granted or (model.might > 0 and (name not in WITH_AN_AURA or knows(model, name)))

    def option_bit(self, use: Use) -> int:
        place = self.options.setdefault(use, self.powers + len(self.options))
        if place >= AURAS:
            self.left_out[str(use)] = None
            return 0
        return 1 << place

    def is_cast(self, effect: Effect, owner: View, user: View) -> Formula:
        """Whether the model that has a rule is able to use it, and does."""
        needed = []
        if effect.active:
            needed.append(negated(self.conditions.has_lost_active_rules(owner)))
        if effect.option:
            needed.append(whether(Word.USING, self.option_bit(effect.option), user.is_enemy))
        return all_of([*needed, self.conditions.all_hold(effect.provided, owner, effect)])

    def casts(self, effect: Effect, owners: Owners, owner: View) -> Formula:
        if owner.kind not in owners:
            return False
        return all_of([owners[owner.kind], self.is_cast(effect, owner, owner)])

    def own(self, hook: str, view: View) -> Iterator[Held]:
        assert view.kind is not None
        for had, effect in self.owned[view.kind].get(hook, ()):
            if effect.to in (SELF, FRIENDS):
                yield all_of([had, self.is_cast(effect, view, view)]), effect

    def from_outside(self, hook: str, view: View) -> Iterator[Held]:
        """The auras of the models that a question's text puts near."""
        outsiders = [View(model, view.side, None) for model in view.model.near]
        outsiders += [View(model, 1 - view.side, None) for model in view.model.near_enemies]
        for enemy, side in self.conditions.kinds:
            if side != view.side:
                outsiders += [View(model, side, None) for model in enemy.near]
        for owner in outsiders:
            for effect in owner.model.effects.get(hook, ()):
                is_aura = effect.within and effect.to != SELF and not effect.get(NOT_MODELLED)
                if is_aura and (effect.to == ENEMIES) == (owner.side != view.side):
                    yield self.is_cast(effect, owner, view), with_courage_of(owner.model, effect)

    def from_others(self, hook: str, view: View) -> Iterator[Held]:
        """The auras of the other models of the two sides."""
        for (effect, side), owners in self.auras.get(hook, {}).items():
            is_for_this_side = (effect.to == ENEMIES) == (side != view.side)
            if is_for_this_side and self.conditions.all_hold(effect.when, view, effect) is not False:
                yield self.aura_reaches(effect, owners, view), effect

    def aura_reaches(self, effect: Effect, owners: Owners, view: View) -> Formula:
        conditions = self.conditions
        casts = partial(self.casts, effect, owners)
        if effect.within:
            whom = Whom.NEAR_ENEMY if effect.to == ENEMIES else Whom.NEAR_FRIEND
            return conditions.sees(view, whom, casts, effect.within, effect.overlap)
        if effect.to != ENEMIES:
            return conditions.sees(view, Whom.FRIEND, casts)
        if view.hook in AT_A_DISTANCE:
            target = conditions.target_of(view)
            return casts(target) if target and owners.get(target.kind) is True else False
        is_engaged = negated(conditions.has(view, "supporting"))
        return all_of([is_engaged, conditions.sees(view, Whom.ENGAGED_ENEMY, casts)])

    def reaching(self, hook: str, view: View, verbs: Sequence[str] = ()) -> list[Held]:
        """The effects at a hook that can hold: all of them, or those with one of some verbs."""
        held: list[Held] = []
        for reaches, effect in (*self.own(hook, view), *self.from_outside(hook, view), *self.from_others(hook, view)):
            is_wanted = not verbs or any(effect.get(verb) for verb in verbs)
            if reaches and is_wanted:
                holds = all_of([reaches, self.conditions.all_hold(effect.when, view, effect)])
                if holds:
                    held.append((holds, effect))
        return held

    def at(self, view: View) -> list[Held]:
        """All that bears on the ruling at a view's hook."""
        conditions = self.conditions
        if view.hook == "model":
            verbs = MODEL_VERBS if conditions.on_a_table else [verb for verb in MODEL_VERBS if verb != "can"]
            held = self.reaching("model", view, verbs)
        else:
            held = self.reaching(view.hook, view)
        if held:
            held += self.reaching("model", view, [IGNORE])
        if view.hook == "struck":
            held.append((conditions.has(view, "trapped"), plain("struck", trapped=True)))
        if view.hook == "duel":
            held.append((conditions.by_stance(view, has_elven_weapon), plain("duel", elven=True)))
        return held

    def choices(self, view: View, late: bool) -> Iterator[Held]:
        """The options that a kind may take before the duel, or after it, each while it could do something."""
        model = view.model
        holders = [(holder, part) for holder in (model, *model.near) for part in holder.all_parts if part.options]
        for slot, (holder, part) in enumerate(holders):
            if is_kept_weapon(part):
                continue
            hooks = {effect.hook for effect in part.effects if effect.option}
            forced = [use for use in part.options if use in model.told_to_use]
            replaces_strikes = "instead of strikes" in hooks
            needs_a_plan = replaces_strikes and not forced  # which only a single fight has
            is_never_chosen = (needs_a_plan and self.conditions.on_a_table) or hooks.isdisjoint(FIGHT_HOOKS)
            is_ploy = holder is model and self.is_ploy(model, part)
            if slot >= CHOICES or (is_never_chosen and self.conditions.on_a_table and not is_ploy):
                self.left_out[f"{part} (never used)"] = None
                continue
            is_late = replaces_strikes or (part.cost.after_duel and "struck" not in hooks)
            if is_ploy or is_never_chosen or is_late != late:
                continue

            uses = part.cost.uses
            will = part.cost.will
            if will and (holder is not model or part.kind is Kind.ARMY_BONUS):  # it is paid from outside the game
                if holder.will < will:
                    continue
                uses = min(uses or ANY_NUMBER, holder.will // will)
                will = 0
            for use in forced or part.options:
                effects = [each for each in part.effects if each.option == use and each.hook in FIGHT_HOOKS]
                gains = [each for each in effects if each.hook != "backlash"] or effects
                helps = any_of(bool(forced) or self.could_help(each, view) for each in gains)
                manner = {"compulsory": bool(forced), "replaces_strikes": replaces_strikes, "brutal": part.cost.brutal}
                yield helps, plain("choice", bits=self.option_bit(use), uses=uses, will_cost=will, slot=slot, **manner)

    def ploys(self, view: View) -> Iterator[Held]:
        """The options that a kind can declare in a battle."""
        model = view.model
        with_options = [part for part in model.all_parts if part.options]
        for slot, part in enumerate(with_options[:CHOICES]):
            if is_kept_weapon(part):
                yield self.kept_weapon(view, part, slot)
            if not self.is_ploy(model, part):
                continue
            forced = [use for use in part.options if use in model.told_to_use]
            for use in forced or part.options:
                effects = effects_of(part, use)
                if not effects:
                    continue
                may_declare = self.conditions.all_hold(part.declaring.by, view, effects[0])
                if part.kind is not Kind.ARMY_BONUS or part.declaring.by:
                    may_declare = all_of([may_declare, negated(self.conditions.has(view, "helpless"))])
                yield may_declare, self.ploy(part, use, slot)

    def kept_weapon(self, view: View, part: Part, slot: int) -> Held:
        """A ploy that is never offered: the rules use it as its model charges."""
        use = part.options[0]
        has_it = self.conditions.all_hold(part.declaring.by, view, part.effects[0])
        is_shield = any(trait.name == "any shield" for each in part.declaring.by for trait in each.traits)
        bits = self.option_bit(use)
        return has_it, plain("choice", bits=bits, uses=part.cost.uses, slot=slot, thrown=True, is_shield=is_shield)

    def ploy(self, part: Part, use: Use, slot: int) -> Effect:
        effects = [effect for effect in effects_of(part, use) if not effect.get("brings") and not effect.get(GRANT)]
        return plain(
            "choice",
            bits=self.option_bit(use),
            rule_bits=sum(map(self.option_bit, part.options)),
            hooks=sum({1 << HOOK_NUMBERS[effect.hook] for effect in effects}),
            moments=sum(1 << MOMENTS.index(moment) for moment in moments_of(part)),
            uses=part.cost.uses,
            will_cost=part.cost.will,
            slot=slot,
            for_army=is_for_army(part),
            spreads=is_for_army(part) or any(effect.to != SELF for effect in effects),
            alternates=part.declaring.alternates,
            once_a_turn=part.declaring.once_a_turn,
            compulsory=part.declaring.compulsory,
            each=any(effect.hook == "chosen" and effect.get("each") for effect in effects),
            brutal=part.cost.brutal,
        )

    def could_help(self, effect: Effect, view: View) -> Formula:
        return self.conditions.all_hold(effect.when if effect.to == SELF else effect.provided, view, effect)
