"""The rulebook's answers, against values worked from the rules' texts."""

import ast
import json
from itertools import product
from pathlib import Path
from statistics import fmean

import pytest
from pytest import approx

import mesbg_stats as m
from mesbg_stats.models.search import find_units
from mesbg_stats.rulebook.book import References, Rulebook, common_rules
from mesbg_stats.rulebook.editions import EDITIONS
from mesbg_stats.rulebook.parts import Kind
from mesbg_stats.rulebook.rule_files import shipped_entries

TESTS = Path(__file__).parent
MAN = "Warrior of Minas Tirith"
CURSE = "Whoever strikes me shall be accursed"


def exact(question, *arguments, **keywords):
    return getattr(m, question)(*arguments, method="exact", **keywords)


@pytest.mark.parametrize(
    ("question", "arguments", "keywords", "event", "chance"),
    [
        # Rules add up, and one rule counts once.
        ("wound", ("Hatred (Orc) + Backstabbers", "Orc + D7 + trapped"), {}, "slain", 1 - (1 / 2) ** 2),
        ("wound", ("Hatred (Orc) + Hatred (Mordor)", "Orc + Mordor + D7"), {}, "slain", 2 / 6),
        ("courage", ("C9 + war horn + near war horn",), {}, "passed", 15 / 36),
        # Rules with a procedure of their own.
        ("wound", ("S7 + Monster + Mince 'em Fine + using (Mince 'em Fine)", "W3"), {}, "slain", 26 / 36),
        ("fight", ("F4 Might1 + Legendary Hero", "F3"), {}, "a_wins", (26 + 30) / 2 / 36),
        ("fight", ("F4 + Legendary Hero", "F3"), {}, "a_wins", 21 / 36),
        ("fight", ("Might1 + Cool-headed + Heroic Strike", "F3"), {}, "a_wins", (2 * 21 + 26) / 3 / 36),
        ("wound", ("S1 + Goblin Crew", "D5"), {}, "slain", 1 - 5 / 6 * sum((2 / 3) ** n for n in range(1, 7)) / 6),
        ("wound", ("horse + Fighting from the Palanquin", "D5 + trapped"), {}, "slain", 1 - (2 / 3) ** 3),
        ("wound", ("Sebastian", "D5 + trapped"), {}, "slain", 1 - (2 / 3) ** 2 * (5 / 6) ** 2),
        ("fight", ("F4 Might1 + Sebastian", "F3"), {}, "a_wins", 1 - (2 + 6 + 12 + 20) / 216),
        ("fight", ("One Final Blow", "F4 D4"), {}, "b_slain", 15 / 36 / 3 + 21 / 36 / 2 / 2),
        ("fight", ("Riding Dagger", "F4 D4"), {}, "b_slain", 15 / 36 / 3 + 21 / 36 / 2 / 2),
        ("wound", ("A2 D4", "Riding Dagger"), {}, "slain", 1 / 2 + 1 / 2 * 1 / 2 * 1 / 2),
        ("wound", ("D4", "Riding Dagger + trapped"), {}, "slain", 1 / 2 + 1 / 2 * 1 / 2 * 1 / 2),
        ("wound", ("2x D4", "Riding Dagger"), {}, "slain", 3 / 4),
        ("fight", (CURSE, "F4 D4"), {}, "b_slain", 15 / 36 / 3 + 21 / 36 * 15 / 36 / 2),
        ("fight", (CURSE, "F4 D4 Will1"), {}, "b_slain", 15 / 36 / 3 + 21 / 36 * 10 / 36 / 2),
        ("fight", ("F4 + Chariot + charging", "D5"), {}, "b_slain", (1 - 55 / 216) * (1 - (2 / 3) ** 4)),
        ("fight", ("Might3 + Trample (Mumak) + charging + transfixed", "D9"), {}, "b_slain", 1 - (1 / 2) ** 3),
        ("courage", ("Might1 + Heroic Resolve + broken",), {}, "passed", 1),
        # Plain effects.
        ("wound", ("To Wound +1", "D5"), {}, "slain", 3 / 6),
        ("wound", ("F4 +1 To Wound", "D5"), {}, "slain", 3 / 6),
        ("wound", ("To Wound -1", "D5"), {}, "slain", 1 / 6),
        ("wound", ("re-roll To Wound", "D5"), {}, "slain", 1 - (4 / 6) ** 2),
        ("wound", ("re-roll 1s To Wound", "D5"), {}, "slain", 2 / 6 * 7 / 6),
        ("wound", ("A2 + re-roll one To Wound", "D5"), {}, "slain", 1 - (4 / 6) ** 3),
        ("shoot", ("bow + 3 shots", "D2"), {}, "slain", 1 - (3 / 4) ** 3),
        ("fight", ("Fight +1", "F3"), {}, "a_wins", 21 / 36),
        ("fight", ("F4 + re-roll Duel", "F3"), {}, "a_wins", 161 / 216),
        ("courage", ("re-roll Courage",), {}, "passed", 1 - (15 / 36) ** 2),
        ("swim", ("Swim +1", 1), {}, "drowned", 0),
        # Keywords, exceptions and FAQs.
        ("wound", ("horse + charging", "Swarm + trapped + W3"), {}, "slain", 0),
        ("wound", ("war goat + charging + in rocks", "D8 W4"), {}, "slain", (1 / 6) ** 4),
        ("wound", ("war goat + charging + in woods", "D8 W4"), {}, "slain", 0),
        ("wound", ("horse + Mountain Dweller + charging + in rocks", "W2"), {}, "slain", 0),
        ("wound", ("horse + Spectral Walk + charging + in woods", "W4"), {}, "slain", (1 / 2) ** 4),
        ("wound", ("flail + two-handed", "D5"), {}, "slain", 3 / 6),
        ("wound", ("horse + lance + hand-and-a-half sword + two-handed + charging", "horse + D6"), {}, "slain", 2 / 6),
        ("wound", ("Cave Troll + Rend", "D8 + behind barrier"), {}, "slain", 1 - (2 / 6) ** 3),
        ("charge", ("Ringwraith", "Invisible", "open 5"), {}, "charged", 1),
        ("charge", ("D3", "D3", "open 2, wall 1, open 1"), {}, "charged", 5 / 6),
        ("charge", ("D3", "D3", "open 2, wall 1, open 1.5"), {}, "charged", 1 / 6),
        ("swim", ("Spectral Walk", 6), {"edition": "2018", "turns": 1}, "crossed", 1),
        ("jump", ("Spectral Walk", 1), {"edition": "2018", "turns": 1}, "crossed", 5 / 6),
        # Night: whichever of them says so, shots are +1 To Wound.
        ("shoot", ("bow + at night", "D4"), {}, "slain", 1 / 2 * 3 / 6),
        ("shoot", ("bow", "D4 + at night"), {}, "slain", 1 / 2 * 3 / 6),
        ("shoot", ("bow + at night", "D4 + at night + Cave Dweller"), {}, "slain", 1 / 2 * 2 / 6),
        ("shoot", ("bow + at night", "D4 + illuminated"), {}, "slain", 1 / 2 * 2 / 6),
        # Auras.
        ("fight", ("F4 + near (banner)", "F3"), {}, "a_wins", 161 / 216),
        ("fight", ("F4 + near (banner + prone)", "F3"), {}, "a_wins", 21 / 36),
        ("courage", ("near enemy (Harbinger of Evil)",), {}, "passed", 15 / 36),
        ("fight", ("F4 + Chittering Hordes; Chittering Hordes + supporting", "F3"), {}, "a_wins", 161 / 216),
        # Brutal Power Attacks, and magic.
        ("wound", ("Cave Troll + Hurl", "D6"), {}, "slain", 1 - (1 / 2) ** 2),
        ("wound", ("Cave Troll + Barge", "D2"), {}, "slain", 0),
        ("fight", ("F4 + transfixed", "F3"), {}, "b_slain", 0),
        ("fight", ("A3 + paralysed", "F3"), {}, "b_slain", 0),
        ("fight", ("A3 + paralysed", "F3"), {}, "a_slain", 3 / 4),
        ("cast", ("Gandalf the Grey + Might0", "D5"), {"power": "sorcerous blast"}, "slain", 2 / 6 * 1 / 2),
        ("cast", ("Gandalf the Grey + Might0", "D5"), {"power": "Transfix", "will": 2}, "succeeded", 3 / 4),
    ],
)
def test_a_rule_gives_the_chance_worked_from_its_text(question, arguments, keywords, event, chance):
    assert exact(question, *arguments, **keywords).chance(event) == approx(chance)


@pytest.mark.parametrize(
    ("question", "arguments", "keywords", "cause"),
    [
        ("fight", ("Cave Troll; spear + supporting", "F3"), {}, "25mm base is smaller"),
        ("fight", ("sword + Blades of the Dead + Feint", "F3"), {"edition": "2018"}, "Blades of the Dead"),
        ("wound", ("Cave Troll + Hurl", "S6"), {}, "lower Strength"),
        ("shoot", ("bow + in combat", "D3"), {}, "in combat"),
        ("cast", ("Gandalf the Grey + prone",), {"casting_value": 4}, "prone"),
        ("cast", ("Gandalf the Grey",), {"power": "Black Dart"}, "It has Protection of the Valar"),
    ],
)
def test_what_the_rules_forbid_is_refused_with_the_cause(question, arguments, keywords, cause):
    with pytest.raises(m.Impossible, match=cause):
        exact(question, *arguments, **keywords)


def test_a_volley_at_a_unit_gives_the_distribution_of_losses():
    each = 2 / 3 * 1 / 6
    losses = exact("shoot", "3x Sv3 + bow", "2x D6").distribution("losses")
    none, one = (1 - each) ** 3, 3 * each * (1 - each) ** 2
    assert list(losses) == approx([none, one, 1 - none - one])


def test_a_rule_for_once_in_a_game_is_kept_for_when_it_helps():
    """Three Wounds take three rounds without the blade, so it is used in the first round that is won."""
    blade = exact("fight", "F4 D10 S2 + Morgul Blade", "S2 D2 W3", 2)
    wins, wounds = 21 / 36, 1 / 2
    assert blade.chance("b_slain") == approx(wins * wounds + (1 - wins) * wins * wounds)
    assert "Morgul Blade" in blade.explain()


def test_a_result_names_only_what_could_change_it_and_what_would_matter():
    assert exact("swim", "Lurtz", 3, edition="2018").not_modelled == []
    assert exact("fight", "Scavenge", "2x F3").not_modelled == ["Scavenge (wargear taken from the slain)"]
    assert exact("shoot", "Scavenge + bow", "2x F3").not_modelled == []
    assert "Shieldwall, with 'in shieldwall'" in " ".join(exact("wound", "S4", f"{MAN} + shield").notes)
    assert "Shieldwall" not in " ".join(exact("wound", f"{MAN} + shield", "S4").notes)


@pytest.mark.parametrize("edition", ["2024", "2018"])
def test_every_shipped_profile_fights_with_nothing_left_out(edition):
    results = (exact("fight", f"{unit.name} + Might0", "F4", edition=edition) for unit in find_units(edition=edition))
    assert [rule for result in results for rule in result.not_modelled] == []


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_entry_loads_and_says_what_it_does(edition):
    book = Rulebook(EDITIONS[edition])
    holding = [each for each in (*shipped_entries("common"), *shipped_entries("named")) if book.holds(each)]
    assert holding == book.entries()  # none is hidden by another of its name
    assert all(book.part_of(each).summary for each in holding)


def test_the_common_rules_are_the_44_of_the_book():
    book = common_rules(EDITIONS["2024"])
    names = {part.name for part in map(book.part_of, book.entries()) if part.kind is Kind.RULE}
    assert len(names - {"Fleetfoot", "Extra Attack", "Knock to the Ground"}) == 44


def test_every_name_that_the_code_asks_about_is_in_the_rulebook():
    names = References(Rulebook(EDITIONS["2024"]), ())
    asked = {
        argument.value
        for path in (TESTS.parent / "mesbg_stats").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") in ("has", "counts_as", "given")
        for argument in node.args
        if isinstance(argument, ast.Constant) and isinstance(argument.value, str)
        if not isinstance(node.func.value, ast.Call)  # a ruling, which checks its own verbs
        if any(word in ast.unparse(node.func.value).rpartition(".")[2] for word in ("model", "enemy", "part", "weapon"))
    }
    assert len(asked) > 20
    assert {names.trait(name).name for name in asked - {"Mount"}} == asked - {"Mount"}


@pytest.mark.parametrize(
    ("ours", "dice"),
    [("near banner", 1), ("A2 + near banner", 2), ("3x near banner", 3), ("A3 + re-roll Duel", 3)],
)
def test_a_ban_on_rerolling_ones_against_every_fall_of_the_dice(ours, dice):
    """We have the lower Fight, so we must beat the enemy's one die."""

    def wins(faces, theirs):
        chances = [max(faces) > theirs]
        for place, face in enumerate(faces):
            if face > 1:
                chances.append(fmean(max([*faces[:place], new, *faces[place + 1 :]]) > theirs for new in range(1, 7)))
        return max(chances)

    expected = fmean(wins(faces, theirs) for *faces, theirs in product(range(1, 7), repeat=dice + 1))
    result = exact("fight", ours, "F4 + Sense of impending doom")
    assert (result.chance("a_wins"), result.not_modelled) == (approx(expected), [])


def test_galadriel_banishes_the_living_who_get_a_free_die():
    caster = "Will1 + Go back to the void, from whence you came!"
    living, spirit = (exact("cast", caster, target, power="Banishment", casting_value=4) for target in ("D5", "Spirit"))
    assert (living.chance("slain"), spirit.chance("slain")) == approx(((3 + 4 + 5) / 36, 1 / 2))
    assert exact("cast", caster, "D5", power="Transfix", casting_value=4).chance("succeeded") == approx(1 / 2)


def test_the_spider_queen_passes_on_a_wound(real_data):
    m.import_units(real_data / "units" / "nowforwrath-2024.json")
    queen = "The Spider Queen + Might0 + army bonus (The Spider Queen's Brood)"
    assert exact("wound", "S10", f"{queen} + near (Mirkwood Giant Spider)").mean("wounds") == approx(2 / 3 * 1 / 3)
    assert exact("wound", "S10", queen).mean("wounds") == approx(2 / 3)
    assert "Protect the Queen" in exact("wound", "S10", [queen, "Mirkwood Giant Spider"]).not_modelled[0]


def test_a_refund_is_named_where_it_is_not_rolled():
    assert not exact("fight", "Might1 + Legendary Hero", "F3").not_modelled
    assert "Legendary Hero" in exact("swim", "Might1 + Legendary Hero", 6).not_modelled[0]


class TestWithRealData:
    @pytest.fixture(scope="class")
    @staticmethod
    def folder(real_data, tmp_path_factory):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("MESBG_DATA_DIR", str(folder := tmp_path_factory.mktemp("real")))
            for edition in ("2024", "2018"):
                m.import_units(real_data / "units" / f"nowforwrath-{edition}.json")
        return folder

    @pytest.fixture(autouse=True)
    def imported(self, folder, data_dir, monkeypatch):
        monkeypatch.setenv("MESBG_DATA_DIR", str(folder))

    @pytest.mark.parametrize("path", sorted(TESTS.glob("fixtures/rules-reworked-*.json")), ids=lambda path: path.stem)
    def test_entries_give_the_values_worked_again_from_their_texts(self, path):
        """The values are model-derived, by readers of the texts."""

        def holds(case):
            try:
                result = exact(case["question"], **case["args"])
            except m.Impossible:
                return case.get("refused")
            figures = {**case.get("chance", {}), **case.get("mean", {})}
            return not case.get("refused") and {name: result.figures[name] for name in figures} == approx(figures)

        assert [case for case in json.loads(path.read_text(encoding="utf-8")) if not holds(case)] == []

    def test_nine_units_in_ten_fight_with_nothing_left_out(self):
        units = [unit.name for unit in find_units() if not unit.problem]
        whole = [name for name in units if not exact("fight", f"{name} + Might0", f"{MAN} + shield").not_modelled]
        assert len(whole) >= 0.9 * len(units) > 450

    def test_a_unit_that_is_listed_without_keywords_still_has_them(self):
        assert m.parse_model("Peregrin Took").has("Hobbit")
        assert m.parse_model("Hunter Orc Warrior").has("Orc")

    def test_a_wizard_strikes_with_his_sword_and_not_his_staff(self):
        assert m.parse_model("Gandalf the White").weapon.name == "Glamdring"

    def test_an_army_bonus_can_hand_over_a_weapon(self):
        aragorn = "Aragorn (Strider) + Might0 + army bonus (The Grey Company)"
        assert exact("wound", aragorn, "D9").chance("slain") == approx(1 - (2 / 6) ** 3)  # his free Might helps

    def test_a_hero_mount_shares_its_stores(self):
        assert exact("wound", "S10", "Arwen + Asfaloth + W1 + Might0 + Fate0").chance("slain") == approx(2 / 3 * 1 / 2)
        assert "the 2 Might, 1 Will and 1 Fate of The White Warg" in exact("wound", "Azog + White Warg", "D5").notes[0]

    def test_units_of_several_forms_or_models_can_be_asked_about(self):
        assert [m.parse_model(name).strength for name in ("Beorn", "Beorn the Bear")] == [5, 8]
        assert m.parse_model("Beorn the Bear").points == 200
        assert exact("wound", "Gûlavhar + Might0 + W2", "D8 W9").mean("wounds") == approx(2 / 2)
        family = exact("fight", "Bard's Family", "F3").models
        assert [each.name for each in family[:3]] == ["Sigrid", "Tilda", "Bain, Son of Bard"]

    def test_a_search_finds_mounts_and_an_ambiguous_name_shows_stats(self):
        assert [unit.kind for unit in find_units("white warg")] == ["mount"]
        with pytest.raises(m.BadInput, match=r"Angmar A' \(.*A1.*Will\d+"):
            m.parse_model("Witch-king of Angmar")

    def test_a_rule_that_is_applied_is_not_named_as_left_out(self):
        old = exact("fight", "Gundabad Orc Warrior", "Dwarf", edition="2018")
        assert "Ancient Enemies" in " ".join(old.modifiers)
        assert old.not_modelled == []


def test_a_table_of_casts_shows_what_the_target_is_drained_of(mesbg):
    """Boromir's one die and six Might stop anything, so only the cost tells the casts apart."""
    _, out, _ = mesbg("cast", "Gandalf the Grey", "Boromir of Gondor", "--power", "Transfix", "--will", "1..4")
    assert all(words in " ".join(out.split()) for words in ("0.00%", "Will spent", "Might spent"))


def test_a_table_of_volleys_at_a_unit_compares_the_losses():
    table = m.sweep("shoot", "3..6x Sv3 + bow", "10x D6", method="exact")
    assert list(table["value"]) == approx([count * 2 / 3 * 1 / 6 for count in range(3, 7)])
