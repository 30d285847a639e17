"""What a position holds of each record. A new field of a record needs one line here: saved, per turn or derived."""

from typing import Any, NamedTuple

from ....combat.compiled.codes import Fact
from ....combat.compiled.records import NOBODY, ModelState
from ....combat.compiled.saves import MOST_KILLS
from ....combat.compiled.striking import STUN_LASTS
from ...compiled.records.machines import FULL_TURN
from ...compiled.records.state import Figure, Loss, Marker, MarkerStatus, Place, SideState, State, WarbandState
from . import forms
from .forms import SIDES, Condition, Count, Flag, Form, Left, Names, PastTurn, Someone, Subject, Word, word_of
from .tokens import Tokens


class Saved(NamedTuple):
    key: str  # in the position
    record: type
    field: str
    form: Form
    always: bool = False  # it is written even when it has its usual value


def has_listed_banner(subject: Subject) -> bool:
    return subject.matchup.setup.entries[subject.number].banner


# They are read in this order, so a form may look at the fields above it.
OF_GAME = (
    Saved("deployed_first", State, "first_deployer", Word(SIDES), always=True),
    Saved("last_chose_priority", State, "chooser", Word(SIDES, NOBODY), always=True),
    Saved("anyone_has_charged", State, "joined", Flag(), always=True),
)
OF_ARMY = (
    Saved("end", SideState, "end", Word(("south", "north")), always=True),
    Saved("secrets", SideState, "roles", forms.Secrets()),
    Saved("chosen_piece", SideState, "chosen_piece", forms.ChosenPiece()),
    Saved("broke_on", SideState, "broke_on", PastTurn(), always=True),
    Saved("wound_tally", SideState, "wound_tally", Count(), always=True),
    Saved("champion_kills", SideState, "champion_kills", Count()),
    Saved("fortification", SideState, "fortification", Count()),
    Saved("last_shot_on", SideState, "last_shot", PastTurn()),
    Saved("foresight", SideState, "foresight", Count()),
    Saved("used", SideState, "used", forms.ArmyUses()),
    Saved("used_last_turn", SideState, "ploys", Names("option", forms.option_bits)),
    Saved("own_markers", SideState, "tokens", Tokens()),
)
OF_WARBAND = (
    Saved("zone", WarbandState, "zone", forms.Zone(), always=True),
    Saved("arrival_bonus", WarbandState, "bonus", Count(1)),
    Saved("in_ambush", WarbandState, "hidden", Flag()),
    Saved("comes_by_any_edge", WarbandState, "any_edge", Flag()),
)
OF_MARKER = (
    Saved("status", Marker, "status", word_of(MarkerStatus), always=True),
    Saved("carried_by", Marker, "holder", Someone()),
    Saved("claimed_by", Marker, "side", Word(SIDES, NOBODY)),
    Saved("moved", Marker, "off_its_place", Flag(lambda it: it.position.state.markers[it.number].holder != NOBODY)),
)
OF_MODEL = (
    Saved("place", Figure, "place", word_of(Place, Place.ON_TABLE), always=True),
    Saved("mounted", ModelState, "kind", forms.Mounted(), always=True),
    Saved("changed_shape", ModelState, "kind", forms.Changed()),
    Saved("wounds", ModelState, "wounds", Left("wounds"), always=True),
    Saved("might", ModelState, "might", Left("might"), always=True),
    Saved("will", ModelState, "will", Left("will"), always=True),
    Saved("fate", ModelState, "fate", Left("fate"), always=True),
    Saved("prone", ModelState, "facts", Condition(Fact.PRONE), always=True),
    Saved("ablaze", ModelState, "facts", Condition(Fact.ABLAZE)),
    Saved("paralysed", ModelState, "facts", Condition(Fact.PARALYSED)),
    Saved("banner", Figure, "banner", Flag(has_listed_banner), always=True),
    Saved("mount_wounds", ModelState, "mount_wounds", Left("mount_wounds")),
    Saved("mount_fate", ModelState, "mount_fate", Left("mount_fate")),
    Saved("powers", ModelState, "using", Names("lasting power", forms.lasting_powers)),
    Saved("used", ModelState, "used", forms.Uses()),
    Saved("story", ModelState, "tracked", Names("event", forms.story_bits)),
    Saved("challenges", Figure, "challenges", Someone()),
    Saved("declined", Figure, "declined", Someone()),
    Saved("kills", ModelState, "kills", forms.Kills(MOST_KILLS)),
    Saved("spoils", Figure, "spoils", Count(5)),
    Saved("courage_lost", ModelState, "courage_lost", Count(9)),
    Saved("strength_lost", ModelState, "strength_lost", Count(10)),
    Saved("rises_on", Figure, "rises_on", Count(6)),
    Saved("stunned", ModelState, "stunned", Count(STUN_LASTS)),
    Saved("climbed", Figure, "climbed", forms.Inches()),
    Saved("facing", Figure, "facing", Count(FULL_TURN - 1)),
    Saved("aboard", Figure, "aboard", Flag(lambda it: it.matchup.setup.entries[it.number].rides)),
    Saved("stampedes", Figure, "stampedes", Flag()),
    Saved("was_wounded", Figure, "was_wounded", Flag(lambda it: it.model.wounds < it.stat("wounds"))),
    Saved("spent_fate", Figure, "spent_fate", Flag(lambda it: it.model.fate < it.stat("fate"))),
    Saved("wounded_by_roles", Figure, "wounded_by", Names("role", forms.role_bits)),
    Saved("lost_how", Figure, "lost_how", word_of(Loss)),
    Saved("lost_on", Figure, "lost_on", PastTurn()),
    Saved("slain_by", Figure, "slain_by", Someone()),
)
SAVED = (*OF_GAME, *OF_ARMY, *OF_WARBAND, *OF_MARKER, *OF_MODEL)

# `reading` and `writing` see to these themselves.
SAVED_APART = {State: "turn sides markers magic", Figure: "x y", Marker: "x y"}

# Each is set in a turn before it is read, or is blank whenever a turn ends.
PER_TURN = {
    State: """
        phase side priority passes active choices_left leader warband entry_edges entry_edge entry_x entry_y hub
        defender first_target site_effect heroic_side declared shooting links out_of_time combat challenger
        offer start_x start_y placing unseated loan_count loans
    """,
    SideState: "priority_roll last_ploys duel_might strike_might general_shielded gave_might_on scouts",
    WarbandState: "rolled_on",
    Marker: "tried_now",
    Figure: """
        acted may_charge must_charge marches shares_load has_cast shots_taken has_swum has_fought
        has_moved_again has_copied at_the_brink strained yet_to_lead rescues offered stand_fast leader leash backs
        whole_move move_left move_spent water_pace foes contacts
        foiled untested_wounds jolted_on cancelled_on swept_on swept_x swept_y
        unseated was_engaged enthralled turned_the_ring took_a_head has_surfaced has_summoned shoving cannot_find
    """,
    ModelState: """
        near company shows duel supports mount_wounds_taken free free_will action intended attacks dice best rerolls
        fight_shaken rends strike_order felled_at change raised
    """,
}

# `reading` works these out from the rest, or the rules do as they open the game.
DERIVED = {
    State: "stage",
    SideState: "lost",
    Figure: """
        carries wounds_seen fate_seen might_seen number side kind radius has_zone move flies scurries pace open_ground
        dominant mount_left
    """,
    ModelState: "number gives hurt_by might_limit forfeit",  # only a single fight reads the last
}
DERIVED_FACTS = Fact.BROKEN | Fact.GUARDING | Fact.BANNER


def row_of(record: type, subject: Subject) -> Any:
    state = subject.position.state
    troops = subject.position.troops
    if record is State:
        return state
    if record is SideState:
        return state.sides[subject.side]
    if record is Marker:
        return state.markers[subject.number]
    if record is WarbandState:
        return troops.warbands[subject.number]
    return troops.figures[subject.number] if record is Figure else troops.models[subject.number]


def write_fields(fields: tuple[Saved, ...], subject: Subject) -> dict[str, Any]:
    data = {}
    for saved in fields:
        value = saved.form.write(row_of(saved.record, subject)[saved.field], subject)
        if saved.always or value != saved.form.usual(subject):
            data[saved.key] = value
    return data


def read_fields(fields: tuple[Saved, ...], given: object, subject: Subject, *others: str) -> dict[str, Any]:
    """Fill the records from a group, which may also have some other fields. Gives the whole group."""
    group = forms.fields_in(given, [*others, *(saved.key for saved in fields)])
    for saved in fields:
        value = group[saved.key] if saved.key in group else saved.form.usual(subject)
        with forms.within(saved.key):
            row_of(saved.record, subject)[saved.field] = saved.form.read(value, subject)
    return group
