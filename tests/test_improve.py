import re
from collections import Counter
from itertools import product

import numpy as np
import pytest

import mesbg_stats as m
from mesbg_stats.battles.setup.shipped import shipped_lists
from mesbg_stats.research.drafts.starting import draft_of
from mesbg_stats.research.field.arena import Arena
from mesbg_stats.research.field.gains import Gain
from mesbg_stats.research.field.scales import FIRST_BATTLE, Scales
from mesbg_stats.research.improve.candidate import Candidate
from mesbg_stats.research.improve.changes import ideas_for, tried
from mesbg_stats.research.improve.estimates import Estimates, Trial
from mesbg_stats.research.improve.likeness import Likeness
from mesbg_stats.research.improve.search import Search
from mesbg_stats.research.improve.wording import change_in_words

ORCS = "Mordor Orc Captain; 7x Mordor Orc Warrior + shield"
KITS = {"WoMT with shield": 9, "WoMT with shield and spear": 10, "WoMT with bow": 9, "Knight of Minas Tirith": 15}


def gondor(*counts):
    rows = (f"{count} {kit}" for count, kit in zip(counts, KITS, strict=True) if count)
    return m.parse_army("\n".join(["Minas Tirith", "Captain of Minas Tirith", *rows]))


def models(army):
    return Counter(each.label for each in army.loadouts for _ in range(each.count))


def test_a_list_that_was_never_played_is_judged_by_its_parts():
    dice = np.random.default_rng(1)
    worth = np.array([0.05, -0.05, 0.04, -0.03, 0.06])
    every = [np.array(parts) for parts in product((0, 1), repeat=5)]
    best = int(np.argmax([parts @ worth for parts in every]))
    played = [place for place in range(32) if place != best] * 4
    trials = [
        Trial(place, number // 8, every[place] @ worth + number // 8 % 2 / 3 + dice.normal(0, 0.04), 0.04**2)
        for number, place in enumerate(dice.permutation(played))
    ]
    lists = [{(str(part),): 0.05 * taken for part, taken in enumerate(parts)} for parts in every]
    assert Estimates(lists, trials, is_anchored=False).means.argmax() == best


def test_a_change_is_told_in_a_players_words():
    old, new = (draft_of(army, 200) for army in (gondor(3, 0, 2, 0), gondor(1, 0, 3, 1)))
    assert change_in_words(old, new) == (
        "give 1 × Warrior of Minas Tirith bow in place of shield; drop 1 × Warrior of Minas Tirith (shield); "
        "add 1 × Knight of Minas Tirith"
    )


def test_an_interval_holds_the_true_gain_19_times_in_20():
    dice = np.random.default_rng(2)
    gains = [Gain.of(1.0 * (dice.random((3, 200)) < 0.55), 1.0 * (dice.random((3, 200)) < 0.5)) for _ in range(1000)]
    assert np.mean([gain.low < 0.05 < gain.high for gain in gains]) == pytest.approx(0.95, abs=0.02)


def test_every_change_is_legal_spends_its_points_and_reads_back():
    army = shipped_lists()[0]
    draft = draft_of(army, 500, keep=["Knights"])
    found = [(idea.sort, changed) for idea in ideas_for(draft) if (changed := tried(draft, idea))]
    assert {sort for sort, _ in found} >= {"wargear", "troops", "banner", "bodies", "hero"}
    for _, changed in found[::4]:
        again = m.parse_army(Candidate(changed, "new").army.text)
        assert (again.problems, again.differences) == ((), ())
        assert 500 - 9 < again.points <= 500  # a warrior costs 9
        assert models(again)["Knight of Minas Tirith"] >= models(army)["Knight of Minas Tirith"]


@pytest.mark.slow
def test_it_finds_what_trying_every_list_finds():
    enemy = "Mordor Orc Captain; 10x Mordor Orc Warrior + shield"
    owned = (3, 3, 2, 1)
    lists = (gondor(*counts) for counts in product(*(range(most + 1) for most in owned)))
    legal = [army for army in lists if 105 < army.points <= 115 and not army.problems]

    def score(army):
        result = m.battle(army, enemy, scenario="straight", trials=1_500)
        return result.chance("a_wins") + result.chance("draw") / 2

    scores = {frozenset(models(army).items()): score(army) for army in legal}
    start = min(legal, key=lambda army: scores[frozenset(models(army).items())])
    found = m.improve(start, enemy, scenario="straight", points=115, own=gondor(*owned), battles=16_000)
    assert max(scores.values()) - min(scores.values()) > 0.1
    assert scores[frozenset(models(found.army).items())] > max(scores.values()) - 0.025


def test_with_nothing_else_to_take_it_says_so():
    army = gondor(4, 0, 0, 0)
    found = m.improve(army, ORCS, own=army, battles=1_000)
    assert (found.army, found.changes, found.best) == (army, (), None)
    assert found.verdict.startswith("Nothing")


def test_gains_at_other_points_are_over_the_list_made_to_fit():
    army = gondor(12, 0, 0, 0)
    found = m.improve(army, ORCS, points=87, own=army, battles=1_000)
    assert (found.army.text, found.army, found.best) == (gondor(3, 0, 0, 0).text, found.fitted, None)
    result = m.battle(found.fitted, ORCS, trials=1_000)
    assert [*found.scores.values()] == pytest.approx([result.chance("a_wins") + result.chance("draw") / 2], abs=0.1)
    assert "made to fit" in found.verdict


def test_an_illegal_list_is_mended_first():
    found = m.improve(gondor(2, 0, 4, 0), ORCS, scenario="straight", battles=1_000)
    assert found.army.problems == ()
    assert any("4 warriors have bows" in note for note in found.notes)


def test_a_unit_is_not_dropped_for_rules_that_are_not_modelled(monkeypatch):
    monkeypatch.setattr(m.Model, "without_entries", property(lambda model: ("A rule",) * bool(model.mount)))
    found = m.improve(gondor(4, 0, 0, 4), ORCS, scenario="straight", battles=1_000)
    assert min(models(each.army)["Knight of Minas Tirith"] for each in found.singles) >= 3
    assert any("were kept" in note and "Knight of Minas Tirith" in note for note in found.notes)


@pytest.mark.slow
def test_a_gain_is_measured_against_lists_that_the_search_never_met(monkeypatch):
    met = {"Trying lists": set(), "Confirming the gains": set()}
    series = Arena.series

    def noted(arena, force, opponent, numbers):
        met["Trying lists" if numbers.start < FIRST_BATTLE else "Confirming the gains"].add(
            arena.opponents[opponent].name
        )
        return series(arena, force, opponent, numbers)

    monkeypatch.setattr(Arena, "series", noted)
    found = m.improve("rohan", battles=1_000)
    assert set(found.scores) == met["Confirming the gains"]
    assert met["Trying lists"].isdisjoint(found.scores)
    assert "Matched play" in found.basis


@pytest.mark.parametrize(("knights", "is_alike"), [(0, True), (6, True), (12, False)])
def test_an_army_of_foot_is_not_turned_into_cavalry(knights, is_alike):
    def candidate(*counts):
        return Candidate(draft_of(gondor(*counts), 500), "Gondor")

    assert Likeness(candidate(40, 0, 0, 0))(candidate(0, 40 - 2 * knights, 0, knights)) == is_alike


def test_warriors_at_their_bow_limit_are_joined_by_other_warriors_and_not_by_captains():
    draft = draft_of(gondor(0, 0, 1, 0), 180)
    assert draft.balanced()
    assert len(draft.bands) == 1  # which has room for all that the points buy


def test_a_banner_is_not_sold_to_meet_the_points():
    draft = draft_of(m.parse_army("Minas Tirith\nCaptain of Minas Tirith\nWoMT with banner\n8 WoMT with shields"), 110)
    assert draft.balanced()
    assert Candidate(draft, "Gondor").banners == 1


@pytest.mark.parametrize(("gain_of_selling", "banners"), [(Gain(0.02, -0.01, 0.05), 1), (Gain(0.06, 0.03, 0.09), 0)])
def test_the_last_banner_goes_only_if_that_in_itself_clearly_helps(monkeypatch, gain_of_selling, banners):
    army = m.parse_army("Minas Tirith\nCaptain of Minas Tirith\nWoMT with banner\n8 WoMT with shields")

    def lead_without_a_banner(search, *_):
        search.best = Candidate(draft_of(gondor(0, 6, 0, 3), army.cost), "Gondor")

    def gain(scales, new, old):
        is_from_the_start = not any(troop.model.mount for troop in old.troops)
        return Gain(0.2, 0.1, 0.3) if is_from_the_start else gain_of_selling

    monkeypatch.setattr(Search, "run", lead_without_a_banner)
    monkeypatch.setattr(Scales, "gain", gain)
    found = m.improve(army, ORCS, scenario="straight", battles=1_000)
    assert "Knight" in found.army.text
    assert found.army.text.lower().count("banner") == banners
    assert any("has no banner" in note for note in found.notes) == (not banners)


def test_a_list_is_filled_to_the_limit_that_it_states():
    army = m.parse_army("Limit: 130 points\nMinas Tirith\nCaptain of Minas Tirith\n2 WoMT with shields")
    assert 121 < m.improve(army, ORCS, scenario="straight", battles=1_000).army.cost <= 130


@pytest.mark.parametrize(("gain", "has_staples"), [(Gain(0.02, -0.01, 0.05), True), (Gain(0.06, 0.03, 0.09), False)])
def test_a_built_list_goes_without_banner_and_mounts_only_if_that_clearly_helps(units, monkeypatch, gain, has_staples):
    bare = m.parse_army("Kingdom of Rohan\nTheoden\n17 Warriors of Rohan with shields")
    monkeypatch.setattr(Search, "run", lambda *_: None)
    monkeypatch.setattr(Search, "ranked", lambda _: [Candidate(draft_of(bare, 200), "Rohan")])
    monkeypatch.setattr(Scales, "gain", lambda *_: gain)
    found = m.build_list("Kingdom of Rohan", 200, ORCS, scenario="straight", battles=1_000)
    assert found.army.problems == ()
    assert ("Banner" in found.army.text) == has_staples
    assert any(each.model.mount for each in found.army.loadouts) == has_staples
    assert any("without a mount for Theoden and a banner" in note for note in found.notes) != has_staples


@pytest.mark.slow
def test_built_lists_are_legal_unlike_and_have_what_is_kept():
    found = m.build_list("Minas Tirith", 150, ORCS, keep=["Knights"], scenario="straight", battles=1_000)
    assert len({frozenset(models(each.army).items()) for each in found.lists}) == 3
    assert found.army is max(found.lists, key=lambda each: each.score).army
    for army in (m.parse_army(each.army.text) for each in found.lists):
        assert army.problems == ()
        assert 135 <= army.cost <= 150
        assert any(label.startswith("Knight of Minas Tirith") for label in models(army))


@pytest.mark.slow
def test_the_command_builds_from_a_collection(mesbg, tmp_path):
    owned = gondor(4, 3, 2, 1)
    (tmp_path / "own.txt").write_text(owned.text)
    options = ["--own", tmp_path / "own.txt", "--vs", ORCS, "--scenario", "straight", "--battles", 1000]
    code, out, _ = mesbg("build-list", "Minas Tirith", "--points", 120, *options)
    texts = re.findall(r"Name:.*?Total:[^\n]*", out, re.DOTALL)
    assert (code, bool(texts)) == (0, True)
    assert not any(models(m.parse_army(text)) - models(owned) for text in texts)


@pytest.mark.parametrize(
    ("arguments", "message"), [(("Narnia", 500), "Unknown army list"), (("Minas Tirith", 20), "No legal list of 20")]
)
def test_a_list_that_cannot_be_built_is_refused(arguments, message):
    with pytest.raises(m.BadInput, match=message):
        m.build_list(*arguments, ORCS)


def test_a_rule_that_only_a_battle_leaves_out_is_named():
    army = "Moria Goblin Captain\n4 Moria Goblins with shields\nCave Troll\n"
    own = army + "8 Moria Goblins with shields"
    found = m.improve(army, "F3 + Sebastian; 12x F3", scenario="straight", own=own, battles=1_000)
    assert any("Sebastian" in each for each in found.not_modelled)


def test_stopping_keeps_the_best_so_far():
    seen = []

    def watch(progress):
        seen.append(progress)
        if progress.done > 0.5:
            raise KeyboardInterrupt

    found = m.improve(gondor(0, 4, 2, 0), ORCS, scenario="straight", battles=4_000, progress=watch)
    assert (found.stopped, found.army, found.changes) == (True, seen[-1].best, ())
    assert found.battles < 3_000


@pytest.mark.slow
def test_dask_gives_the_same_result():
    from distributed import Client

    alone = m.improve(gondor(2, 2, 2, 0), [ORCS], scenario="Domination", battles=1_000)
    with Client(n_workers=1, threads_per_worker=2, dashboard_address=None) as client:
        shared = m.improve(
            gondor(2, 2, 2, 0), [ORCS], scenario="Domination", battles=1_000, executor=client.get_executor()
        )
    assert shared.army.text == alone.army.text
    assert [each.gain for each in shared.singles] == [each.gain for each in alone.singles]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"keep": ["Cave Troll"]}, "Unknown unit to keep"),
        ({"points": 40}, "No legal list of 40 points"),
        ({"own": "Captain of Minas Tirith\n3 Elves of Narnia"}, "collection has a row"),
        ({"battles": 10}, "number of battles"),
    ],
)
def test_bad_input_is_named(given, message):
    with pytest.raises(m.BadInput, match=message):
        m.improve(gondor(4, 0, 0, 0), ORCS, **given)


def test_the_command(mesbg, tmp_path):
    (tmp_path / "mine.txt").write_text(gondor(0, 2, 1, 0).text)
    code, out, _ = mesbg(
        "improve", tmp_path / "mine.txt", "--vs", ORCS, "--points", 130, "--scenario", "straight", "--battles", 1000
    )
    assert code == 0
    assert 121 < m.parse_army(re.search(r"Name:.*?Total:[^\n]*", out, re.DOTALL)[0]).points <= 130
