"""Replays: the story of some steps written by hand, the scenery, the page and the strip."""

import json
import re
from functools import cache
from math import hypot, pi

import pytest

from mesbg_stats.battles.results.frames import frames_of
from mesbg_stats.battles.results.replay import Replay
from mesbg_stats.battles.results.scenery import area_outline, key_of, piece_strokes
from mesbg_stats.battles.results.story import names_of
from mesbg_stats.battles.setup.field import Field
from mesbg_stats.battles.setup.matchup import Matchup
from mesbg_stats.battles.setup.scenarios import matched_scenarios
from mesbg_stats.charts.battle_strip import replay_strip
from mesbg_stats.charts.style import image

POINTS = {"wounds": 2, "might": 2, "will": 1, "fate": 1, "prone": False, "mounted": False}
TABLE = {"width": 48, "depth": 48}


AREAS = [
    {"marker": 0, "x": 0, "y": 0, "radius": 3, "bounds": []},
    {"marker": None, "x": 0, "y": 0, "radius": None, "bounds": [[-1, 0, 0], [0, 1, 0]]},
    {"marker": None, "x": 24, "y": -24, "radius": 12, "bounds": []},
]


def model(name, side, hero=False):
    traits = {"hero": hero, "general": hero, "monster": False, "banner": False, "radius": 0.5, "dominant": 1}
    return {"name": name, "side": side, "tier": 3 if hero else 0, **traits, **POINTS}


def step(kind, number=None, **details):
    return {"step": kind, **({} if number is None else {"model": number}), **details}


def lost(number, how, by=None):
    return step("lost", number, how=how, by=by)


def award(measure, points, **details):
    usual = {"side": 0, "test": 0, "role": "general", "by": None, "area": None, "markers": [], "counts": [1, 0]}
    return usual | {"measure": measure, "points": points, "compared": False, "for_a_lack": False} | details


def score(gondor, mordor, *awards):
    return step("score", points=[gondor, mordor], awards=list(awards))


def last_frame(phase, *steps, marker="site", measure="models"):
    """Boromir (0) and a Guard (1) stand west of a marker, and three Orcs (2 to 4) east of it."""
    models = [model("Boromir, Captain of the White Tower", 0, True), model("Guard", 0), *[model("Orc", 1)] * 3]
    places = [[-2, 0], [-9, 0], [2, 0], [3.9, 0], [4.1, 1]]
    opening = [step("deploys", number, to=to) for number, to in enumerate(places)]
    data = {
        "scenario": {"markers": [{"kind": marker, "measure": measure, "x": 0, "y": 0}], "areas": AREAS},
        "armies": [
            {"name": "Gondor", "roles": {"general": 0}, "models": 2, "break_point": 2},
            {"name": "Mordor", "roles": {}, "models": 3, "break_point": 2},
        ],
        "models": models,
        "steps": [*opening, step("turn", turn=1, priority=0), step("phase", phase=phase), *steps],
    }
    return frames_of(data)[-1]


def test_a_hero_s_combat_is_told_by_name_and_warriors_are_summed_up():
    frame = last_frame(
        "Fight",
        *(step("supports", 3), step("fights", 0), step("fights", 2), step("duel", 0, winner=1)),
        step("state", 0, **POINTS | {"wounds": 1, "fate": 0, "might": 1}),
        *(step("fights", 1), step("fights", 4), step("duel", 1, winner=0), lost(4, "struck down")),
    )
    assert frame.words == [
        "1x Orc (supported by 1x Orc) beats Boromir: Boromir spends 1 Fate, is down to 1 Wound and has 1 Might left.",
        "In 1 combat between warriors, Gondor wins 1 and slays 1.",
        "Mordor: 1 lost in combat.",
    ]
    assert [(hero.wounds, hero.might, hero.will, hero.fate) for hero in frame.heroes] == [(1, 1, 1, 0)]
    assert frame.left == [2, 2]


@pytest.mark.parametrize(
    ("measure", "words"),
    [
        ("models", ["Mordor now has more models at the marker."]),
        ("heroes", ["Gondor now has more heroes at the marker."]),
        ("best_tier", ["Gondor now has the hero of the highest tier at the marker."]),
        ("general", ["Gondor now has the only General at the marker."]),
        ("banners", []),
    ],
)
def test_a_marker_is_held_by_what_the_scenario_counts_there(measure, words):
    steps = [step("counts as", 2, models=5), score(0, 0)]
    assert last_frame("End", *steps, measure=measure).words == words


@pytest.mark.parametrize(("scenario", "measure"), [("Lead from the Front", "best_tier"), ("Domination", "models")])
def test_a_replay_knows_what_counts_at_its_markers(scenario, measure):
    data = Replay(Matchup("minas-tirith", "mordor", Field(scenario=scenario)), 1, 1).data
    assert {marker["measure"] for marker in data["scenario"]["markers"]} == {measure}


@pytest.mark.parametrize(
    ("scenario", "roles"),
    [
        ("Contest of Champions", ["is the Champion of"]),
        ("Assassination", ["is the Assassin of", "secret Target"]),
        ("Fog of War", ["chosen to protect", "secret Target", "outlined in its colour"]),
        ("Domination", []),
    ],
)
def test_a_replay_begins_by_naming_the_heroes_that_the_scenario_singles_out(scenario, roles):
    words = Replay(Matchup("minas-tirith", "mordor", Field(scenario=scenario)), 1, 1).frames[0].words
    assert len(words) == 2 * len(roles)
    assert all(sum(role in line for line in words) == 2 for role in roles)


def test_a_general_counts_as_three_at_a_marker_and_the_score_is_kept():
    frame = last_frame("End", score(1, 0, award("models", 1, area=0, counts=[3, 2], compared=True)))
    assert frame.words == [
        "Gondor now has more models at the marker.",
        "Victory Points as things stand: Gondor 1, Mordor 0.",
        "Gondor has 1 for its models at the marker (counted as 3 to 2).",
    ]
    assert (frame.markers[0].side, frame.score) == (0, [1, 0])


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (award("slain", 3, side=1), "Mordor has 3 for the loss of Boromir."),
        (award("alive", 1), "Gondor has 1 for keeping Boromir, its General, alive."),
        (award("heroes", 2, area=1, counts=[2, 0]), "Gondor has 2 for its heroes in the north-west zone (2)."),
        (award("escaped", 3, counts=[3, 0]), "Gondor has 3 for its models that have escaped (counted as 3)."),
        (award("general", 2, area=2), "Gondor has 2 for its General in the south-east zone."),
        (award("banners", 2, counts=[0, 0], for_a_lack=True), "Gondor has 2 for the enemy's lack of banners."),
        (award("carried", 7, markers=[0]), "Gondor has 7 for carrying the marker."),
    ],
)
def test_a_story_says_what_each_victory_point_is_for(given, words):
    points = [given["points"] * (side == given["side"]) for side in range(2)]
    assert last_frame("End", score(*points, given)).words[-1] == words


def test_points_that_no_award_gives_are_for_spoils():
    words = last_frame("End", score(3, 0, award("enemy broken", 1))).words
    assert words[-1] == "Gondor has 1 for breaking the enemy and 2 for loot and prisoners."


@pytest.mark.parametrize("scenario", [each.name for each in matched_scenarios()])
def test_the_awards_of_every_turn_add_up_to_its_score_and_can_be_told(scenario):
    replay = Replay(Matchup("minas-tirith", "mordor", Field(scenario=scenario)), 1, 1)
    for told in (each for each in replay.data["steps"] if each["step"] == "score"):
        sums = [sum(each["points"] for each in told["awards"] if each["side"] == side) for side in range(2)]
        assert sums == told["points"]
    assert " for " in replay.story()


def test_an_army_that_has_lost_enough_and_does_not_break_is_said_to_be_held_together_once():
    losses = [lost(3, "shot"), lost(4, "shot")]
    held = "Mordor has lost enough to break, but a special rule holds it together."
    assert last_frame("End", *losses, score(0, 0), score(0, 0)).words.count(held) == 1
    assert held not in last_frame("End", *losses, step("broken", side=1), score(0, 0)).words


def test_harm_outside_a_combat_is_told_with_its_cause():
    hurt = step("state", 0, **POINTS | {"fate": 0})
    frame = last_frame("Shoot", step("shoots", 2, target=0), hurt, step("shoots", 3, target=0), lost(4, "shot", by=3))
    assert frame.words == [
        "Shot by one Orc, Boromir spends 1 Fate.",
        "Mordor: 2 shots; 1 lost to a shot from its own side.",
    ]


def test_heroes_that_share_a_name_are_told_by_the_numbers_on_their_bases():
    ours = [model("Captain", 0, True), model("Guard", 0), model("Wraith", 0, True), model("Wraith", 0, True)]
    data = {"models": [*ours, model("Captain", 1, True)]}
    assert names_of(data) == ["Captain (a1)", "Guard", "Wraith (2)", "Wraith (3)", "Captain (b1)"]


def test_a_supporter_that_is_slain_is_said_to_have_been_one():
    combat = [step("fights", 0), step("fights", 2), step("supports", 3), step("duel", 0, winner=0)]
    frame = last_frame("Fight", *combat, lost(2, "struck down"), lost(3, "struck down"))
    assert frame.words[0] == "Boromir beats 1x Orc (supported by 1x Orc): 2x Orc are slain, 1 of them in support."


def test_an_object_goes_with_its_bearer():
    takes = step("marker", 2, marker=0, status="carried", side=None, to=[2, 0])
    frame = last_frame("Shoot", takes, step("moves", 2, how="walks", to=[5, 5]), marker="light")
    assert frame.words == ["One Orc (Mordor) takes the object."]
    assert frame.markers == [(5, 5, "carried", 1, 2)]


def test_steps_of_unknown_kinds_are_passed_over_or_told_plainly():
    unknown = [step("thunders"), step("tramples", 2, target=1), step("moves", 2, how="is blasted", to=[9, 9])]
    frame = last_frame("Siege", *unknown, lost(0, "crushed"))
    assert frame.words == ["Boromir, the General, is lost (crushed).", "Gondor: 1 lost (crushed)."]


def area_of(points):
    pairs = zip(points, [*points[1:], points[0]], strict=True)
    return abs(sum(x * next_y - y * next_x for (x, y), (next_x, next_y) in pairs)) / 2


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        ({"bounds": [[0, 1, 12]]}, 48 * 12),
        ({"x": 24, "y": 24, "radius": 12}, pi * 12**2 / 4),
        ({"bounds": [[0, 1, 0], [1, 0, 0]], "hole": 6}, 24**2 - pi * 6**2 / 4),
        ({"bounds": [[0, -1, 0]], "hole": 6}, 24 * 48 - pi * 6**2 / 2),
    ],
)
def test_a_zone_is_drawn_at_its_true_size(shape, expected):
    area = {"x": 0, "y": 0, "radius": None, "hole": 0, "bounds": []} | shape
    outline = area_outline(area, TABLE)
    assert area_of(outline) == pytest.approx(expected, rel=0.003)
    assert min(hypot(*point) for point in outline) >= area["hole"] - 1e-9


def test_a_cliff_is_shaded_on_its_high_side():
    eastwards = {"kind": "cliff", "x": 0, "y": 0, "along_x": 1, "along_y": 0, "half_length": 4}
    norths = [y for stroke in piece_strokes(eastwards) for _, y in stroke.points]
    assert min(norths) == 0 < max(norths)


@cache
def replay_of(scenario):
    gondor = "Captain of Minas Tirith; 5x Warrior of Minas Tirith + shield"
    return Replay(Matchup(gondor, "Mordor Orc Captain; 6x Mordor Orc Warrior", Field(scenario=scenario)), 1, 1)


@pytest.mark.parametrize("scenario", ["Domination", "Escort the Wounded", "Reconnoitre", "straight"])
def test_the_last_frame_agrees_with_the_outcome(scenario):
    replay = replay_of(scenario)
    outcome = replay.played.outcomes[0]
    assert replay.frames[-1].score == list(outcome.victory_points)
    assert replay.frames[-1].left == [6 - outcome.losses[0], 7 - outcome.losses[1]]
    assert replay.story().endswith(f"after turn {outcome.turns}.")


def test_the_key_names_zones_and_havens():
    assert {"Deployment zone", "Haven"} <= key_of(replay_of("Escort the Wounded").data).keys()


def test_names_stay_text_on_the_page_and_in_the_strip():
    name = "</script><b>$\\x$ @@data@@"
    replay = Replay(replay_of("Domination").matchup, 2, 1)
    replay.title = name
    replay.data["armies"][0]["name"] = name
    replay.data["models"][0]["name"] = name
    page = replay.html()
    assert "<b>" not in page
    assert json.loads(re.search('id="battle">(.*?)</script>', page)[1])["armies"][0]["name"] == name
    assert image(replay_strip(replay, 2), "png").startswith(b"\x89PNG")


def test_a_verdict_says_when_the_enemy_was_wiped_out():
    matchup = Matchup("12x F9 S9 D10 A3", "F1 S1 D1", Field(route="open 2"))
    assert "wins by wiping out the enemy, with" in Replay(matchup, 1, 1).verdict
    stalemate = Matchup("F1 S1 D10 W9", "F1 S1 D10 W9", Field(route="open 2", turns=2))
    assert "wiping out" not in Replay(stalemate, 1, 1).verdict


def test_a_hero_that_falls_at_one_go_is_told_with_what_it_had_left():
    duel = [step("fights", 2), step("fights", 0), step("duel", winner=1)]
    frame = last_frame("Fight", *duel, lost(0, "struck down", by=2))
    assert frame.words[0] == "1x Orc beats Boromir: Boromir, the General, is slain, from 2 Wounds and 1 Fate."


@pytest.mark.parametrize(
    ("scenario", "words"),
    [("Domination", "is down to a quarter of its models."), ("Hold Ground", "once an army is Broken.")],
)
def test_a_story_says_why_the_game_ended(scenario, words):
    matchup = Matchup("30x F5 S4 D8", "30x F3 D4", Field(scenario=scenario, table="open", turns=30))
    replays = [Replay(matchup, number, 1) for number in range(1, 9)]
    last_words = [each.frames[-1].words[-1] for each in replays if "wiping out" not in each.verdict]
    assert last_words
    assert all(line.endswith(words) for line in last_words)


def test_a_secretly_chosen_piece_of_terrain_is_outlined():
    assert "Chosen terrain" in key_of(replay_of("Fog of War").data)
