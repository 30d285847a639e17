"""The hooks: the moments of the game at which a rule can act, with the verbs and facts that each takes."""

from collections.abc import Mapping

from .chosen_verbs import PlayedChosenVerbs
from .magic_verbs import PlayedMagicVerbs
from .table_hooks import TABLE_HOOKS, PlayedTableVerbs
from .verbs import (
    A_LOST_WOUND,
    A_STRIKE,
    ACTION_BITS,
    ACTIONS,
    ADD,
    ANY_DICE,
    ANY_WOUND,
    BITS,
    BOTH,
    CAUSES,
    CHARACTERISTIC,
    CHART_TEST,
    D6_SHOTS,
    EACH,
    ENFEEBLED,
    EVERY_ACTION,
    FAILURES,
    FORBID,
    GRANT,
    GROUNDS,
    HALVE,
    HARM,
    HITS,
    IGNORE,
    IMPACT,
    INFLICTS,
    LEAST,
    MAY,
    MIGHTY_BLOW,
    MOST,
    NOT_MODELLED,
    ONE_A_SIDE,
    ONE_DIE,
    ONES,
    PASSES,
    PER,
    ROLL,
    SAVE,
    SCORE,
    SPARED,
    SPARED_BITS,
    STAT,
    STEP,
    STRIKE_LIKE,
    SUM,
    TEST_BITS,
    TO_WOUND,
    TWICE_THE_STRIKES,
    UNAIDED,
    UNLESS_BRAVE,
    WITH_MIGHT,
    WOUNDS,
    YES,
    Hook,
    Verb,
    any_of,
    leaves,
    numbers,
    rerolls,
    upon,
)

ROUTES, STRIKES = "cross charge", "wound fight"
TERRAIN = f"swim jump leap climb {ROUTES}"
HURT = f"jump leap climb fall burn {ROUTES} {STRIKES} shoot cast thrown_rider"
EVERY = f"swim {HURT} courage mount_up jump_over"
COMBAT = ("alone", "one on one", "two supporters", "wielded", "hampered")


def on_the_move(questions: str, verbs: Mapping[str, Verb]) -> Hook:
    return Hook(questions, verbs, ("own legs",), has_enemy=False, takes_options=False)


HOOKS = {
    "model": Hook(
        f"{STRIKES} shoot",
        {
            GRANT: Verb(str, "gains {}"),
            "can": any_of(("support", "shield", "form a shieldwall"), "can {}"),
            "never": Verb(SPARED, "never {}", BITS, SPARED_BITS),
        },
        COMBAT,
    ),
    "profile": Hook(
        EVERY,
        {
            store: Verb(numbers(1, 3), f"{{:+}} {store.capitalize()}", SUM)
            for store in ("wounds", "might", "will", "fate")
        },
        has_enemy=False,
        takes_options=False,
    ),
    # Moving
    "move": on_the_move(
        TERRAIN,
        ADD | HALVE | {"set": Verb(numbers(1, 30), "becomes {}")},
    ),
    "terrain": on_the_move(
        f"{TERRAIN} jump_over",
        {
            "open": any_of(GROUNDS, "{} does not slow it"),
            "goes": any_of(("flying", "scurrying"), "goes {}"),
            "pace": Verb((2,), "difficult ground costs {} an inch"),
        },
    ),
    "jump": on_the_move(f"jump {ROUTES} mount_up jump_over", CHART_TEST),
    "leap": on_the_move(f"leap {ROUTES}", CHART_TEST),
    "climb": on_the_move(f"jump climb {ROUTES}", CHART_TEST),
    "swim": on_the_move(f"swim {ROUTES}", CHART_TEST),
    "thrown rider": on_the_move(f"thrown_rider {ROUTES} {STRIKES} shoot", CHART_TEST),
    "charge": Hook(
        "charge",
        FORBID | {
            "test": Verb(("Courage", "Courage, always rolled"), "takes a test of {}", BITS, TEST_BITS),
            "quarry": Verb(YES, "that enemy is its quarry"),
        },
    ),
    "charged": Hook(
        "charge", {"test": Verb(("Courage", "Intelligence"), "its charger takes a test of {}", BITS, TEST_BITS)}
    ),
    "courage": Hook(
        "courage charge",
        ADD | PASSES | rerolls(ONES, FAILURES) | {
            "per": Verb(("wound lost",), "for each {}"),
            "value": Verb(numbers(1, 12, "source"), "tests on {}", LEAST),
            "must_roll": Verb(YES, "has to roll"),
            "no_will": Verb(YES, "cannot spend Will"),
        },
        ("for Terror",),
    ),
    "intelligence": Hook("charge", ADD | PASSES | rerolls(ONES, FAILURES)),
    # Fighting
    "fight": Hook("fight", CHARACTERISTIC | HALVE | {"fixed": Verb(STAT, "is {}", LEAST)}, COMBAT),
    "strength": Hook(STRIKES, CHARACTERISTIC, COMBAT),
    "attacks": Hook(STRIKES, CHARACTERISTIC | PER | HALVE | {"as_wounds": Verb(YES, "equal its Wounds")}, COMBAT),
    "defence": Hook(HURT, ADD | {"set": Verb(STAT, "becomes {}")}, (*CAUSES, "at a mount")),
    "support": Hook("fight", FORBID),
    "heroic action": Hook(
        f"{STRIKES} {TERRAIN} shoot cast",
        {
            "free": Verb(ACTIONS, "{} is free", BITS, ACTION_BITS),
            "allows": Verb(ACTIONS, "may declare {}", BITS, ACTION_BITS),
            "forbid": Verb((*ACTIONS, "all"), "cannot declare {}", BITS, ACTION_BITS | EVERY_ACTION, field="forbids"),
            "copies": Verb(SCORE, "copies an enemy's on a {}+", LEAST),
            "copies_strike": Verb(SCORE, "copies an enemy's Heroic Strike on a {}+", LEAST),
            "fumbles": Verb(YES, "a 1 on the roll to copy costs a Will, or else its move"),
            "hunts": Verb(("freely", "first, and alone"), "has a free Heroic Combat to reach its quarry, {}"),
        },
        (*COMBAT, "in a fight"),
    ),
    "duel": Hook(
        "fight",
        ADD | rerolls(ONES, ONE_DIE, ONE_A_SIDE, ANY_DICE) | {
            "add_unless_six": Verb(STEP, "{:+} but not on a natural 6", SUM),
            "dice": Verb(numbers(1, 3), "{:+} dice", SUM),
            "unaided_dice": Verb(numbers(1, 3), "{:+} dice that Might cannot change", SUM),
            "banner": Verb(YES, "a banner's re-roll", BITS, field="shared"),
            "wins_ties": Verb(YES, "wins a tie at its Fight"),
            "keeps_ones": Verb(YES, "cannot re-roll natural 1s"),
            "no_elven": Verb(YES, "an Elven weapon does not help"),
            "daunts": Verb(YES, "wins unless an enemy passes a Courage test"),
            "sits_out": Verb(YES, "rolls no dice"),
            "forces_reroll": Verb(YES, "may make the enemy re-roll one die"),
            "risks": Verb(STAT, "a last re-roll of one die, with a Strength {} hit if it still loses", LEAST),
            "halves_foe": Verb(YES, "halves the Fight of its best enemy"),
            "stakes_defence": Verb(YES, "loses D3 Defence if it is beaten"),
            "holds_ground": Verb(YES, "if it loses, the winners back away"),
            "steers": Verb(YES, "picks the way that an enemy backs away"),
        },
        (*COMBAT, "fewer dice", "has a re-roll"),
    ),
    "strike": Hook(
        STRIKES,
        TO_WOUND | rerolls(ONES, FAILURES, ONE_DIE) | FORBID | {
            "strikes": Verb(numbers(1, 3), "{:+} strikes", SUM),
            "damage_on_six": Verb((2,), "a natural 6 takes {} Wounds"),
            "again_on_six": Verb(YES, "a natural 6 earns another roll"),
            "against_courage": Verb(YES, "against Courage"),
            "each_enemy": Verb(YES, "one strike at each enemy"),
            "one_enemy": Verb(YES, "at one enemy, with the rider's own Strength and Attacks"),
            "while_shielding": Verb(YES, "one strike though shielding"),
            "passes_barrier": Verb(YES, "a barrier is not In The Way"),
            "after_six": Verb((MIGHTY_BLOW, TWICE_THE_STRIKES), "{} after a natural 6 in the duel"),
        },
        (*COMBAT, "at a mount"),
    ),
    "struck": Hook(
        STRIKES,
        FORBID | {
            "needs": Verb(SCORE, "is wounded on {}+"),
            "natural_only": Verb(YES, "only natural rolls wound it"),
            "courage": Verb(numbers(1, 12), "its Courage counts as {}", LEAST),
            "shaken_below": Verb(STAT, "its Courage is a point worse for each Wound that it is short of {}"),
        },
        (*COMBAT, "at a mount"),
    ),
    "before duel": Hook("fight", HARM | INFLICTS | EACH | BOTH | UNAIDED | IMPACT, COMBAT),
    "before strikes": Hook(STRIKES, HARM | EACH, COMBAT),
    "instead of strikes": Hook(
        STRIKES,
        HARM | EACH | BOTH | {
            "repeats": Verb(YES, "again while it wounds"),
            "contest": Verb(YES, "if its Strength and a die match the enemy's"),
            "margin": Verb(YES, "a Wound for each point by which its Strength and a die beat the enemy's"),
            "ends": Verb(YES, "and the combat ends"),
            "floors": Verb(YES, "and knocks it down"),
            "supporters": Verb(YES, "and to their supporters"),
            "feeds": Verb(YES, "and a kill heals a Wound"),
            "bludgeons": Verb(YES, "with one of them as the club, for as long as it slays"),
        },
        COMBAT,
    ),
    "after strikes": Hook(STRIKES, HARM | EACH | STRIKE_LIKE, COMBAT),
    "after wounding": Hook(
        STRIKES, ROLL | WOUNDS | leaves("prone", "Set Ablaze", "paralysed", ENFEEBLED) | upon(ANY_WOUND), COMBAT
    ),
    "missed": Hook(STRIKES, HITS, COMBAT),
    "after losing": Hook(
        STRIKES,
        ROLL | HITS | WOUNDS | EACH | UNLESS_BRAVE | leaves("paralysed") | upon(A_STRIKE, A_LOST_WOUND) | {
            "around": Verb(numbers(1, 6), 'and to all others within {}"'),
        },
        COMBAT,
    ),
    "slain": Hook("fight", ROLL | HITS | EACH | UNLESS_BRAVE | {"as_strikes": STRIKE_LIKE["as_strikes"]}, COMBAT),
    "backlash": Hook(STRIKES, ROLL | HITS | WOUNDS, COMBAT),
    "slaying": Hook(
        STRIKES,
        ROLL | {
            "regain": Verb(("might", "will", "wounds"), "regains a point of {}"),
            "or_fate": Verb(YES, "or else of Fate"),
        },
        COMBAT,
    ),
    # Shooting
    "to hit": Hook(
        "shoot",
        ADD | rerolls(ONES, FAILURES) | FORBID | {
            "value": Verb(SCORE, "Shoot becomes {}+", LEAST),
            "worsens": Verb(numbers(1, 2), "needs {} more", SUM),
            "shots": Verb(numbers(2, 10, "D6"), "{} shots", MOST, {**{n: n for n in range(2, 11)}, "D6": D6_SHOTS}),
            "two_dice": Verb(("best",), "the {} of two dice for its shots"),
            "as_wounds": Verb(YES, "a shot for each of its Wounds"),
            "again_on_hit": Verb(numbers(2, 6), "shoots again on a hit, up to {} shots"),
            "six_wounds": Verb(YES, "a natural 6 wounds at once"),
            "shoots_first": Verb(YES, "shoots before anyone else"),
            "runs_out": Verb(YES, "only a natural 1 uses it up"),
            "throws_friend": Verb(YES, "it throws a friend that touches it, which is lost"),
        },
        ("wielded",),
    ),
    "shot at": Hook(
        "shoot",
        ADD | FORBID | {
            "only_on": Verb(SCORE, "is hit only on a {}+"),
            "natural_only": Verb(YES, "only natural rolls hit it"),
            "towers": Verb(YES, "ordinary models are not In The Way"),
            "stands_clear": Verb(YES, "its combat is not In The Way"),
            "weak_spot": Verb(YES, "after a natural 6 To Hit, a Wound is as many as the weapon's Strength"),
        },
    ),
    "in the way": Hook(
        "shoot",
        ADD | rerolls(MAY, ONES) | PASSES | {
            "needs": Verb(SCORE, "needs {}+", LEAST),
            "picks_mark": Verb(YES, "picks rider or mount"),
            "wits": Verb(YES, "an Intelligence test undoes each shot's first failure"),
        },
        ("wielded",),
    ),
    "shot": Hook(
        "shoot",
        TO_WOUND | rerolls(ONES, FAILURES) | INFLICTS | BOTH | {
            "harmless": Verb(YES, "causes no Wound"),
            "halves_fight": Verb(YES, "halves its Fight for the turn"),
            "unless_fate": Verb(YES, "unless it gives up a point of Fate"),
            "unless_will": Verb(YES, "unless it gives up a point of Will"),
            "restores_might": Verb(YES, "a kill restores the shooter's Might"),
            "blast": Verb(numbers(1, 6), 'also hits all within {}"'),
            "drags": Verb(YES, "drags a survivor into combat"),
        },
        ("wielded", "at a mount"),
    ),
    "siege": Hook(
        "shoot",
        BOTH | HALVE | rerolls(ONES) | {
            "scatter": Verb(numbers(1, 12), 'scatters {}"'),
            "least_range": Verb(numbers(1, 48), 'cannot shoot within {}"'),
            "arcs": Verb(YES, "goes over what is In The Way"),
            "static": Verb(YES, "cannot turn"),
            "loader": Verb(YES, "re-rolls To Hit with a Monster in its crew"),
            "flings": Verb((3, 6), 'flings its victim back D{}"'),
            "blast": Verb(numbers(1, 6), 'hits all within {}" at Strength 5'),
            "terrifies": Verb(numbers(1, 6), 'may instead put to flight all within {}"'),
            "sweeps": Verb(numbers(1, 6), 'stops shots within {}" of its path'),
        },
    ),
    # Being hurt
    "wounded": Hook(
        HURT,
        SAVE | WITH_MIGHT | {
            "last_save": Verb(SCORE, "keeps its last Wound on a {}+", LEAST),
            "will_as_fate": Verb(YES, "spends Will as Fate"),
            "halves_death": Verb(YES, "what slays outright takes half of its Wounds"),
            "flees": Verb(YES, "flees unless it passes a Courage test"),
        },
        CAUSES,
    ),
    "mount wounded": Hook(
        f"{STRIKES} shoot {ROUTES}", SAVE | {"lends_fate": Verb(YES, "spends the rider's Fate")}, CAUSES
    ),
    "fate": Hook(HURT, ADD | rerolls(ONES, FAILURES) | {"free_on": Verb(SCORE, "a {}+ spends no Fate", LEAST)}, CAUSES),
    "knocked down": Hook(HURT, SAVE),
    "end phase": Hook(f"fight jump leap climb {ROUTES}", HITS, has_enemy=False, takes_options=False),
    # Might, Will and magic
    "might": Hook(EVERY, {"free": Verb((1,), "{} free each turn")}, ("shooting", "in a fight"), False, False),
    "refund": Hook(
        "fight",
        {
            "first_point": Verb(
                SCORE, "each round's first Might is free on a {}+, rolled as the round begins", LEAST
            ),
            "heroic_action": Verb(SCORE, "a heroic action is free on a {}+", LEAST),
        },
        COMBAT,
        takes_options=False,
    ),
    "will": Hook("courage charge cast", {"free": Verb((1,), "{} free each turn")}, (), False, False),
    "fading": Hook(
        "fight",
        {
            "loses_will": Verb(YES, "loses a Will, and is gone with the last"),
            "decays": Verb(SCORE, "takes a Wound on a {}+ as the Fight phase begins", LEAST),
        },
        ("lost the duel",),
    ),
    "cast": Hook(
        "cast",
        ADD | rerolls(ONES, FAILURES, ONE_DIE) | FORBID | {
            "dice": Verb(numbers(1, 3), "{:+} free dice", SUM),
            "keeps_last_will": Verb(YES, "cannot spend its last Will"),
            "six_is_final": Verb(YES, "no Will can be spent against a natural 6"),
        },
    ),
    "resist": Hook(
        "cast",
        ADD | FORBID | SAVE | {
            "immune": Verb(YES, "is unaffected"),
            "no_will": Verb(YES, "cannot spend Will"),
            "dice": Verb(numbers(1, 3), "{:+} free dice", SUM),
            "keeps_last_will": Verb(YES, "cannot spend its last Will"),
        },
    ),
    "power": Hook(
        "cast",
        HITS | WOUNDS | INFLICTS | BOTH | {
            "unhorses": Verb(YES, "throws the rider"),
            "drains": Verb(("fate",), "takes a point of {}"),
        },
    ),
    **TABLE_HOOKS,
}  # fmt: skip

# Verbs that need a table, at hooks that a single question also asks about.
TABLE_VERBS = {
    "siege": {"halve", "least_range", "static", "loader", "flings", "blast", "terrifies", "sweeps"},
    "before duel": {"impact"},
    "courage": {"no_will"},
    "resist": {"no_will"},
    **{hook: {"mimics"} for hook in ("fight", "strength", "attacks")},
    "charge": {"quarry"},
    "heroic action": {"fumbles", "hunts"},
    "duel": {"holds_ground", "steers"},
    "fading": {"decays"},
    "after losing": {"around"},
    "to hit": {"as_wounds", "shoots_first", "runs_out", "throws_friend"},
    "shot": {"both", "halves_fight", "unless_will", "restores_might", "blast", "drags"},
}
EVERYWHERE = {NOT_MODELLED: Verb(str, ""), IGNORE: Verb(str, "ignores {}")}
BETWEEN_FRIENDS = ("leading", "following")  # at these, the other model is a friend
HARMS = tuple(name for name, hook in HOOKS.items() if "hits" in hook.verbs or name == "after wounding")
REROLL_WORDS = {
    MAY: "may re-roll",
    ONES: "re-rolls natural 1s",
    FAILURES: "re-rolls failures",
    ONE_DIE: "may re-roll one die",
    ONE_A_SIDE: "its side may re-roll one die",
    ANY_DICE: "may re-roll any of its dice",
}


class PlayedVerbs(PlayedTableVerbs, PlayedChosenVerbs, PlayedMagicVerbs):
    """The verbs that compiled code plays, as fields of its rulings.

    Every verb has a field, but mypy lets compiled code read only these. A rule with any other is named as not modelled.
    """

    add: int
    add_unless_six: int
    after_six: int
    again_on_hit: int
    again_on_six: int
    against_courage: int
    allows: int
    arcs: int
    around: int
    as_strikes: int
    as_wounds: int
    at_strength: int
    bars: int
    blast: int
    bludgeons: int
    both: int
    can: int
    contest: int
    copies: int
    copies_strike: int
    courage: int
    damage: int
    damage_on_six: int
    daunts: int
    decays: int
    dice: int
    drags: int
    drains: int
    each: int
    each_enemy: int
    ends: int
    fate: int
    feeds: int
    first_point: int
    fixed: int
    flees: int
    flings: int
    floors: int
    forbid: int
    forbids: int
    forces_reroll: int
    free: int
    free_on: int
    fumbles: int
    goes: int
    halve: int
    halves_death: int
    halves_fight: int
    halves_foe: int
    harmless: int
    heroes: int
    heroic_action: int
    hits: int
    holds_ground: int
    hunts: int
    impact: int
    inflicts: int
    keeps_last_will: int
    keeps_ones: int
    last_save: int
    least_range: int
    lends_fate: int
    loader: int
    loses_will: int
    margin: int
    matches_enemy: int
    might: int
    might_helps: int
    mimics: int
    must_roll: int
    natural: int
    natural_only: int
    needs: int
    needs_at_most: int
    never: int
    no_elven: int
    no_will: int
    one_enemy: int
    only_on: int
    open: int
    or_fate: int
    own_add: int
    pace: int
    passes: int
    passes_barrier: int
    picks_mark: int
    quarry: int
    range: int
    regain: int
    repeats: int
    reroll: int
    reroll_sixes: int
    restores_might: int
    risks: int
    roll: int
    runs_out: int
    save: int
    scatter: int
    score: int
    set: int
    shaken_below: int
    shared: int
    shoots_first: int
    shots: int
    sits_out: int
    six_is_final: int
    six_wounds: int
    stakes_defence: int
    stands_clear: int
    static: int
    steers: int
    strength: int
    strikes: int
    supporters: int
    sweeps: int
    terrifies: int
    test: int
    throws_friend: int
    towers: int
    two_dice: int
    unaided: int
    unhorses: int
    unless_brave: int
    unless_fate: int
    unless_will: int
    up_to: int
    upon: int
    value: int
    weak_spot: int
    while_shielding: int
    will: int
    will_as_fate: int
    wins_ties: int
    wits: int
    worsens: int
    wounds: int


def verbs_at(hook: str) -> dict[str, Verb]:
    return {**HOOKS[hook].verbs, **EVERYWHERE}
