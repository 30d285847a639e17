"""Nothing is silent: each verb at each hook, as a model's own rule and as an aura, changes a battle or is named."""

from functools import cache

import pytest
from scenes import BOOK

import mesbg_stats as m
from mesbg_stats.battles.playing import play, prepare
from mesbg_stats.battles.setup.field import Field
from mesbg_stats.battles.setup.left_out import OWN_VALUES, OWN_VERBS
from mesbg_stats.battles.setup.matchup import Matchup
from mesbg_stats.combat.kinds import OF_EVERY_HERO
from mesbg_stats.models.outfit import with_its_rules
from mesbg_stats.rulebook.book import References
from mesbg_stats.rulebook.chosen_verbs import DEEDS
from mesbg_stats.rulebook.entries import read_part
from mesbg_stats.rulebook.hooks import HARMS, HOOKS

pytestmark = pytest.mark.slow

NAME = "House rule"
HERO = "F5 S4 D5 A3 W3 C8 Might3 Will2 Fate2 + Hero"
MIXED = (
    f"{HERO} + General + horse + Elven hand weapon",
    "Aragorn (Strider) + bow",
    "Gandalf the Grey",
    "3x F3 C8 + shield",
    "3x F3 C8 + spear",
    "3x F3 Sv4 + bow",
    "2x F3 + horse",
    "F6 S6 D6 A3 W3 + Monster + Terror",
)
CROWD = ("F4 W2 C9 Might1 + Hero + General", "2x F4 W2 C9 Might2 + Hero + bow", "8x F3 C9 + shield", "8x F3 C9 + spear")
ODD = (
    f"{HERO} + General + Invisible",
    f"{HERO} + Will of Evil + Fearless + Drain Soul + Stalk Unseen",
    "2x F4 W2 + Fearless + Shieldwall + shield + Venom + Flame of Udun",
    "2x F3 Sv3 + Breathe Fire + Elven cloak",
    "4x F3 + shield + Shieldwall + Terror",
    "F3 + banner + Blades of the Dead",
)
FOOT = (f"{HERO} + General + shield", "6x F3 W2 Fate1 + armour + shield", "2x F3 + horse")
ARCHERS = ("F3 Sv3 W2 Might6 + Hero + General + bow", "16x Ranger of Gondor")
MARKSMEN = ("Legolas Greenleaf + General", "8x F3 Sv4 + bow")
FEW = (f"{HERO} + General + bow", "4x F3 C8 + spear + bow + shield", "3x F3 + horse")
FOES = ("F4 A2 W3 D6 Might2 + Hero + General", "5x F3 S4 + bow + Terror")
CAPTAINS = ("3x Captain of Minas Tirith + Might6", "6x F2 S1 D6 W2 + shield")
BRUTES = ("3x F6 S7 D7 A3 W3 + Mv10", "8x F5 S5 D6 A2 + Mv10")
TOUGH = ("F2 D3 W9 + Hero + General", "5x F2 D3 W9 + Hero")
BURNERS = ("6x F7 A3 W3 + Flame of Udun",)
WEAKLINGS = ("6x F2 D4 W3 + Hero",)
CHAMPIONS = ("6x F7 S5 A2 W3 Might6 + Hero",)
BARRIERS = "woods 3, wall 1, rocks 3, gap 1 depth 3, difficult 3, shallow 2, river 2, open 3, cliff 3, open 1"
SCENES = (
    (FEW, FOES, Field(route="open 14", width=10)),
    (MIXED, MIXED, Field(route="open 14", width=14)),
    (FOOT, FOES, Field(route=BARRIERS, width=14, stances=("advance", "hold"))),
    (CROWD, MIXED, Field(scenario="matched", table="dense")),
    (MIXED, ODD, Field(scenario="matched", table="dense")),
    (ODD, MIXED, Field(route="open 10", width=12)),
    (CROWD, CROWD, Field(route="open 30", width=9)),
    (MIXED, CROWD, Field(route="open 3, wall 1", width=10, stances=("advance", "hold"))),
    (CAPTAINS, BRUTES, Field(route="open 4", width=6)),
    (ARCHERS, ("12x Uruk-hai Warrior",), Field(route="open 12, wall 1", stances=("hold", "hold"), turns=3)),
    (TOUGH, BURNERS, Field(route="open 4", width=8, turns=4)),
    (("6x F3 W3 + throwing weapons",), ("6x F4 D9 W3",), Field(route="open 7", width=8, turns=3)),
    (("6x F3 C8 Will9 + Hero",), ("6x F3 + Terror",), Field(scenario="Capture & Control", table="open")),
    (("6x F2 C4 W3",), ("6x F5 A2 + Blades of the Dead",), Field(route="open 4", width=8, turns=3)),
    (WEAKLINGS, CHAMPIONS, Field(route="open 4", width=8, turns=4)),
    (("8x F2 D3",), ("8x F6 S6 D4 A2 W3",), Field(route="open 3, wall 1", width=8, stances=("advance", "hold"))),
    (MARKSMEN, ("12x F3 + horse",), Field(route="open 12", stances=("hold", "hold"))),
)
BATTLES = range(1, 49)
# The models here cost nothing, so the usual player would find few actions worth their Might.
LAVISH = {"might": 0.5, "might_share": 0.002, "might_stakes": 0.03, "march_split": 0.5, "shield": 0.02}
AURA = {"to": "other friends", "within": 24}
TEXTS = {
    "grant": "Mighty Blow",
    "becomes": "furious",
    "casts": "Transfix",
    "gives": "Terror",
    **dict.fromkeys(("changes_into", "borne_by", "carries", "summons"), "Cave Troll"),
}
# A verb that only qualifies another is tried beside that one, and compared with that one alone.
BESIDE = {
    "per": {"add": 1},
    "up_to": {"add": 1, "per": "extra enemy"},
    "might_helps": {"save": 6},
    "roll": {"regain": "will"},
    "keeps_ones": {"reroll": "ones"},
    "fumbles": {"copies": 6},
    "or_fate": {"regain": "wounds"},
    "friend_within": {"shares": "Fate"},
    "shares": {"friend_within": 12},
    "unless_fate": {"inflicts": "paralysed"},
    "unless_will": {"inflicts": "paralysed"},
}
BESIDE_AT = {
    ("magic", "raises"): {"rises_on": 6},
    ("courage", "up_to"): {"add": 1, "per": "wound lost"},
    ("to hit", "two_dice"): {"shots": "D6"},
    ("after wounding", "roll"): {"wounds": 1},
    ("after wounding", "upon"): {"wounds": 1},
    ("instead of strikes", "supporters"): {"hits": 4, "strength": 9, "each": True},
    ("instead of strikes", "bludgeons"): {"hits": 1, "strength": 9, "each": True},
    ("instead of strikes", "feeds"): {"wounds": 3},
    ("instead of strikes", "both"): {"wounds": 3},
    ("instead of strikes", "ends"): {"wounds": 3},
    ("chosen", "will_helps"): {"roll": 6, "inflicts": "prone"},
}
HIT = {"hits": 1, "strength": 4}
WHOLE_HARMS = ("wounds", "inflicts", "unhorses", "drains", "ends", "margin")
# A verb that only brings about a situation is tried with a rule that asks for it.
SEEN_BY = {
    "marks": {"on": "fight", "when": "chosen foe", "add": 3},
    "can": {"on": "defence", "when": "in shieldwall", "add": 3},
    "must_accept": {"on": "heroic action", "to": "enemies", "within": 24, "allows": "Heroic Challenge"},
    "becomes": {"on": "fight", "when": "furious", "add": 3},
    "claims": {"on": "fight", "when": "toppled the General", "add": 3},
    "shoots_alone": {"on": "to hit", "ignore": "in combat"},
    "charge after a march": {"on": "heroic action", "allows": "Heroic March", "free": "Heroic March"},
    "quarry": {"on": "heroic action", "hunts": "freely"},
    "hunts": {"on": "charge", "quarry": True},
    "brings": {"on": "fight", "when": "avenging", "add": 3},
}


def values_to_try(name, verb):
    """Each word on its own; and for numbers, any one that does something."""
    if verb.values is str:
        return [[TEXTS.get(name, "")]]
    numbers = [value for value in verb.values if type(value) is int]
    words = [[value] for value in verb.values if type(value) is not int]
    return [*words, [numbers[-1], numbers[0]]] if numbers else words


def beside_of(hook, verb):
    if (hook, verb) in BESIDE_AT:
        return BESIDE_AT[hook, verb]
    if hook == "chosen":
        return {} if verb in DEEDS else {"inflicts": "prone"}
    if hook in HARMS and verb not in WHOLE_HARMS:
        return HIT
    return BESIDE.get(verb, {})


def house_rule(hook, verb, verbs, is_aura, value):
    effect = {"on": hook, **verbs, **(AURA if is_aura else {})}
    if hook in ("instead of strikes", "chosen"):
        effect["option"] = True
    if verb == "brings":
        effect["option"] = "avenging"
    if hook == "chosen" and verb != "regain":
        effect["to"] = "enemies"
    effects = [effect] if verbs else []
    if seen_by := SEEN_BY.get(value) or SEEN_BY.get(verb):
        effects.append(seen_by | ({"to": "enemies", "within": 24} if hook == "chosen" else {}))
    return read_part({"name": NAME, "no_bearing": "None.", "effect": effects}, (), References(BOOK, ()))


def matchup_of(scene, part=None):
    ours, theirs, field = scene
    models = [m.parse_model(text) for text in ours]
    return Matchup([with_its_rules(each.with_part(part), {}) if part else each for each in models], list(theirs), field)


@cache
def study_of(scene):
    """All rules are played on one study, so each must change the game, and not only what the player expects."""
    matchup = matchup_of(SCENES[scene])
    prepare(matchup)
    return matchup.study


def course_of(scene, matchup, part=None):
    if matchup.later.kinds or (part and any(effect.get("allows") for effect in part.effects)):
        prepare(matchup)  # since the player studies only the kinds and the actions that there are
    else:
        matchup.study = study_of(scene)
    played = play(matchup.with_players((LAVISH, LAVISH)), BATTLES, seed=1)
    assert played.refused == 0
    return played.outcomes.tobytes() + played.ledgers.tobytes()


@cache
def plain_course(scene):
    return course_of(scene, matchup_of(SCENES[scene]))


def is_heard(scene, part, without):
    matchup = matchup_of(SCENES[scene], part)
    if any(NAME in note for note in matchup.not_modelled):
        return True
    before = course_of(scene, matchup_of(SCENES[scene], without), without) if without.effects else plain_course(scene)
    return course_of(scene, matchup, part) != before


UNHEARD = (
    "heroic action-allows-Heroic Channelling-own",
    "heroic action-allows-Heroic Channelling-aura",
)
# These need a cast of their own, with which test_table_rules.py tries them. Most are named if they are an aura.
NOT_TRIED_HERE = {"ring_pull", "adopts", "pick up from the saddle", "carry though a Beast"}
WITH_A_CAST = {*OWN_VERBS, *OWN_VALUES, *NOT_TRIED_HERE} - {"brings", "foresees"}
last_heard = {}  # by hook: the scene to try first, which only saves time
CASES = [
    pytest.param(hook, name, values, is_aura, id=f"{hook}-{name}-{values[0]}-{'aura' if is_aura else 'own'}")
    for hook in HOOKS
    for name, verb in HOOKS[hook].verbs.items()
    for values in values_to_try(name, verb)
    for is_aura in (False, True)
    if (hook, is_aura) not in (("profile", True), ("chosen", False))  # a rule file cannot say these
    and (values, is_aura) != (["source"], False)  # its own Courage
    and not (name == "allows" and values[0] in OF_EVERY_HERO)
    and (NOT_TRIED_HERE if is_aura else WITH_A_CAST).isdisjoint({name, values[0]})
    and values != ["special strikes"]  # which 2024 does not have
]


@pytest.mark.parametrize(("hook", "verb", "values", "is_aura"), CASES)
def test_a_verb_changes_a_battle_or_is_named(hook, verb, values, is_aura, request):
    if request.node.callspec.id in UNHEARD:
        request.applymarker(pytest.mark.xfail(reason="It changes none of these scenes, and is not named", strict=True))
    beside = beside_of(hook, verb)
    alone = {} if verb in beside else beside
    without = house_rule(hook, verb, alone, is_aura, values[0])
    parts = [house_rule(hook, verb, beside | {verb: value}, is_aura, value) for value in values]
    scenes = sorted(range(len(SCENES)), key=lambda scene: scene != last_heard.get(hook))
    heard = next((scene for scene in scenes for part in parts if is_heard(scene, part, without)), None)
    assert heard is not None
    last_heard[hook] = heard
