"""Special rules and heroic actions in battles, each against what its text says."""

from collections import Counter
from itertools import pairwise
from math import dist, sqrt

import pytest
from referee import referee

import mesbg_stats as m

MAN = "Warrior of Minas Tirith"
ORC = "Mordor Orc Warrior"
HERO = "F5 S4 D6 A2 W2 C5 Might2 Will2 Fate1 + Hero"
TROLL = "F7 S7 D7 A3 W3 + Monster"
OPEN = {"route": "open 12"}


def replays(a, b, count=20, **field):
    """Each is refereed, unless it has a house rule, which the referee cannot know."""
    result = m.battle(a, b, trials=count, **(field or OPEN))
    found = [result.replay(number).data for number in range(1, count + 1)]
    if "House rule" not in str(a):
        for data in found:
            referee(data, field.get("turns"))
    return found


def steps(data, kind, **details):
    """A battle's steps of one kind, each with its turn."""
    turn = 0
    for step in data["steps"]:
        if step["step"] == "phase" and step["phase"] == "End":
            turn += 1
        if step["step"] == kind and details.items() <= step.items():
            yield step | {"turn": turn + 1}


def count(battles, kind, **details):
    return sum(1 for data in battles for _ in steps(data, kind, **details))


def side_of(data, step):
    return data["models"][step["model"]]["side"]


def near(chance, trials):
    return pytest.approx(chance, abs=4 * sqrt(chance * (1 - chance) / trials))


def with_bonus(army, *models):
    return [f"{model} + army bonus ({army})" for model in models]


@pytest.fixture
def house(tmp_path):
    def add(text):
        path = tmp_path / "house.toml"
        path.write_text(f'[[rule]]\nname = "House rule"\nsummary = "A test."\n{text}', encoding="utf-8")
        m.import_units(path)

    return add


def test_warriors_sworn_to_an_absent_hero_still_balk():
    sworn = f"Captain of Minas Tirith; 10x {MAN} + Sworn Protector (Theodred)"
    guards = f"Captain of Minas Tirith; 10x {MAN} + Bodyguard"
    assert count(replays(sworn, "6x F1 S1 + Terror", 5), "balks") > 0
    balkers = {step["model"] for data in replays(guards, "6x F1 S1 + Terror", 5) for step in steps(data, "balks")}
    assert balkers <= {0}


def test_nobody_supports_against_the_invisible():
    line = f"{MAN}; 3x {MAN} + shield and spear"
    assert count(replays("F4 A2 W3 D7 + Invisible", line, route="open 4", width=3), "supports") == 0
    assert count(replays("F4 A2 W3 D7", line, route="open 4", width=3), "supports") > 0


def test_morias_bonus_wins_ties_against_the_trapped():
    def losses(bonus):
        goblins = f"40x Moria Goblin Warrior + shield{bonus}"
        return m.battle(goblins, "6x F2 D5 W3", trials=400, route="open 4", turns=4).mean("b_losses")

    assert losses(" + army bonus (Moria)") > losses("")


def test_an_aura_adds_to_move_only_within_its_range(house):
    house('effect = [{ on = "move", to = "other friends", within = 3, add = 4 }]')
    (data,) = replays("F3 + House rule; 20x F3", "F3", 1, route="open 40", turns=1, stances=("hold", "hold"))
    assert {step["move"] for step in steps(data, "activates") if side_of(data, step) == 0} == {6, 10}


def test_a_once_a_game_rule_is_used_once_for_the_whole_army_and_in_a_fight():
    gondor = with_bonus("Reclamation of Osgiliath", "Boromir of Gondor", f"16x {MAN} + shield")
    battles = replays(gondor, f"24x {ORC}")
    for data in battles:
        uses = list(steps(data, "uses", rule="For Gondor!"))
        assert len(uses) <= 1
        assert {step["turn"] for step in uses} <= {step["turn"] for step in steps(data, "duel")}
    assert count(battles, "uses", rule="For Gondor!") >= 18


def test_death_gives_free_heroic_combats_in_its_turn_alone(units):
    riders = with_bonus(
        "Riders of Theoden",
        "Theoden, King of Rohan + horse + Might0",
        "Captain of Rohan + Might0",
        "10x Rider of Rohan",
    )
    battles = replays(riders, f"30x {ORC}")
    for data in battles:
        turns = {step["turn"] for step in steps(data, "uses", rule="Death!")}
        assert {step["turn"] for step in steps(data, "heroic")} <= turns
        assert not any(steps(data, "heroic", model=1, action="Heroic Strike")), "a Captain is not able to"
    assert count(battles, "heroic", action="Heroic Combat") >= 10


def test_no_song_is_sung_in_two_turns_running(units):
    battles = replays(with_bonus("Goblin-town", "The Goblin King", "12x Goblin Warrior"), f"14x {MAN}", 5)
    for data in battles:
        songs = [(step["turn"], step["rule"]) for step in steps(data, "uses")]
        assert len(songs) == len(dict(songs)) > 1
        assert not any((turn + 1, song) in songs for turn, song in songs)


def test_a_palantir_is_used_once_and_a_lost_roll_is_rerolled_for_will():
    for data in replays(f"{HERO} + Palantir; 6x F3", "8x F3"):
        assert len(list(steps(data, "uses"))) == 1
    for data in replays(f"{HERO} + Longbeard; 6x F3", "8x F3"):
        assert [step["will"] for step in steps(data, "uses")] in ([], [1], [1, 0], [0])


def test_a_rule_that_wins_priority_takes_it_when_there_is_a_charge_to_make(house):
    house('effect = [{ on = "table", priority = "wins" }]')
    battles = replays("F3 W9 + House rule", "F3 W9", route="open 1", turns=4)
    assert count(battles, "turn", priority=0) == 80


def test_an_army_breaks_as_soon_as_the_model_that_holds_it_is_lost(house):
    house('effect = [{ on = "table", breaks = true }]')
    result = m.battle("F1 D1 A2 + House rule; 12x F3 D10", "12x F9 S3", trials=10, **OPEN)
    broken = 0
    for data in (result.replay(number).data for number in range(1, 11)):
        leader = next(number for number, model in enumerate(data["models"]) if "House rule" in model["rules"])
        for loss in steps(data, "lost", model=leader):
            assert [step["turn"] for step in steps(data, "broken", side=0)] == [loss["turn"]]
            broken += 1
    assert broken > 0


def test_a_model_that_must_charge_does_though_it_is_hopeless():
    field = {"route": "open 3", "turns": 1, "stances": ("hold", "hold")}
    feeble = "F1 S1 W2 Might0 + Hero"
    statue = "Mv1 F9 S9 D9 A5 W5"
    assert count(replays(f"{feeble} + Reckless Charge", statue, **field), "charges") == 20
    assert count(replays(feeble, statue, **field), "charges") < 20


def test_a_drum_marches_only_its_own_and_from_12_inches(units):
    (data,) = replays(
        "Mordor Orc Drummer; 24x Mordor Orc Warrior; Black Numenorean Warrior", "F3", 1, route="open 48", turns=3
    )
    called = [step for step in steps(data, "activates") if step["leader"] is not None and step["turn"] == 1]
    places = {step["model"]: step["to"] for step in steps(data, "deploys")}
    assert {(data["models"][step["model"]]["name"], step["move"]) for step in called} == {(ORC, 9)}
    assert 7 < max(dist(places[step["model"]], places[step["leader"]]) for step in called) <= 13


def test_only_eagles_and_wizards_share_the_windlords_heroic_move(house):
    house('effect = [{ on = "heroic action", free = "Heroic Move" }]')
    pack = f"{HERO} + horse + The Windlord + House rule; 3x F3 + horse + Wizard; 3x F4 + horse"
    battles = replays(pack, "10x F3 + horse", route="open 8", width=8)
    followers = Counter(
        "Wizard" in data["models"][step["model"]]["rules"]
        for data in battles
        for step in steps(data, "activates")
        if step["leader"] is not None
    )
    assert followers[True] > 0 == followers[False]


def test_a_free_heroic_combat_leads_only_into_the_friends_combat(units):
    battles = replays("Durin, King of Khazad-dum + Might0; Mardin + Might0", "24x F2 D3", route="open 4", width=8)
    assert count(battles, "heroic", action="Heroic Combat") > 10
    for data in battles:
        assert {data["models"][step["model"]]["name"] for step in steps(data, "heroic")} <= {"Mardin, the King's Ward"}


def test_a_friends_death_is_avenged(house):
    house('about = "Hobbit"\neffect = [{ on = "move", when = "avenging", add = 2 }]')
    avenged = 0
    for data in replays("F9 D10 W9 + House rule; F1 D1 + Hobbit; 2x F3 D10", "6x F4 S3", route="open 2", turns=4):
        names = [model["loadout"] for model in data["models"]]
        hobbit = names.index("F1 D1 + Hobbit")
        lost_on = min((step["turn"] for step in steps(data, "lost", model=hobbit)), default=99)
        for step in steps(data, "activates", model=names.index("F9 D10 W9 + House rule")):
            assert step["move"] == (8 if step["turn"] > lost_on else 6)
            avenged += step["turn"] > lost_on
    assert avenged > 0


def test_a_challenge_is_made_only_of_an_equal(units, house):
    house('effect = [{ on = "heroic action", free = "Heroic Challenge" }]')
    king = "Gil-Galad, High King of the Noldor + Might0 + House rule"
    assert count(replays(king, "Azog, the Defiler + F3 + A1 + Might0"), "challenges") > 0
    assert count(replays(king, "Mordor Orc Captain"), "challenges") == 0


def test_a_challenge_adds_an_attack_and_one_to_wound():
    result = m.wound("S4 A2 + in a challenge", "D6 + challenged", method="exact")
    assert result.chance("slain") == pytest.approx(1 - 0.5**3)


def test_heroic_accuracy_is_called_for_archers_whose_targets_are_in_cover():
    archers = "Legolas Greenleaf; 12x Ranger of Gondor"
    field = {"stances": ("hold", "hold"), "turns": 2}
    behind_a_wall = replays(archers, "12x Uruk-hai Warrior", 5, route="open 12, wall 1", **field)
    in_the_open = replays(archers, "6x Uruk-hai Warrior", 5, route="open 12", **field)
    assert count(behind_a_wall, "heroic", action="Heroic Accuracy") > 0
    assert count(in_the_open, "heroic", action="Heroic Accuracy") == 0


@pytest.mark.slow
def test_a_hero_that_calls_heroic_resolve_never_flees_in_that_turn():
    battles = replays("Gil-Galad + C11 + Might9 + Will0; 12x F2 D3 C10", "24x F5 S4", 40, scenario="Hold Ground")
    assert count(battles, "heroic", action="Heroic Resolve") > 0
    for data in battles:
        resolved = {step["turn"] for step in steps(data, "heroic", action="Heroic Resolve")}
        assert resolved.isdisjoint(step["turn"] for step in steps(data, "lost", model=0, how="fled"))


def test_a_monster_barges_past_a_shield_to_reach_a_prize():
    enemies = "6x F1 S5 D10 W20; Gandalf the Grey + Will0 + D3 + A1 + F1"
    battles = replays("F9 S5 D9 A3 W9 + Monster", enemies, 60, route="open 2", width=8, stances=("advance", "hold"))
    assert count(battles, "barges") > 0


@pytest.mark.parametrize(("rule", "is_trapped"), [("", True), (" + House rule", False)])
def test_a_friends_rule_keeps_a_model_from_being_trapped(house, rule, is_trapped):
    house('effect = [{ on = "model", to = "other friends", within = "table", never = "trapped" }]')
    battles = replays(f"F1 S1 D9 W9{rule}; F1 S1 D9 W20", "30x F9 S1 + Mv12", route="open 2", width=20, turns=4)
    trapped = {data["models"][step["model"]]["wounds"] for data in battles for step in steps(data, "trapped")}
    assert trapped & {9, 20} == ({9, 20} if is_trapped else {9})


def test_a_monsters_own_attack_is_used_only_when_it_beats_strikes():
    bear = f"{TROLL} + Crushing Strength"
    assert count(replays(bear, "F1 S7 D8 W9", 5, route="open 2"), "uses") > 0
    assert count(replays(f"{bear} + A9", "3x F1 S7 D3", 5, route="open 2", width=4), "uses") == 0


def test_two_friends_make_way_in_a_phalanx():
    def pairs_that_make_way(rule):
        battles = replays(f"18x F1 D10 + pike{rule}", "6x F9 A3 S1", route="open 2", width=4, turns=4)
        motions = [step["how"] for data in battles for step in steps(data, "moves")]
        return list(pairwise(motions)).count(("makes way", "makes way"))

    assert pairs_that_make_way(" + Phalanx") > 0 == pairs_that_make_way("")


def test_an_aura_makes_models_dominant_only_within_its_range(house):
    house('effect = [{ on = "table", to = "other friends", within = 3, dominant = 2 }]')
    (data,) = replays(f"{HERO} + House rule; 20x F3", "F3", 1, route="open 40", turns=1, stances=("hold", "hold"))
    assert 0 < count([data], "counts as", models=2) < 20


def test_a_model_that_stalks_unseen_is_not_shot_in_cover_from_afar():
    field = {"route": "open 12, wall 1", "stances": ("hold", "hold"), "turns": 1}
    assert count(replays("6x F3 + bow", "6x F3", 2, **field), "shoots") > 0
    assert count(replays("6x F3 + bow", "6x F3 + Stalk Unseen", 2, **field), "shoots") == 0
    assert count(replays("6x F3 + bow + Fell Sight", "6x F3 + Stalk Unseen", 2, **field), "shoots") > 0


def test_poison_takes_a_wound_on_a_one_in_each_end_phase():
    field = {"route": "open 12", "stances": ("hold", "hold"), "turns": 1, "trials": 6000}
    result = m.battle("Sv2 + crossbow + Morgul Arrows", "D2 W2", **field)
    assert result.mean("b_losses") == near(5 / 6 * 4 / 6 / 6, 6000)


def test_a_model_that_is_set_ablaze_lies_down_to_put_it_out():
    field = {"route": "open 30", "stances": ("hold", "hold"), "turns": 3, "trials": 200}
    assert m.battle("F3 + Set Ablaze", "F3", **field).mean("a_losses") == 0
    assert m.battle("F3 + horse + Set Ablaze", "F3", **field).mean("a_losses") == 0  # once it has got down
    assert m.battle("F3 + horse + Set Ablaze", "F3", **field | {"turns": 1}).mean("a_losses") > 0.3  # it rides it out


def test_what_is_left_out_could_arise_and_the_weightiest_is_first():
    army = "Captain of Minas Tirith + Scavenge; 12x Mordor Warg Rider + Shadow Pawn; F3 + Come here maggot!"
    assert m.battle(army, "F3", trials=1, **OPEN).not_modelled[:2] == [
        "Shadow Pawn (dying for a Ringwraith)",
        "Scavenge (wargear taken from the slain)",
    ]
    assert m.battle("F3 + Come here maggot!", "F3", trials=1, **OPEN).not_modelled == []  # with no Orc at hand


def test_a_wraith_that_fights_away_its_last_will_is_banished_and_not_struck_down():
    games = replays("F9 S1 D9 Will1 + Hero + Will of Evil", "F1 S1 D9 W9 + Berserk", 8, route="open 2", turns=2)
    assert {step["how"] for data in games for step in data["steps"] if step["step"] == "lost"} == {"banished"}
