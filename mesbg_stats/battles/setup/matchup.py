"""Two forces, their scenarios and their table, made ready for compiled code."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from typing import Any

import numpy as np

from ...armies import Army
from ...combat.compiled.codes import Moment, Word
from ...combat.tables import Tables
from ...combat.weights import new_weights
from ...engine.records import Array, new_array, new_record
from ...models.catalogue import catalogue_for
from ...models.model import Model
from ...phases.movement.route import Leg, read_route
from ...phases.terms import Terms
from ...rulebook.editions import edition_named
from ...rulebook.parts import Part
from ...support.errors import BadInput, Impossible
from ..compiled.records.machines import Machine
from ..compiled.records.mind import Orders, Prospect, Talent
from ..compiled.records.scenario import Scenario
from ..compiled.records.setup import Setup
from ..compiled.records.sizes import LONGEST_AURA
from ..compiled.records.state import Position
from ..compiled.records.table_rules import Spare
from .bands import bands_of_route, depth_needed, is_grounded, route_length, route_notes
from .field import STRAIGHT_ROUTE, Field
from .forces import AnyForce, Force, force_of, is_hero, tier_of, told_apart
from .left_out import EVERY_GROUND, Setting, asks_about_traps, left_out_for, sharing_markers, weightiest_first
from .machines import lacking_a_machine
from .orders import fill_orders, orders_by_side
from .roster import bands_of, fill_roster, fill_spares, loadouts_of, read_reinforcements, with_captains
from .scenarios import ScenarioFile, fill_scenario, fill_straight
from .scenarios.fitting import check_room
from .spares import LaterKinds, SpareModel, lacking_a_unit, other_shape, spares_for
from .spells import fill_magic_terms
from .table_rules import note_table_rules
from .tables import TableChoice, TerrainPiece, check_reachable, table_named
from .traits import fill_traits
from .weights import fight_weights

USUAL = Field()
TABLE_SIDE = 48.0
LONG_SIDE = 72.0
LONG_TABLE_FROM = 1000  # points
STRAIGHT_NAME = "Straight fight"


class Matchup:
    """It can be pickled, and needs no unit data once it is made."""

    def __init__(
        self,
        a: AnyForce | Force,
        b: AnyForce | Force,
        field: Field = USUAL,
        terms: Terms | None = None,
        *,
        resumed: tuple[ScenarioFile | None, TableChoice] | None = None,
    ):
        """`resumed` holds a position's scenario (None for a straight fight) and its table, in place of the field's."""
        terms = terms or Terms(edition_named(a.edition if isinstance(a, Army | Force) else "2024"))
        self.edition = terms.edition.name
        self.forces = told_apart([force_of(each, self.edition) for each in (a, b)])
        self.names = tuple(force.name for force in self.forces)
        self.field = field.settled(self.forces)
        self.turns = self.field.turns or 0
        if resumed:
            scenario, self.table = resumed
            self.scenario_files: tuple[ScenarioFile, ...] = (scenario,) if scenario else ()
        else:
            self.table = table_named(self.field.table or "open")
            self.scenario_files = self.field.scenarios
        self.route: tuple[Leg, ...] = read_route(self.field.route) if self.field.route else ()
        self.loadouts = [each for side, force in enumerate(self.forces) for each in loadouts_of(force, side)]
        self.sides = [[each.model for each in self.loadouts if each.side == side] for side in (0, 1)]
        self.notes: list[str] = []
        self.study: tuple[Array[Talent], Array[Prospect]] | None = (
            None  # what the player makes of the armies, once they are played
        )
        self.start: Position | None = None  # a position to play on from

        self.setup = new_record(Setup)
        self.setup.turns = self.turns
        self.find_later_kinds()
        tables = self.write_rules(terms)
        self.muster()
        self.describe_kinds()
        note_table_rules(self.setup, tables)
        self.pieces: tuple[TerrainPiece, ...] = ()
        self.scenarios = new_array(Scenario, max(1, len(self.scenario_files)))
        if self.scenario_files:
            self.lay_scenarios(is_new=not resumed)
        else:
            self.lay_straight()
        self.orders = new_array(Orders, 2)
        self.give_orders()

    @property
    def scenario_names(self) -> list[str]:
        return [each.name for each in self.scenario_files] or [STRAIGHT_NAME]

    @property
    def not_modelled(self) -> list[str]:
        is_route = not self.scenario_files and not self.table.share and not self.table.pieces
        grounds = {leg.kind for leg in self.route} if is_route else EVERY_GROUND
        settings = [
            Setting(self.sides[side], self.sides[1 - side], grounds, bool(self.scenario_files)) for side in range(2)
        ]
        idle = [rule for side in self.sides for rule in (*lacking_a_machine(side), *sharing_markers(side))]
        later = [note for model, side in self.later.kinds for note in left_out_for(model, settings[side])]
        return weightiest_first(self.loadouts, settings, (*self.not_compiled, *idle, *later, *self.not_mustered))

    def label_of(self, number: int) -> str:
        """A model's loadout, as its list has it."""
        entry = self.setup.entries[number]
        if entry.spare == Spare.MOUNT:
            return f"{self.models[entry.kind].name}, without its rider"
        return self.models[entry.kind].name if entry.spare else self.loadouts[entry.kind].label

    def with_players(
        self, weights: tuple[Mapping[str, float], Mapping[str, float]], orders: tuple[str, str] | None = None
    ) -> "Matchup":
        """The same battle under other weights or orders, without setting it up again."""
        other = copy(self)
        other.field = replace(self.field, weights=weights, orders=orders or self.field.orders)
        other.rules = self.rules._replace(weights=new_weights([fight_weights(each) for each in weights]))
        other.orders = new_array(Orders, 2)
        other.give_orders()
        return other

    def site_rules(self, terms: Terms) -> dict[str, Part]:
        """The rules that any of the scenarios gives to models near its markers, by name."""
        book = catalogue_for(terms.edition).rules
        found = {}
        for file in self.scenario_files:
            for name in file.site_rules:
                part = book.known(name)
                if part is None:
                    raise BadInput(f"{file.name} gives the rule '{name}', which is not known.", "scenario")
                found[name] = part
        return found

    def find_later_kinds(self) -> None:
        """The spares of each loadout, by its side and its text; and the other shape of each that has one."""
        self.later = LaterKinds()
        self.spares: dict[tuple[int, str], list[SpareModel]] = {}
        for side, force in enumerate(self.forces):
            for troop in force.troops:
                passengers = [SpareModel(each, Spare.PASSENGER) for each in troop.passengers]
                self.spares[side, troop.model.text] = [*spares_for(troop.model), *passengers]
        self.shapes: dict[int, int] = {}
        for kind, loadout in enumerate(self.loadouts):
            for spare in self.spares[loadout.side, loadout.model.text]:
                self.later.place_of(spare.model, loadout.side)
            if shape := other_shape(loadout.model):
                self.shapes[kind] = self.later.place_of(shape, loadout.side)
        self.not_mustered = [note for each in self.loadouts for note in lacking_a_unit(each.model)]

    def write_rules(self, terms: Terms) -> Tables:
        granted = self.site_rules(terms)
        weights = [fight_weights(each) for each in self.field.weights]
        tables = Tables(
            terms, self.sides[0], self.sides[1], weights=weights, granted=list(granted.values()), later=self.later.kinds
        )
        self.first_later = tables.first_later
        self.rules = tables.rules
        self.models = tables.models
        self.powers = tables.powers
        self.not_compiled = tables.not_modelled
        self.site_bits = {name: tables.granted_bits[part] for name, part in granted.items()}
        self.setup.site_effects = sum(set(self.site_bits.values()))
        self.setup.heeded_facts = tables.heeded_facts
        self.setup.heeded_tracked = tables.heeded(Word.TRACKED)
        self.note_ploys(tables)
        self.given_actions = [tables.may_declare_actions(kind) for kind in range(len(self.models))]
        for stats in self.rules.kinds:
            self.setup.watched |= stats.watches
        fill_magic_terms(self.setup, self.models, terms.edition)
        self.setup.heeds_trapped = asks_about_traps(self.models)
        for bit, inches in enumerate(tables.aura_inches):
            self.setup.aura_inches[bit] = inches
            for inch in range(int(min(inches, LONGEST_AURA)) + 1):
                self.setup.long_auras[inch] |= np.left_shift(1, bit)
        return tables

    def note_ploys(self, tables: Tables) -> None:
        self.options = {place: use for use, place in tables.effects.options.items()}  # by its bit of `using`
        rulings: Any = self.rules.rulings
        for ruling in rulings[rulings["moments"] != 0]:
            self.setup.moments |= ruling.moments
            if ruling.moments >> Moment.ON_WINNING & 1:
                self.setup.winners_ploys |= ruling.bits

    def muster(self) -> None:
        late = read_reinforcements(self.field.reinforcements, self.forces)
        for side, force in enumerate(self.forces):
            own = {warband: lateness for (whose, warband), lateness in late.items() if whose == side}
            led = with_captains(force) if self.scenario_files and not own else force
            fill_roster(self.setup, side, force, bands_of(led, own), self.loadouts)
            self.muster_spares(side)
        callers = 0
        for roster in self.setup.rosters:
            roster.first_caller = callers
            for number in range(roster.first, roster.last):
                kind = self.setup.entries[number].kind
                on_foot = self.rules.kinds[kind].on_foot
                is_given_one = self.given_actions[kind] or self.given_actions[on_foot]
                if is_hero(self.models[kind]) or self.models[kind].might or is_given_one:
                    self.setup.callers[callers] = number
                    callers += 1
            roster.last_caller = callers

    def muster_spares(self, side: int) -> None:
        def kind_of(model: Model) -> int:
            return self.first_later + self.later.place_of(model, side)

        roster = self.setup.rosters[side]
        owners = [self.loadouts[entry.kind].model for entry in self.setup.entries[roster.first : roster.last]]
        spares = [self.spares[side, owner.text] for owner in owners]
        for model in fill_spares(self.setup, side, spares, kind_of):
            self.not_mustered.append(f"{model.name} (coming to the table, in so large an army)")

    def describe_kinds(self) -> None:
        setup = self.setup
        names = [model.name for model in self.models]
        setup.kind_count = len(self.models)
        for kind, model in enumerate(self.models):
            traits = setup.traits[kind]
            fill_traits(traits, model, self.powers[kind])
            traits.profile = names.index(model.name)
            traits.tier = tier_of(model, self.forces[self.rules.kinds[kind].side].army_list)
            traits.grounded = is_grounded(model, self.route)
            setup.has_machines |= bool(traits.machine)
            setup.has_beast |= traits.machine == Machine.BEAST
            setup.widest = max(setup.widest, traits.radius)
        for kind, place in self.shapes.items():
            setup.traits[kind].other_shape = self.first_later + place

    def diameters(self, side: int) -> list[float]:
        roster = self.setup.rosters[side]
        kinds = (entry.kind for entry in self.setup.entries[roster.first : roster.last] if not entry.spare)
        return [2 * self.setup.traits[kind].radius for kind in kinds]

    def lay_straight(self) -> None:
        setup = self.setup
        table = self.table
        setup.width = table.width or self.field.width or TABLE_SIDE
        if 2 * setup.widest > setup.width:
            name = max(self.models, key=lambda model: model.base).name
            raise Impossible(f'The {2 * setup.widest:.2f}" base of {name} cannot fit a table {setup.width:g}" wide.')
        between = route_length(self.route)
        behind = max(depth_needed(name, self.diameters(side), setup.width) for side, name in enumerate(self.names))
        setup.depth = table.depth or between + 2 * behind
        if table.depth and self.field.route == STRAIGHT_ROUTE:
            between = min(between, table.depth / 2)
        setup.cover = table.share
        self.pieces = table.pieces if table.depth else tuple(bands_of_route(self.route, setup.width, 2 * setup.widest))
        fill_straight(self.scenarios[0], between)
        for loadout in self.loadouts:
            self.notes += route_notes(loadout.model, loadout.side, self.route)

    def lay_scenarios(self, is_new: bool) -> None:
        setup = self.setup
        table = self.table
        is_large = max(force.points for force in self.forces) >= LONG_TABLE_FROM * 0.95
        setup.width = table.width or (LONG_SIDE if is_large else TABLE_SIDE)
        setup.depth = table.depth or TABLE_SIDE
        setup.cover = table.share
        self.pieces = table.pieces
        for record, file in zip(self.scenarios, self.scenario_files, strict=True):
            fill_scenario(record, file, setup.width, setup.depth)
            for face, name in enumerate(file.site_rules):
                record.site_effects[face] = self.site_bits[name]
            if table.pieces and is_new:
                check_reachable(table, record, setup.widest)
            for side, name in enumerate(self.names):
                check_room(file, name, self.diameters(side), setup.width, setup.depth)

    def give_orders(self) -> None:
        stances = self.field.stances or ("", "")
        for side, text in enumerate(orders_by_side(self.field.orders)):
            enemy = self.setup.rosters[1 - side]
            names = {
                number: self.models[self.setup.entries[number].kind].name for number in range(enemy.first, enemy.last)
            }
            fill_orders(self.orders[side], [stances[side], text], names)
