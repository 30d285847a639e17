"""Resolve the rulebook into the tables that compiled code reads."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np

from ..engine.records import new_array, new_record
from ..models.model import Model
from ..phases.terms import Terms
from ..phases.wounds import wound_chart
from ..rulebook.hooks import BETWEEN_FRIENDS, HOOKS
from ..rulebook.parts import SELF, Effect, Part
from ..rulebook.table_hooks import MUSTERING
from ..rulebook.verbs import ACTION_BITS, AFFLICTION_BITS
from .compiled.codes import HOOK_NUMBERS, Fact, Hook, Whom, Word
from .compiled.notes import Note, Planning
from .compiled.records import AURAS, HIGHEST_STAT, GameTerms, KindStats, Rules
from .compiled.wounding import CANNOT
from .conditions import EVERY_BIT, Conditions, Kind, counts_below
from .effects import Effects, Held, plain
from .formulas import Atom, Formula, given, looks_at
from .kinds import PLAYS, play_of, with_best_grip, write_stats
from .powers import Powers, resistance_to, working_of
from .rulings import RulingWriter
from .weights import new_weights

WITHOUT_A_TARGET = ("model", "fight", "strength", "attacks", "heroic action", "duel", "backlash", "fading", "refund")
SETTLED_BEFOREHAND = ("profile", "support", "might")  # in a single fight
AROUND_THE_STRIKES = ("before duel", "duel", "slain", "fading", "end phase", "refund")

# The facts that a battle brings up to date only as it takes stock of a model.
OF_THE_PLACE = (
    Fact.BROKEN | Fact.GUARDING | Fact.IN_DIFFICULT_TERRAIN | Fact.IN_WOODS | Fact.IN_ROCKS | Fact.IN_WATER
    | Fact.AT_NIGHT | Fact.NEAR_OBJECTIVE | Fact.CARRYING_OBJECTIVE | Fact.IN_DEPLOYMENT_ZONE
)  # fmt: skip

assert Hook.SHOWS <= AURAS, "A kind's `hooks` has no bit left for another hook."


def is_asked_in_a_fight(hook: str) -> bool:
    if hook in SETTLED_BEFOREHAND:
        return False
    return hook == "courage" or "fight" in HOOKS[hook].questions.split()


def is_for_mustering(effect: Effect) -> bool:
    """Whether it is settled before the tables are written. As an aura it cannot be, unless it is a gift."""
    return any(verb in MUSTERING and (effect.to == SELF) != (verb == "gives") for verb, _ in effect.does)


def turns_on_stock(formula: Formula) -> bool:
    facts = looks_at(formula, Word.FACTS) & OF_THE_PLACE
    return bool(facts or looks_at(formula, Word.SEEN) or looks_at(formula, Word.TRACKED))


def game_terms(terms: Terms, powers: Powers) -> GameTerms:
    edition = terms.edition
    record = new_record(GameTerms)
    record.floor = terms.floor
    record.ones_fail = "ones-always-fail" in terms.readings
    record.lasting = powers.lasting
    record.strike_die = edition.heroic_strike_die
    record.strength_die = edition.heroic_strength_die
    record.two_sixes = edition.heroic_defence_needs_two_sixes
    record.strikes_support = edition.monsters_strike_support
    record.piercing_die = edition.piercing_die
    record.stun_on = edition.stun_on
    record.stun_monster_on = edition.stun_monster_on
    chart = record.wound_chart
    for strength, defence in product(range(1, HIGHEST_STAT + 1), repeat=2):
        for die, needs in enumerate(wound_chart(strength, defence) or (CANNOT,)):
            chart[strength, defence, die] = needs
    return record


def with_no_action(formula: Formula) -> Formula:
    for bit in ACTION_BITS.values():
        formula = given(formula, Atom(Word.ACTION, bit), False)
    return formula


class Tables:
    """The rules for two sides. Each model given is a kind, in order, and then come the riders on foot.

    `on_a_table` is for battles. Without it there is one combat, in which every aura reaches and nobody shoots or casts.
    With `whole=False`, as in a `LineUp`, side a has already won the duel, and only its strikes are played.
    `weights` holds each side's changes to the default weights. `granted` are rules that a scenario may give any model.
    `later` are the kinds that only appear in play. They come last.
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
        weights: Sequence[Mapping[str, float]] = ({}, {}),
        granted: Sequence[Part] = (),
        later: Sequence[Kind] = (),
    ) -> None:
        self.whole = whole
        kinds = self.write_kinds((a, b), plays, later)
        self.models = [kind.model for kind in kinds]
        powers = Powers(kinds if on_a_table else ())
        self.powers = powers.of_kind  # for each kind
        first_granted = len(powers.codes)
        self.granted_bits = {part: 1 << code for code, part in enumerate(granted, first_granted)}  # of `using`
        under = [each | dict(enumerate(granted, first_granted)) for each in powers.under or [{} for _ in kinds]]
        self.conditions = Conditions(kinds, on_a_table, self.possible_facts(powers.parts, on_a_table))
        power_codes = {(part.name, side): code for (part, side), code in powers.codes.items()}
        self.effects = Effects(self.conditions, under, first_granted + len(granted), power_codes)
        self.writer = RulingWriter(terms.edition)
        self.seen = [0 for _ in kinds]  # the sights that each kind's pages turn on
        self.hooks = [0 for _ in kinds]
        self.watches = [0 for _ in kinds]
        self.pages: Any = np.zeros((len(kinds), len(kinds), Hook.POWERS + 2 * len(powers.codes)), np.int32)
        for number in range(len(kinds)):
            self.write_rules(number)
            if on_a_table:
                self.write_powers(number, powers)
        self.terms = game_terms(terms, powers)
        self.write_sights()

        self.aura_inches = np.array([sight.inches for sight in self.conditions.sights])  # by bit, from base to base
        self.rules = Rules(
            self.terms,
            self.kinds,
            self.pages,
            self.writer.fork_array(),
            self.writer.ruling_array(),
            new_weights([{"might_price": terms.price, **changes} for changes in weights]),
            new_array(Note, 1),
            new_record(Planning),
        )
        # What compiled play leaves out, beyond what each model names for itself.
        self.not_modelled = (*self.writer.left_out, *self.effects.left_out, *powers.left_out)
        if self.conditions.too_many:
            self.not_modelled += (f"auras and conditions beyond the first {AURAS}",)

    @property
    def heeded_facts(self) -> int:
        return self.heeded(Word.FACTS)

    def heeded(self, word: Word) -> int:
        """The bits of a word that any rule asks about."""
        heeded = 0
        for fork in self.rules.forks:
            if fork.word == word:
                heeded |= int(fork.mask)
        return heeded

    def may_declare_actions(self, number: int) -> bool:
        """Whether a rule may give a kind a heroic action."""
        view = self.conditions.view(number, "heroic action")
        if self.effects.reaching("heroic action", view, ["free", "allows", "copies", "copies_strike"]):
            return True
        leaves = self.effects.reaching("table", view._replace(hook="table"), ["may"])
        if any(effect.get("may") == "rampage" for _, effect in leaves):
            return True
        return bool(self.effects.reaching("duty", view._replace(hook="duty"), ["rescues"]))

    def never_declares(self, number: int) -> bool:
        """Whether a kind is a warrior with no heroic action. It need not be searched for the aura of one."""
        model = self.models[number]
        if not model.profile or model.profile.kind != "warrior" or model.might:
            return False
        return not self.may_declare_actions(number) and not self.may_declare_actions(self.kinds[number].on_foot)

    def may_say(self, number: int, hook: int, verb: str) -> bool:
        """Whether any ruling that a kind can come to at a hook has a verb."""
        rows = {int(row) for row in self.pages[number, :, hook]}
        while any(row < 0 for row in rows):
            forks = [self.rules.forks[~row] for row in rows if row < 0]
            rows = {row for row in rows if row >= 0} | {int(way) for fork in forks for way in (fork.yes, fork.no)}
        return any(getattr(self.rules.rulings[row], verb) for row in rows)

    def write_kinds(self, sides: Sequence[Sequence[Model]], plays: Sequence[str], later: Sequence[Kind]) -> list[Kind]:
        kinds = []
        for side, models in enumerate(sides):
            for model in models:
                chooses_grip = play_of(model, plays[side]) == "best"
                kinds.append(Kind(with_best_grip(model) if chooses_grip else model, side))
        on_foot = {}
        for number, (model, side) in enumerate(list(kinds)):
            if model.mount:
                on_foot[number] = len(kinds)
                kinds.append(Kind(model.on_foot, side))
        self.first_later = len(kinds)
        kinds += [Kind(with_best_grip(model), side) for model, side in later]
        self.kinds = new_array(KindStats, len(kinds))
        for number, (model, side) in enumerate(kinds):
            stats = self.kinds[number]
            write_stats(stats, model)
            stats.side = side
            stats.play = PLAYS[play_of(model, plays[side])]
            stats.on_foot = on_foot.get(number, number)
        return kinds

    def possible_facts(self, powers: Iterable[Part], on_a_table: bool) -> int:
        """Compiled code need not ask about what nothing here can bring about."""
        rare = Fact.PARALYSED | Fact.ABLAZE | Fact.BANNER | Fact.ILLUMINATED
        if not on_a_table:
            rare |= Fact.TRANSFIXED | Fact.CHARGING | Fact.TRAPPED | Fact.IN_SHIELDWALL
        possible = EVERY_BIT & ~rare
        for stats in self.kinds:
            possible |= int(stats.facts | stats.first_facts)
        everyone = [each for model in self.models for each in (model, *model.near, *model.near_enemies)]
        for part in (*powers, *(part for model in everyone for part in model.all_parts)):
            for effect in part.effects:
                possible |= AFFLICTION_BITS.get(effect.get("inflicts"), 0)
                if effect.get("lights"):
                    possible |= Fact.ILLUMINATED
        if possible & Fact.PARALYSED:
            possible |= Fact.TRANSFIXED
        return possible

    def page(self, number: int, hook: int, held: Iterable[Held]) -> int:
        """Write one of a kind's pages, and note what that kind must then heed."""
        held = [(formula, effect) for formula, effect in held if not is_for_mustering(effect)]
        for formula, _ in held:
            self.seen[number] |= looks_at(formula, Word.SEEN)
            if turns_on_stock(formula):
                self.watches[number] |= 1 << hook
        page = self.writer.page(held)
        if page:
            self.hooks[number] |= 1 << hook
        return page

    def enemies_of(self, number: int) -> list[int]:
        kinds = self.conditions.kinds
        return [other for other, kind in enumerate(kinds) if kind.side != kinds[number].side]

    def write_rules(self, number: int) -> None:
        for name in HOOKS:
            if name in AROUND_THE_STRIKES and not self.whole:
                continue
            if self.conditions.on_a_table or is_asked_in_a_fight(name):
                self.write_hook(number, name)
        if not self.whole and self.conditions.kinds[number].side == 1:
            self.pages[number, :, Hook.DUEL] = self.page(number, Hook.DUEL, [(True, plain("duel", sits_out=True))])
        for hook in (Hook.EARLY_CHOICES, Hook.LATE_CHOICES):
            choices = self.effects.choices(self.conditions.view(number), late=hook == Hook.LATE_CHOICES)
            self.pages[number, :, hook] = self.page(number, hook, choices)
        if self.conditions.on_a_table:
            view = self.conditions.view(number)
            self.pages[number, :, Hook.PLOYS] = self.page(number, Hook.PLOYS, self.effects.ploys(view))
            self.pages[number, :, Hook.TOUCHED] = self.page(
                number, Hook.TOUCHED, self.effects.reaching("touched", view)
            )

    def write_hook(self, number: int, name: str) -> None:
        """One page serves against every enemy, unless a condition asks about the target."""
        conditions = self.conditions
        hook = HOOK_NUMBERS[name]
        conditions.asked_of_target = False
        self.pages[number, :, hook] = self.page(number, hook, self.effects.at(conditions.view(number, name)))
        if conditions.asked_of_target and name not in WITHOUT_A_TARGET:
            others = self.enemies_of(number)
            if name in BETWEEN_FRIENDS:
                others = [friend for friend in range(len(conditions.kinds)) if friend not in others]
            for other in others:
                held = self.effects.at(conditions.view(number, name, other))
                self.pages[number, other, hook] = self.page(number, hook, held)

    def write_powers(self, number: int, powers: Powers) -> None:
        for spell in powers.of_kind[number]:
            hook = Hook.POWERS + 2 * spell.code
            for target in powers.targets_of(number, spell):
                working = working_of(self.effects, number, spell, target)
                self.pages[number, target, hook] = self.page(number, Hook.POWERS, working)
                if target in self.enemies_of(number):
                    resistance = resistance_to(self.effects, number, spell, target)
                    self.pages[target, number, hook + 1] = self.page(target, Hook.RESIST, resistance)

    def write_sights(self) -> None:
        """What each kind shows to others, and looks for in them."""
        for sight, place in self.conditions.sights.items():
            self.terms.sees[sight.whom] |= 1 << place
            if sight.overlap:
                self.terms.overlaps |= 1 << place
        auras = int(self.terms.sees[Whom.NEAR_FRIEND] | self.terms.sees[Whom.NEAR_ENEMY])
        for number, stats in enumerate(self.kinds):
            self.write_shows(number, stats, auras)
            stats.hooks = self.hooks[number] & counts_below(Hook.SHOWS)
            stats.watches = self.watches[number] & counts_below(Hook.SHOWS)
            stats.offers_stock = self.watches[number] >> Hook.PLOYS & 1
            stats.shows_stock = self.watches[number] >> Hook.SHOWS & 1
        for stats in self.kinds:
            stats.gives |= self.kinds[stats.on_foot].gives

    def write_shows(self, number: int, stats: KindStats, auras: int) -> None:
        shown = [
            (formula, 1 << place)
            for sight, place in self.conditions.sights.items()
            for shower, formula in sight.shown
            if shower == number
        ]
        if self.conditions.on_a_table and self.never_declares(number):
            shown = [(with_no_action(formula), bit) for formula, bit in shown]
        held = [(formula, plain("shows", bits=bit)) for formula, bit in shown]
        self.pages[number, :, Hook.SHOWS] = self.page(number, Hook.SHOWS, held)
        for formula, bit in shown:
            shows_without_a_banner = given(formula, Atom(Word.FACTS, Fact.BANNER), False)
            if shows_without_a_banner:
                stats.gives |= bit & auras
            elif formula:
                self.terms.banners[stats.side] |= bit & auras
        stats.heeds = self.seen[number] & auras
        shows_what_it_sees = any(looks_at(formula, Word.SEEN) & ~auras for formula, _ in shown)
        if shows_what_it_sees:
            stats.looks = 2
        elif self.seen[number] & ~auras:
            stats.looks = 1
