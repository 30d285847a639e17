"""Resolve the rulebook into the tables that compiled code reads."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ..models.model import Model
from ..phases.terms import Terms
from ..rulebook.hooks import NOT_MODELLED
from ..rulebook.parts import Part
from .compiled import at
from .compiled import records as r
from .conditions import AFFLICTIONS, EVERY_BIT, Conditions, Kind, View
from .effects import Effects, Held, plain
from .formulas import Atom, given, looks_at
from .kinds import PLAYS, numbers_of, play_of, with_best_grip
from .powers import Powers
from .rulings import Pages

WITHOUT_A_TARGET = ("model", "fight", "strength", "attacks", "heroic action", "duel", "backlash", "fading")
ONLY_ON_A_TABLE = (
    *("jump", "leap", "climb", "swim", "to hit", "shot at", "in the way", "shot"),
    *("intelligence", "charge", "charged", "cast", "resist"),
)
AROUND_THE_STRIKES = ("before duel", "duel", "fading", "end phase")
NEAR = (r.NEAR_FRIEND, r.NEAR_ENEMY)


class Tables:
    """The rules for two sides. Each model given is a kind, in order, and then come the riders on foot.

    `on_a_table` is for battles. Without it there is one combat, in which every aura reaches and nobody shoots or casts.
    With `whole=False`, as in a `LineUp`, side a has already won the duel, and only its strikes are played.
    """

    def __init__(
        self,
        terms: Terms,
        a: Sequence[Model],
        b: Sequence[Model],
        plays: Sequence[str] = ("best", "best"),
        *,
        on_a_table: bool = True,
        whole: bool = True,
    ) -> None:
        self.whole = whole
        kinds = [
            Kind(with_best_grip(model) if play_of(model, plays[side]) == "best" else model, side)
            for side, models in enumerate((a, b))
            for model in models
        ]
        riders = [number for number, kind in enumerate(kinds) if kind.model.mount]
        kinds += [kinds[number]._replace(model=kinds[number].model.on_foot) for number in riders]
        self.models = [kind.model for kind in kinds]
        self.kinds = np.zeros(len(kinds), r.KIND)
        for number, (model, side) in enumerate(kinds):
            for field, value in (
                numbers_of(model) | {"side": side, "play": PLAYS[play_of(model, plays[side])], "on_foot": number}
            ).items():
                self.kinds[field][number] = value
        self.kinds["on_foot"][riders] = range(len(kinds) - len(riders), len(kinds))

        powers = Powers(kinds if on_a_table else ())
        self.powers = powers.of_kind  # for each kind
        self.conditions = Conditions(kinds, on_a_table, self.possible_facts(powers.codes, on_a_table))
        self.effects = Effects(self.conditions, powers.under or [{}] * len(kinds), len(powers.codes))
        self.writer, self.seen = Pages(terms.edition), [0] * len(kinds)
        self.pages = np.zeros((len(kinds), len(kinds), at.POWERS + len(powers.codes)), np.int32)
        for number in range(len(kinds)):
            self.write_rules(number)
            self.write_powers(number, powers)
        shared = self.terms_record(terms, powers)
        self.write_sights(shared)
        self.aura_inches = np.array([sight.inches for sight in self.conditions.sights])  # by bit, from base to base
        self.rules = r.Rules(shared, self.kinds, self.pages, *self.writer.arrays())
        crowded = [f"auras and conditions beyond the first {r.AURAS}"] * self.conditions.too_many
        # What compiled play leaves out, beyond what each model names for itself.
        self.not_modelled = (*self.writer.left_out, *self.effects.left_out, *powers.left_out, *crowded)

    def possible_facts(self, powers: Iterable[Part], on_a_table: bool) -> int:
        """Compiled code need not ask about what nothing here can bring about."""
        everyone = [each for model in self.models for each in (model, *model.near, *model.near_enemies)]
        parts = [*powers, *(part for model in everyone for part in model.all_parts)]
        inflicted = {AFFLICTIONS.get(effect.get("inflicts"), 0) for part in parts for effect in part.effects}
        stated = int(np.bitwise_or.reduce(self.kinds["facts"] | self.kinds["first_facts"]))
        rare = r.HELPLESS | r.ABLAZE | r.BANNER | (0 if on_a_table else r.CHARGING | r.TRAPPED | r.IN_SHIELDWALL)
        return EVERY_BIT & ~rare | stated | sum(inflicted) | r.TRANSFIXED * (r.PARALYSED in inflicted)

    def page(self, number: int, hook: int, held: Iterable[Held]) -> int:
        held = list(held)
        for formula, _ in held:
            self.seen[number] |= looks_at(formula, r.SEEN)
        page = self.writer.page(held)
        self.kinds["points"][number] |= bool(page) << min(hook, at.POWERS)
        return page

    def enemies_of(self, number: int) -> list[int]:
        kinds = self.conditions.kinds
        return [other for other, kind in enumerate(kinds) if kind.side != kinds[number].side]

    def write_rules(self, number: int) -> None:
        conditions = self.conditions
        for hook, name in enumerate(at.NAMES):
            if name in ONLY_ON_A_TABLE and not conditions.on_a_table:
                continue
            if name in AROUND_THE_STRIKES and not self.whole:
                beaten = name == "duel" and conditions.kinds[number].side == 1
                self.pages[number, :, hook] = self.page(number, hook, [(beaten, plain(name, sits_out=True))])
                continue
            conditions.asked_of_target = False
            self.pages[number, :, hook] = self.page(number, hook, self.effects.at(conditions.view(number, name)))
            for enemy in self.enemies_of(number) if conditions.asked_of_target and name not in WITHOUT_A_TARGET else ():
                held = self.effects.at(conditions.view(number, name, enemy))
                self.pages[number, enemy, hook] = self.page(number, hook, held)
        for hook in (at.EARLY_CHOICES, at.LATE_CHOICES):
            choices = self.effects.choices(conditions.view(number), late=hook == at.LATE_CHOICES)
            self.pages[number, :, hook] = self.page(number, hook, choices)

    def write_powers(self, number: int, powers: Powers) -> None:
        known = {spell.code for spells in powers.of_kind[number : number + 1] for spell in spells}
        for part, code in powers.codes.items():
            for enemy in self.enemies_of(number) if code in known else ():
                held = self.power(part, self.conditions.view(number, "power", enemy))
                self.pages[number, enemy, at.POWERS + code] = self.page(number, at.POWERS, held)

    def power(self, part: Part, view: View) -> Iterator[Held]:
        for effect in part.effects:
            if effect.hook == "power" and not effect.get(NOT_MODELLED):
                yield self.conditions.all_hold(effect.when, view, effect), effect
            elif effect.hook == "battle":
                self.writer.left_out[f"{part} ({effect.get(NOT_MODELLED)})"] = None
        yield from self.effects.at(view)
        yield part.counts_as("fiery"), plain("model", never="burnt")

    def write_sights(self, shared: r.Record) -> None:
        """What each kind shows to others, and looks for in them."""
        sights = self.conditions.sights
        for sight, bit in sights.items():
            shared["sees"][sight.whom] |= 1 << bit
        near = int(shared["sees"][r.NEAR_FRIEND] | shared["sees"][r.NEAR_ENEMY])
        for number, kind in enumerate(self.kinds):
            shown = [
                (formula, 1 << bit) for sight, bit in sights.items() for who, formula in sight.shown if who == number
            ]
            self.pages[number, :, at.SHOWS] = self.page(
                number, at.SHOWS, ((f, plain("shows", bits=b)) for f, b in shown)
            )
            for formula, bit in shown:
                own = given(formula, Atom(r.FACTS, r.BANNER), False)
                kind["gives"] |= bit & near if own else 0
                shared["banners"][kind["side"]] |= 0 if own else bit & near
            kind["heeds"] = self.seen[number] & near
            second_hand = any(looks_at(formula, r.SEEN) & ~near for formula, _ in shown)
            kind["looks"] = 2 if second_hand else bool(self.seen[number] & ~near)
        self.kinds["gives"] |= self.kinds["gives"][self.kinds["on_foot"]]

    @staticmethod
    def terms_record(terms: Terms, powers: Powers) -> r.Record:
        edition, shared = terms.edition, np.zeros(1, r.TERMS)[0]
        shared["floor"], shared["ones_fail"] = terms.floor, "ones-always-fail" in terms.readings
        shared["price"], shared["lasting"] = terms.price, powers.lasting
        shared["strike_die"], shared["strength_die"] = edition.heroic_strike_die, edition.heroic_strength_die
        shared["two_sixes"], shared["strikes_support"] = (
            edition.heroic_defence_needs_two_sixes,
            edition.monsters_strike_support,
        )
        for field in ("piercing_die", "stun_on", "stun_monster_on"):
            shared[field] = getattr(edition, field)
        return shared
