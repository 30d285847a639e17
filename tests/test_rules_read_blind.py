"""Sixty of the 2024 rules, drawn at random, each played in a small battle.

The expectations are model-written from the rules' texts alone, with no sight of the code or of the rule files. The draw
was a shuffle, with seed 60417, of a census of 857 unit rules, pieces of wargear and army bonuses.

Most battles start from a position and last one turn. The house rule `Rooted` takes away a model's Move,
and `Berserk` makes one charge. That leaves the automatic player little to decide.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import product
from math import dist

import pytest
from test_battle_special_rules import count, near, steps, with_bonus

import mesbg_stats as m

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("units")]

TRIALS = 8000
BASE = 25 / 25.4
MIDDLE = 24
NO_POINTS = "Might0 Will0 Fate0"
PINNED = f"Rooted + {NO_POINTS}"
EAGER = "Berserk + Fearless"
HOUSE_RULES = """
[[rule]]
name = "Rooted"
summary = "It has no Move."
effect = [{ on = "move", add = -10 }]

[[rule]]
name = "Plodding"
summary = "Its horse is too slow to reach any enemy but the nearest."
effect = [{ on = "move", add = -6 }]

[[rule]]
name = "Hasty"
summary = "Its Heroic Moves are free."
effect = [{ on = "heroic action", free = "Heroic Move" }]
"""


@pytest.fixture(scope="module")
def imported(real_data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("units")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MESBG_DATA_DIR", str(folder))
        m.import_units(real_data / "units" / "nowforwrath-2024.json")
        house = tmp_path_factory.mktemp("house") / "house.toml"
        house.write_text(HOUSE_RULES, encoding="utf-8")
        m.import_units(house)
    return folder


@pytest.fixture
def units(imported, data_dir, monkeypatch):
    """The import takes a second, so it is done once for the file."""
    monkeypatch.setenv("MESBG_DATA_DIR", str(imported))


# Setting a battle up


def bonus(army):
    return f"army bonus ({army})"


def at(text, x, y, **state):
    """A model, in inches from the middle of the table."""
    return text, {"at": [MIDDLE + x, MIDDLE + y], **state}


def lost(text, **state):
    return text, {"place": "lost", "wounds": 0, "lost_on": 1, **state}


def broken(*models):
    """These, and enough casualties to break their army."""
    return [*models, *[lost("F1 S1 D1")] * (len(models) + 1)]


def position(a, b, pieces=(), **field):
    texts = [[text for text, _ in side] for side in (a, b)]
    start = m.battle(*texts, trials=1, turns=1, **(field or {"route": "open 24"})).replay(1).position(1)
    start["turn"] = 2
    start["table"]["piece"] = list(pieces)
    for army, side in zip(start["armies"], (a, b), strict=True):
        army["broke_on"] = int(2 * sum("at" not in state for _, state in side) > len(side))
        waiting = list(army["models"])
        for text, state in side:
            model = next(each for each in waiting if each["loadout"].removesuffix(" (General)") == text)
            waiting.remove(model)
            model.pop("at", None)
            model.update({"place": "on table"} | state)
    return texts, start


def play(a, b, trials=TRIALS, turns=1, **field):
    texts, start = position(a, b, **field)
    return m.battle(*texts, start=start, trials=trials, turns=1 + turns)


def replays_of(result, number):
    return [result.replay(each).data for each in range(1, number + 1)]


def watch(a, b, number, **field):
    return replays_of(play(a, b, trials=number, **field), number)


def fresh(a, b, number, **field):
    return replays_of(m.battle(a, b, trials=number, **field), number)


FAR_FOE = [at("F1 S1 + Rooted", 20, 20)]


# Reading it


def share(result, text, how="share_lost"):
    (row,) = [row for row in result.loadouts if row["loadout"].removesuffix(" (General)") == text]
    return row[how]


def number_of(data, name):
    return next(number for number, model in enumerate(data["models"]) if model["loadout"].startswith(name))


def gap(data, places, one, other):
    return dist(places[one], places[other]) - data["models"][one]["radius"] - data["models"][other]["radius"]


def with_places(data):
    """Each step with its turn, and where every model then is."""
    places = {}
    if data["start"]:
        places = {number: (model["x"], model["y"]) for number, model in enumerate(data["start"]["models"])}
    turn = 0
    for step in data["steps"]:
        if step["step"] == "turn":
            turn = step["turn"]
        if step["step"] in ("deploys", "arrives", "appears", "moves", "changes shape"):
            places[step["model"]] = step["to"]
        yield step | {"turn": turn}, places


@dataclass
class Combat:
    turn: int
    before: list  # the steps that lead up to its duel
    winner: int
    after: list

    def models(self, kind):
        return {step["model"] for step in self.before + self.after if step["step"] == kind}

    def shows(self, model, **state):
        return any(step.get("model") == model and state.items() <= step.items() for step in self.after)


def combats(battles):
    found = []
    for data in battles:
        before = []
        after = []
        for step, _ in with_places(data):
            if step["step"] in ("shields", "fights", "supports"):
                before.append(step)
            elif step["step"] == "duel":
                after = []
                found.append(Combat(step["turn"], before, step["winner"], after))
                before = []
            elif step["step"] in ("phase", "activates"):
                after = []
            else:
                after.append(step)
    return found


def assert_rate(outcomes, chance, least=30):
    assert len(outcomes) >= least
    assert sum(outcomes) / len(outcomes) == near(chance, len(outcomes))


# The chances


def wins(dice, foe_dice=1, ties=1.0, penalty=0):
    """The chance to win a duel, given the share of drawn rolls that are won."""
    total = 0
    for own, other in product(range(1, 7), repeat=2):
        chance = (own**dice - (own - 1) ** dice) * (other**foe_dice - (other - 1) ** foe_dice) / 6 ** (dice + foe_dice)
        score = max(1, own - penalty)
        total += chance * ((score > other) + ties * (score == other))
    return total


def any_of(chance, tries):
    return 1 - (1 - chance) ** tries


def rerolling_ones(chance):
    return chance * 7 / 6


def fails(courage):
    return sum(first + second < courage for first, second in product(range(1, 7), repeat=2)) / 36


# Duels. The model is charged by one of Fight 3 whose strike slays it 2 times in 3. A friend stands behind it.

SLAYER = f"Mv2 F3 S10 D10 + {EAGER}"
EVEN = wins(1, ties=0.5)
WITH_BANNER = wins(2, ties=0.5)
DALE = bonus("Erebor & Dale")
CARN_DUM = bonus("Army of Carn Dum")
DUELS = {
    "Lords of the Kingdoms, Dale": (f"Warrior of Dale + {DALE}", f"Girion + {DALE}", 2.5, WITH_BANNER),
    "Lords of the Kingdoms, Erebor": (f"Dwarf + Erebor + {DALE}", f"Thror + {DALE}", 2.5, WITH_BANNER),
    "Lords of the Kingdoms, the other lord": (f"Warrior of Dale + {DALE}", f"Thror + {DALE}", 2.5, EVEN),
    "Followers of the Bear": ("Beorning + A1 W1", "Beorn the Bear", 2.5, WITH_BANNER),
    "Followers of the Bear, no Bear": ("Beorning + A1 W1", "Hero + Beorning", 2.5, EVEN),
    "Banners of Carn Dum": (f"Man + {CARN_DUM}", f"Warrior of Carn Dum + banner + {CARN_DUM}", 5.5, WITH_BANNER),
    "Banners of Carn Dum, too far": (f"Man + {CARN_DUM}", f"Warrior of Carn Dum + banner + {CARN_DUM}", 6.5, EVEN),
    "Commanding Presence": ("Khand", "Khandish King + no bow", 5.5, WITH_BANNER),
    "Commanding Presence, not of Khand": ("Man", "Khandish King + no bow", 5.5, EVEN),
    "Commanding Bellow": ("Corsair", "Corsair Bo'sun + no throwing weapons", 2.5, WITH_BANNER),
    "Commanding Bellow, too far": ("Corsair", "Corsair Bo'sun + no throwing weapons", 3.5, EVEN),
    # A die that re-rolls a 1 shows each other face 7 times in 36.
    "This is our country": ("Hobbit", "Farmer Tolman Cotton", 2.5, (0.5 + 7 * 17.5) / 216),
    "This is our country, no Hobbit": ("Man", "Farmer Tolman Cotton", 2.5, EVEN),
}


def assert_duel(model, chance, friends=(), foe=SLAYER):
    result = play([at(model, 0, 0), *friends], [at(foe, 0, 2.5)])
    assert share(result, model) == near((1 - chance) * 2 / 3, TRIALS)


@pytest.mark.parametrize("case", DUELS)
def test_a_friend_helps_in_a_duel(case):
    model, friend, inches, chance = DUELS[case]
    radius = 30 / 25.4 if "the Bear" in friend else BASE / 2
    behind = at(f"{friend} + {PINNED} + Sv6", 0, -inches - BASE / 2 - radius)
    assert_duel(f"{model} + F3 + Rooted", chance, [behind], f"{SLAYER} + W9")


@pytest.mark.parametrize(("race", "ties"), [("Hobbit", 1), ("Man", 0.5)])
def test_at_em_lads(race, ties):
    assert_duel("Ruffian + Rooted", wins(1, ties=ties), foe=f"Mv2 F2 S10 D10 + {race} + {EAGER}")


@pytest.mark.parametrize(("rule", "penalty"), [(" + Weapon Master", 0), ("", 1)])
def test_weapon_master(rule, penalty):
    result = play([at(f"F4 + Unarmed + Rooted{rule}", 0, 0)], [at(f"Mv2 F3 S1 D3 + {EAGER}", 0, 2.5)])
    assert result.mean("b_losses") == near(wins(1, penalty=penalty) * (3 - penalty) / 6, TRIALS)


def test_orcish_brawler():
    gorbag = f"Gorbag + W1 + {PINNED}"
    assert_duel(gorbag, wins(2))
    result = play([at(gorbag, 0, 0)], [at(SLAYER, 0, 2.5), at(SLAYER, 2.5, 0)])
    assert result.mean("a_losses") == near((1 - wins(3, 2)) * any_of(2 / 3, 2), TRIALS)


def test_immobile_is_trapped_and_never_walks():
    result = play([at(f"The Goblin Scribe + {NO_POINTS}", 0, 0)], [at(SLAYER, 0, 3)])
    assert result.mean("a_losses") == near((1 - wins(1, ties=0, penalty=1)) * any_of(2 / 3, 2), TRIALS)
    assert count(replays_of(result, 5), "moves", model=0, how="walks") == 0


def test_immobile_is_carried_by_friends_or_that_is_named():
    goblins = "The Goblin King; The Goblin Scribe; 8x Goblin Warrior"
    result = m.battle(goblins, "Captain of Rohan; 8x Warrior of Rohan", trials=6, scenario="Hold Ground", turns=4)
    moves = [
        step
        for data in replays_of(result, 6)
        for step in steps(data, "moves", model=number_of(data, "The Goblin Scribe"))
        if step["how"] != "backs away"
    ]
    assert moves or any("Immobile" in name for name in result.not_modelled)


# Strikes. The model is charged by one of Fight 1, and is measured by how often it slays it.

RIVENDELL_ELF = f"F5 S3 + Elf + Warrior + {bonus('Rivendell')}"
RANGER = f"F5 S3 + Elf + Mirkwood + {bonus('Rangers of Mirkwood')}"
STRIKES = {
    # That army's Elves also re-roll 1s, by another of its bonuses.
    "Clear the Nests": (RANGER, "D4 + Spider", wins(1) * rerolling_ones(1 / 2)),
    "Clear the Nests, no Spider": (RANGER, "D4", wins(1) * rerolling_ones(1 / 3)),
    "Defensive Stance": (RIVENDELL_ELF, "D1", wins(1) * rerolling_ones(2 / 3)),
    "Defensive Stance, a Hero": (RIVENDELL_ELF.replace("Warrior", "Hero"), "D1", wins(1) * 2 / 3),
    "Grasper & Keeper": ("Dwalin the Dwarf + no two-handed weapon", "D8 W2", wins(3) * any_of(1 / 6, 3)),
    "Crushing Club": ("Gundabad Troll + Crushing Club + A1", "S9 D3 W2", wins(1) * 2 / 3),
    "Howl of the Wolf Pack": (
        f"Wild Warg Chieftain + F1 A1 + {bonus('Wolf Pack of Angmar')}",
        "D1",
        wins(1) * rerolling_ones(2 / 3),
    ),
}


@pytest.mark.parametrize("case", STRIKES)
def test_a_model_strikes_its_charger(case):
    model, foe, chance = STRIKES[case]
    result = play([at(f"{model} + {PINNED}", 0, 0)], [at(f"F1 + {foe} + {EAGER}", 0, 4)])
    assert result.mean("b_losses") == near(chance, TRIALS)


POST = "F1 S1 D1 + Rooted"


def test_defensive_stance_is_lost_by_moving():
    result = play([at(f"{RIVENDELL_ELF} + {EAGER}", 0, 0)], [at(POST, 0, 4)])
    assert result.mean("b_losses") == near(wins(1) * 2 / 3, TRIALS)


@pytest.mark.parametrize(("friends", "chance"), [(2, rerolling_ones(2 / 3)), (1, 2 / 3)])
def test_yanad_durinul(friends, chance):
    dwarf = f"Iron Hills Warrior + Rooted + {bonus('The Iron Hills')}"
    behind = [at(dwarf, x * BASE / 2, -BASE * 0.75**0.5) for x in (-1, 1)]
    result = play([at(dwarf, 0, 0), *behind[:friends]], [at(f"Mv2 F1 S1 D1 + {EAGER}", 0, 2.9)])
    assert result.mean("b_losses") == near(wins(1) * chance, TRIALS)


@pytest.mark.parametrize(("race", "chance"), [("Dwarf", rerolling_ones(1 / 2)), ("Elf", 1 / 2)])
def test_we_stand_together(race, chance):
    ally = f"F4 S3 + {EAGER} + {bonus('The Battle of Five Armies')}"
    trapped = "F1 S1 D3 W4 + Rooted + trapped"
    result = play([at(f"{ally} + Elf", -1, 0), at(f"{ally} + {race}", 1, 0)], [at(trapped, 0, 2.5)])
    assert result.mean("b_losses") == near(wins(2) * chance**4, TRIALS)


def test_unhinged_charge():
    mauhur = f"Mauhúr + {NO_POINTS}"
    charging = play([at(f"{mauhur} + {EAGER}", 0, 0)], [at("F1 S1 D8 + Rooted", 0, 4)])
    charged = play([at(f"{mauhur} + Rooted", 0, 0)], [at(f"F1 S1 D8 + {EAGER}", 0, 4)])
    assert charging.mean("b_losses") == near(wins(3, penalty=1) * any_of(1 / 6, 6), TRIALS)
    assert charged.mean("b_losses") == near(wins(3) * any_of(1 / 6, 3), TRIALS)


def test_feral_charge():
    charging = play([at(f"Werewolf + {EAGER}", 0, 0)], [at("F1 S1 D9 + Rooted", 0, 5)])
    charged = play([at("Werewolf + Rooted", 0, 0)], [at(f"F1 S1 D9 + {EAGER}", 0, 5)])
    assert charging.mean("b_losses") == near(wins(2) * any_of(1 / 6, 4), TRIALS)
    assert charged.mean("b_losses") == near(wins(2) * any_of(1 / 6, 2), TRIALS)


def pairs(a, b, number):
    """Replays of 25 lone combats each."""
    spots = list(product(range(-20, 21, 10), range(-21, 20, 9)))
    return watch([at(a, x, y) for x, y in spots], [at(b, x, y + 3.5) for x, y in spots], number)


def unhorsings(battles):
    """For each duel that one of the first army won alone against a rider, whether it slew the mount."""
    won = [combat for combat in combats(battles) if combat.winner == 0 and len(combat.models("fights")) == 2]
    return [combat.shows(max(combat.models("fights")), mounted=False) for combat in won]


def test_slay_their_horses():
    battles = pairs("Dunlending Horseman + F9 S6 + Rooted + at the mount", f"F1 S1 D10 W9 + horse + {EAGER}", 160)
    assert_rate(unhorsings(battles), rerolling_ones(2 / 3), least=400)


def test_home_of_the_horse_lords():
    rider = f"F1 S1 D10 W9 + Rohan + Horse Lord + horse + Plodding + {EAGER} + {bonus('Kingdom of Rohan')}"
    assert_rate(unhorsings(pairs("F9 S6 D10 + Rooted + at the mount", rider, 50)), 2 / 3 * 4 / 6, least=500)


def test_crushing_club_floors_those_that_it_does_not_slay():
    battles = pairs("Gundabad Troll + Crushing Club + A1 + Rooted", f"F1 S9 D3 W9 + {EAGER}", 12)
    won = [combat for combat in combats(battles) if combat.winner == 0 and len(combat.models("fights")) == 2]
    assert_rate([combat.shows(max(combat.models("fights")), prone=True) for combat in won], 2 / 3)


@pytest.mark.parametrize(("inches", "hurts"), [(0.5, 1 / 3), (1.5, 1)])
def test_protect_the_queen(inches, hurts):
    """The result says that the Spider's own Wound is left out."""
    brood = bonus("The Spider Queen's Brood")
    queen = f"The Spider Queen + A1 W1 + {PINNED} + {brood}"
    spider = at(f"F1 W9 + Spider + Rooted + {brood}", 0, -30 / 25.4 - BASE / 2 - inches)
    result = play([at(queen, 0, 0), spider], [at(SLAYER, 0, 3.2)])
    assert share(result, queen) == near((1 - wins(1)) * 2 / 3 * hurts, TRIALS)


def test_supreme_agility_strikes_over_a_wall():
    wall = {"kind": "wall", "from": [0, MIDDLE], "to": [48, MIDDLE], "height": 1}
    defender = at("F1 S1 D1 + Rooted", 0, BASE / 2)

    def slain(rule):
        return play([at(f"F4 + {EAGER}{rule}", 0, -3)], [defender], pieces=[wall]).mean("b_losses")

    assert slain(" + Supreme Agility") == near(wins(1) * 2 / 3, TRIALS)
    assert slain("") < wins(1) * 0.55


def test_supreme_agility_never_fails_a_jump():
    def share_that_crosses(rule):
        field = {"route": "open 1, wall 1, open 20", "turns": 1, "stances": ("advance", "hold")}
        return count(fresh(f"12x F3{rule}", "F1 + Rooted", 6, **field), "moves", how="crosses") / 72

    assert share_that_crosses(" + Supreme Agility") == 1
    assert share_that_crosses("") == near(5 / 6, 72)


# Shielding. Its strikes could do the foe no harm, so the model has every reason to shield.

UNHURTABLE = f"Mv2 F3 S10 D10 W9 + {EAGER}"
BYSTANDER = at("F1 + Rooted", -20, -20)


def test_shield_of_blades():
    assert_duel(f"Easterling Dragon Knight + S1 A1 W1 + {PINNED}", wins(2), [BYSTANDER], UNHURTABLE)
    assert_duel(f"F6 S1 + Hero + {PINNED}", wins(1), [BYSTANDER], UNHURTABLE)


def test_caras_galadhon_fighting_style():
    guard = "Guard of the Galadhrim Court + S1 + Rooted"
    assert_duel(guard, wins(2), [BYSTANDER], UNHURTABLE)
    for combat in combats(watch([at(guard, 0, 0), at(guard, 0, -BASE)], [at(UNHURTABLE, 0, 2.9)], 5)):
        assert bool(combat.models("shields")) != bool(combat.models("supports"))


def test_the_oakenshield():
    thorin = f"Young Thorin Oakenshield + A1 W1 + {PINNED}"
    far_off = [at("F1 + Rooted", x, 20) for x in range(-20, 21, 5)]  # or he would risk all on slaying the last enemy
    result = play([at(thorin, 0, 0), BYSTANDER], [at(f"Mv2 F3 S10 A2 D4 + {EAGER}", 0, 2.5), *far_off])
    assert result.mean("b_losses") == near(wins(2, 2) / 2, TRIALS)


# Courage. Each model is in a Broken army, with a friend at so many inches.

TIMID = "C9 + Rooted"
EOMER = bonus("The Grief of Eomer")
BRAVE = f"C2 + {PINNED}"
FLIGHTS = {
    "The Lineage of Numenor": (f"Prince Imrahil + {BRAVE}", [("Man", 11.5, None), ("Gondor", 12.5, 9)]),
    "Lord of Dale": (f"Brand, King of Dale + {BRAVE}", [("Man", 11.5, None), ("Dale", 12.5, 9)]),
    "The Horn of Lossarnach": (f"Forlong the Fat + {BRAVE}", [("Gondor", 20, 8)]),
    "The Resolve of Men": (
        f"{BRAVE} + {bonus('Numenor')}",
        [(f"Warrior of Numenor + {bonus('Numenor')}", 20, 8), (f"Elf + {bonus('Numenor')}", 20, 9)],
    ),
    "Fear no enemy": (
        f"Eomer, Marshal of the Riddermark + C12 + {PINNED} + {EOMER}",
        [(f"Warrior of Rohan + {EOMER}", 20, None), (f"Gondor + {EOMER}", 20, 9)],
    ),
}


@pytest.mark.parametrize("case", FLIGHTS)
def test_who_flees_from_a_broken_army(case):
    friend, warriors = FLIGHTS[case]
    ways = [(1, 0), (-1, 0)]
    placed = [
        at(f"{text} + {TIMID}", x * (inches + BASE), y)
        for (text, inches, _), (x, y) in zip(warriors, ways, strict=False)
    ]
    result = play(broken(at(friend, 0, 0), *placed), FAR_FOE, trials=2000)
    assert share(result, friend) == 0
    for text, _, needs in warriors:
        assert share(result, f"{text} + {TIMID}") == near(fails(needs) if needs else 0, 2000)


def test_pack_master():
    warg = f"Wild Warg + {TIMID}"
    orc = f"Orc + Warrior + {TIMID}"
    azog = lost("Azog, the Defiler + The White Warg")
    texts, start = position([*broken(at(warg, 3, 0), at(orc, -3, 0)), azog], FAR_FOE)
    models = start["armies"][0]["models"]
    models.append({"id": f"a{len(models) + 1}", "loadout": "The White Warg, without its rider", "at": [MIDDLE, MIDDLE]})
    result = m.battle(*texts, start=start, trials=2000, turns=2)
    assert share(result, orc) == near(fails(9), 2000)
    assert share(result, warg) < fails(9) - 0.1


def test_the_horn_of_gorgoroth():
    gundabad = bonus("Army of Gundabad")
    orc = f"Gundabad Orc Warrior + {TIMID} + {gundabad}"
    man = "C6 + Rooted"
    orcs = broken(
        at(f"Gundabad Orc Captain + {BRAVE} + {gundabad}", -20, -20), *[at(orc, x, -10) for x in range(0, 20, 2)]
    )
    men = broken(*[at(man, x, 10) for x in range(0, 20, 2)])
    battles = [data for data in watch(orcs, men, 25) if any(steps(data, "uses"))]
    fled = Counter(data["models"][step["model"]]["side"] for data in battles for step in steps(data, "lost"))
    assert len(battles) >= 10
    assert fled[0] / (10 * len(battles)) == near(fails(7), 10 * len(battles))
    assert fled[1] / (10 * len(battles)) == near(fails(8), 10 * len(battles))


@pytest.mark.parametrize(("mount", "tries"), [("Snowmane", 2), ("horse", 1)])
def test_faithful_servant(mount, tries):
    theoden = f"Theoden, King of Rohan + {mount} + C9 + {NO_POINTS} + Berserk"
    result = play([at(theoden, 0, 0)], [at(f"{POST} + Terror", 0, 5)], trials=2000)
    assert result.mean("b_losses") == near(any_of(1 - fails(9), tries) * wins(3) * any_of(2 / 3, 6), 2000)


def turns_of(data, kind, **details):
    return [step["turn"] for step, _ in with_places(data) if step["step"] == kind and details.items() <= step.items()]


def test_the_horn_of_lossarnach_brings_terror_for_one_turn():
    battles = fresh("Forlong the Fat; 6x F3 + Gondor", "8x F3 C9 + Berserk", 10, route="open 8", turns=4)
    for data in battles:
        assert len(turns_of(data, "uses")) <= 1
        assert set(turns_of(data, "balks")) <= set(turns_of(data, "uses"))
    assert count(battles, "balks") > 0


def test_considerable_wealth_raises_the_fight_of_hobbits():
    lotho = at("Lotho Sackville-Baggins + Might0 + Rooted", 0, 0)
    ring = [(0, 1), (1, 0), (0, -1), (-1, 0)]
    hobbits = [at("F3 W9 + Hobbit + Rooted", 3 * x, 3 * y) for x, y in ring]
    foes = [at(f"Mv2 F3 W9 + {EAGER}", 5.5 * x, 5.5 * y) for x, y in ring]
    texts, start = position([lotho, *hobbits], foes)
    for model in start["armies"][0]["models"][1:]:
        model["wounds"] = 1
    result = m.battle(*texts, start=start, trials=TRIALS, turns=2)
    assert all(any(steps(data, "uses", will=3)) for data in replays_of(result, 5))
    assert result.mean("a_losses") / 4 == near((1 - wins(1)) / 2, 4 * TRIALS)


def test_paying_ruffians_to_be_fearless_is_named_as_left_out():
    result = m.battle("Lotho Sackville-Baggins; 6x Ruffian", "Warrior of the Dead", trials=1, route="open 4", turns=1)
    assert "Considerable Wealth (paying Ruffians to be Fearless)" in result.not_modelled


def test_invoke_the_bruinen():
    arwen = at(f"Arwen Undomiel + {BRAVE} + {bonus('Rivendell')}", 0, 0)
    foes = [at("S3 D4 + Rooted", x, 8) for x in (-1, 0, 1)]
    assert play(broken(arwen), foes, trials=2000).mean("b_losses") / 3 == near(4 / 6 / 2, 6000)
    assert play([arwen], foes, trials=200).mean("b_losses") == 0
    for data in watch(broken(arwen, at(BRAVE, 9, 0)), foes, 5, turns=3):
        assert len(turns_of(data, "uses")) == 1


def test_howl_of_the_wolf_pack_is_used_once():
    pack = with_bonus("Wolf Pack of Angmar", "Wild Warg Chieftain", "5x Wild Warg")
    uses = [len(turns_of(data, "uses")) for data in fresh(pack, "8x F3 D7 W2", 5, route="open 4", turns=5)]
    assert max(uses) == 1


# Magic. The target has no Will, so only a rule can save it.

LORIEN = bonus("Lothlorien")
SARUMAN = at("Saruman the White + Might0 + Rooted", 0, 9)
HERALD = f"Herald of the Dead + {PINNED}"


def casts_that_reach(a, name, number):
    """For each power at that model that its caster did not fail, whether it was turned aside."""
    battles = watch(a, [SARUMAN], number, turns=3)
    casts = [step for data in battles for step in steps(data, "casts", target=number_of(data, name))]
    return [step["resisted"] for step in casts if step["works"] or step["resisted"]]


@pytest.mark.parametrize(("rule", "resists"), [(f" + {LORIEN}", True), ("", False)])
def test_a_great_sorceress_lives_in_these_woods(rule, resists):
    outcomes = casts_that_reach([at(f"Haldir + {PINNED}{rule}", 0, 0)], "Haldir", 25)
    assert len(outcomes) >= 20
    assert any(outcomes) == resists


@pytest.mark.parametrize(("inches", "resists"), [(2.5, True), (3.5, False)])
def test_pennant_of_the_dead(inches, resists):
    """The Herald is beyond the range of Saruman's powers, which leaves him one target."""
    dead = [at(f"King of the Dead + {PINNED}", 0, -2), at(HERALD, 0, -2 - inches - BASE)]
    outcomes = casts_that_reach(dead, "King", 25)
    assert len(outcomes) >= 20
    assert any(outcomes) == resists


def test_ring_of_barahir():
    assert_rate(casts_that_reach([at(f"Haldir + Ring of Barahir + {PINNED}", 0, 0)], "Haldir", 70), 1 / 6, least=90)


def test_consuming_rivalry():
    council = "Gandalf the Grey + Hasty + Will20; Saruman the White + Might0 Will0; 4x F4"
    followers = Counter()
    targets = Counter()
    for data in fresh(council, "Radagast the Brown; 8x F3 + horse", 10, route="open 5", width=8, turns=4):
        gandalf = number_of(data, "Gandalf")
        followers.update(data["models"][step["model"]]["name"] for step in steps(data, "activates", leader=gandalf))
        targets.update(data["models"][step["target"]]["name"] for step in steps(data, "casts", model=gandalf))
    assert followers.total() > 0 == followers["Saruman the White"]
    assert targets.total() > 0 == targets["Saruman the White"]


@pytest.mark.parametrize(
    ("wraith", "cost_of_a_win"),
    [
        (f"The Witch-King of Angmar A + {bonus('Host of the Witch-King')}", 0),
        ("The Witch-King of Angmar A", 1),
        ("The Knight of Umbar + no Combat Mimicry", 0),
    ],
    ids=["Lord of the Nazgul", "neither rule", "Armour of the Sundered Land"],
)
def test_a_wraith_loses_will_only_for_a_lost_combat(wraith, cost_of_a_win):
    winners = set()
    for data in watch([at(f"{wraith} + Might0 + Rooted", 0, 0)], [at(f"F1 S1 D10 W9 + {EAGER}", 0, 3)], 20):
        kinds = [step["step"] for step in data["steps"]]
        if "duel" not in kinds:
            continue
        duel = kinds.index("duel")
        wills = [
            (place, step["will"])
            for place, step in enumerate(data["steps"])
            if step.get("model") == 0 and "will" in step
        ]
        before = [data["models"][0]["will"], *(will for place, will in wills if place < duel)][-1]
        winner = data["steps"][duel]["winner"]
        assert before - wills[-1][1] == (cost_of_a_win if winner == 0 else 1)
        winners.add(winner)
    assert winners == {0, 1}


# Free heroic actions. The heroes have no Might.

RABBLE = f"F1 S1 D1 + {EAGER}"


def test_battle_frenzy():
    battles = fresh("Aldrac + Might0", "8x F1 S1 D7", 10, route="open 3", turns=5)
    for data in battles:
        assert {turn - 1 for turn in turns_of(data, "heroic")} <= set(turns_of(data, "lost", by=0))
    assert count(battles, "heroic", action="Heroic Combat") > 0


def test_fury_of_the_elvenking():
    """The way is narrow, so that no more enemies reach him than he could slay."""
    king = "Thranduil, King of the Woodland Realm + Might0 + Will0 + D10"
    battles = fresh(king, "12x F2 S3 D3", 40, route="open 3", width=2.5, turns=5)
    for data in battles:
        cleared = {
            each.turn
            for each in combats([data])
            if each.models("fights") - {0} == each.models("lost") and len(each.models("lost")) > 1
        }
        assert {turn - 1 for turn in turns_of(data, "heroic")} <= cleared
    assert count(battles, "heroic", action="Heroic Combat") > 0


def test_leader_of_the_pack():
    def calls(rule):
        battles = fresh(f"Sharku + Might0{rule}", "8x F1 S1 D1", 5, route="open 3", turns=3)
        return max(len(turns_of(data, "heroic", action="Heroic Combat")) for data in battles)

    assert calls(f" + {bonus('Wolves of Isengard')}") > 1
    assert calls("") == 0


def test_death():
    riders = bonus("Riders of Theoden")
    heroes = [
        at(f"Theoden, King of Rohan + {NO_POINTS} + {riders}", 0, 0),
        at(f"Captain of Rohan + {NO_POINTS} + {riders}", 7, 0),
        at(f"Eomer, Marshal of the Riddermark + {NO_POINTS} + {riders}", -21, 0),
    ]
    foes = [at(f"Mv2 {RABBLE}", x, y) for x in (0, 7, -21) for y in (2.5, 6, 7.5)]
    callers = set()
    for data in watch(heroes, foes, 10, turns=2):
        assert len(turns_of(data, "uses", rule="Death!")) <= 1
        assert set(turns_of(data, "heroic")) <= set(turns_of(data, "uses", rule="Death!"))
        for step, places in with_places(data):
            if step["step"] == "heroic":
                assert gap(data, places, step["model"], number_of(data, "Theoden")) <= 12
                callers.add(data["models"][step["model"]]["name"])
    assert "Captain of Rohan" in callers


@pytest.mark.parametrize(("inches", "is_free"), [(4, True), (9, False)])
def test_the_kings_protector(inches, is_free):
    ravenhill = f"{NO_POINTS} + {bonus('Assault on Ravenhill')}"
    dwarves = [
        at(f"Thorin Oakenshield, King Under the Mountain + Rooted + {ravenhill}", 0, 0),
        at(f"Dwalin the Dwarf, Champion of Erebor + Mv5 + Berserk + {ravenhill}", inches, 0),
    ]
    foes = [at(f"Mv2 F5 D9 W5 + {EAGER}", -2.5, 0), at(f"Mv2 {RABBLE}", inches, 1.5)]
    battles = watch(dwarves, foes, 20)
    assert (count(battles, "heroic", action="Heroic Combat") > 0) == is_free
    for data in battles:
        dwalin = number_of(data, "Dwalin")
        if any(steps(data, "heroic")) and len(list(steps(data, "activates", model=dwalin))) == 2:
            assert list(steps(data, "charges", model=dwalin))[-1]["target"] == number_of(data, "Mv2 F5")


# Duties


def test_fiery_temper():
    dain = f"Dain Ironfoot, Lord of the Iron Hills + W1 + {NO_POINTS}"
    statue = [at("F10 S10 D10 A9 W9 + Rooted", 0, 4)]
    assert count(watch([at(dain, 0, 0, kills=1, story=["slew"])], statue, 5), "charges", model=0) == 5


def test_unbreakable_bond_hunts_the_killer():
    """Elladan dies in the first turn, and in the next Elrohir can reach both the killer and an easy prey."""
    twins = [at(f"Elrohir + {NO_POINTS}", 0, -4.5), at(f"Elladan + F1 D1 W1 A1 + {PINNED}", 0, 7.5), BYSTANDER]
    killer = at(f"Mordor Orc Captain + Mv2 F10 S9 D10 A5 W9 + Berserk + {NO_POINTS}", 0, 5)
    result = play(twins, [killer, at(f"Mordor Orc Shaman + F1 D1 + {PINNED}", 4, 3)], trials=8, turns=2)
    targets = [
        data["models"][step["target"]]["name"]
        for data in replays_of(result, 8)
        if 2 in turns_of(data, "lost", model=number_of(data, "Elladan"))
        for step in steps(data, "charges", model=number_of(data, "Elrohir"))
    ]
    assert set(targets) == {"Mordor Orc Captain"}


def test_unbreakable_bond_adds_strength():
    twins = [at(f"Elrohir + {PINNED}", 0, 0, story=["avenging"]), lost("Elladan", slain_by="b1"), BYSTANDER]
    result = play(twins, [at(f"F1 S1 D3 + {EAGER}", 0, 3)])
    assert result.mean("b_losses") == near(wins(3) * any_of(2 / 3, 3), TRIALS)


def test_a_bear_stays_a_bear():
    """To turn back is legal, and never pays."""
    result = m.battle("Beorn the Bear", "4x F3", trials=1, route="open 12", turns=2)
    assert not any(steps(result.replay(1).data, "changes shape"))


# Arriving and marching


def test_ambush():
    horde = with_bonus(
        "Buhrdur's Horde", "Buhrdur", "Angmar Orc Captain", "Angmar Orc Captain", "24x Angmar Orc Warrior"
    )
    battles = fresh(horde, "Captain of Rohan; 10x Warrior of Rohan", 6, scenario="Domination", turns=4)
    lasting = [data for data in battles if any(step["turn"] == 3 for step, _ in with_places(data))]
    hidden = [data for data in lasting if any(steps(data, "does", act="lies in ambush"))]
    assert hidden
    for data in hidden:
        buhrdur = number_of(data, "Buhrdur")
        third = [step for step, _ in with_places(data) if step["turn"] == 3]
        entry = next(step for step in third if step["step"] in ("appears", "arrives") and step["model"] == buhrdur)
        assert not any(steps(data, "deploys", model=buhrdur))
        if entry["step"] == "appears":
            assert not any(
                step["step"] == "activates" for step in third[third.index(entry) :] if step.get("model") == buhrdur
            )


def test_from_the_deep():
    battles = fresh("The Watcher in the Water; 4x Moria Goblin Warrior", "6x F3", 60, route="open 6", turns=2)
    for data in battles:
        watcher = number_of(data, "The Watcher")
        assert not any(steps(data, "deploys", model=watcher))
        assert set(turns_of(data, "appears", model=watcher)).isdisjoint(turns_of(data, "charges", model=watcher))
    first = min(turn for data in battles for turn in turns_of(data, "appears", how="surfaces"))
    assert_rate([first in turns_of(data, "appears", how="surfaces") for data in battles], 2 / 3)


def test_find_the_halflings():
    battles = fresh(
        "Lurtz + Might0; 3x Uruk-hai Scout",
        "Captain of Rohan + Might0; 3x Warrior of Rohan",
        30,
        scenario="Hold Ground",
        turns=1,
    )
    assert count(battles, "arrives", model=0) == 30
    assert count(battles, "arrives", model=4) < 30


def test_war_drum():
    drummer = "Easterling Kataphrakt + Exchange shield for war drum (Easterling)"
    (data,) = fresh(f"{drummer}; 24x Easterling Warrior; F3", "F3", 1, route="open 48", turns=3)
    drum = number_of(data, "Easterling Kataphrakt")
    places = {step["model"]: step["to"] for step in steps(data, "deploys")}
    called = [
        step for step in steps(data, "activates") if step["turn"] == 1 and drum in (step["model"], step["leader"])
    ]
    moves = {(data["models"][step["model"]]["name"], step["move"]) for step in called}
    reach = max(gap(data, places, drum, step["model"]) for step in called)
    assert moves == {("Easterling Kataphrakt", 15), ("Easterling Warrior", 9)}
    assert 6 < reach <= 12


def test_a_chariot_runs_down_holds_its_ground_and_never_flees():
    chariot = "Khandish Charioteer + C12"
    battles = watch(broken(at(chariot, 0, -4)), [at("F9 S1 D4 + Rooted", 0, 0)], 60)
    assert count(battles, "lost", how="fled") == 0
    struck = [data for data in battles if any(steps(data, "tramples"))]
    assert_rate([any(steps(data, "lost", how="trampled")) for data in struck], any_of(1 / 2, 2))
    assert any(combat.winner == 1 for combat in combats(battles))
    assert count(battles, "moves", model=0, how="backs away") == 0


# Fate and flowers


@pytest.mark.parametrize(("ring", "tries"), [("", 2), (" + no Narya", 1)])
def test_narya(ring, tries):
    gandalf = f"Gandalf the Grey + A1 W1 Might0 Will0 Fate1 + no Staff of Power + Rooted{ring}"
    result = play([at(gandalf, 0, 0)], [at(SLAYER, 0, 2.5)])
    assert result.mean("a_losses") == near((1 - wins(1)) * 2 / 3 / 2**tries, TRIALS)


@pytest.mark.parametrize(
    ("model", "inches", "chance"),
    [
        ("F4 S2 + Hobbit", 2.5, any_of(1 / 3, 2)),
        ("F4 S2 + Hobbit", 6, 1 / 3),
        ("Hamfast 'Gaffer' Gamgee", 2.5, any_of(1 / 2, 2)),
    ],
)
def test_leave_me_flowers_alone(model, inches, chance):
    hobbits = [at(f"{model} + {PINNED}", 0, 0)]
    if "Hamfast" not in model:
        hobbits.append(at(f"Hamfast 'Gaffer' Gamgee + {PINNED}", -20, -20))
    texts, start = position(hobbits, [at(f"F1 S1 D3 + {EAGER}", 0, 2.1)])
    flowers = start["armies"][0]["own_markers"]
    assert len(flowers) == 3
    for flower in flowers:
        flower["at"] = [MIDDLE + inches, MIDDLE + 1.5]
    result = m.battle(*texts, start=start, trials=TRIALS, turns=2)
    assert result.mean("b_losses") == near(wins(1) * chance, TRIALS)


# Shooting


def test_goblin_projectile():
    king = at(f"The Goblin King + {PINNED}", 0, 0)
    target = [at(f"Haldir + D3 W9 + {PINNED}", 0, 9)]
    battles = watch([king, at("Goblin Warrior + Rooted", 20 / 25.4 + BASE / 2, 0)], target, 60)
    thrown = [data for data in battles if any(steps(data, "shoots"))]
    assert count(thrown, "lost", model=1) == len(thrown)
    assert_rate([any(steps(data, "state", model=2, prone=True)) for data in thrown], 1 / 3)
    assert count(watch([king, at("Goblin Warrior + Rooted", 3, 0)], target, 3), "shoots") == 0


def test_catapult():
    troll = "Gundabad Catapult Troll"
    target = "F1 D8 + Rooted"
    standing = play([at(f"{troll} + Rooted", 0, -15)], [at(target, 0, 15)])
    assert standing.mean("b_losses") == near(1 / 2 * 5 / 6 * 2 / 3, TRIALS)
    assert play([at(f"{troll} + Rooted", 0, 0)], [at(target, 0, 11)], trials=200).mean("b_losses") == 0


@pytest.mark.parametrize(("rule", "gain"), [(" + army bonus (Assault Upon Helm's Deep)", (7 / 6) ** 2), ("", 1)])
def test_break_the_walls(rule, gain):
    """Only the ballista is tried: a demolition team cannot be put on the table."""
    armies = (f"Isengard Assault Ballista{rule}", "F1 S6 D7 + Rooted")
    start = m.battle(*armies, trials=1, route="open 24", turns=1).replay(1).position(1)
    for model in start["armies"][0]["models"]:
        model["might"] = 0
    result = m.battle(*armies, start=start, trials=TRIALS)
    assert result.mean("b_losses") == near(1 / 2 * 5 / 6 * 2 / 3 * gain, TRIALS)


def test_a_catapult_that_has_moved_hits_only_on_a_six():
    field = {"route": "open 40", "turns": 5, "stances": ("advance", "hold")}
    hits = []
    for data in fresh("Gundabad Catapult Troll; 4x F3", "20x F3 Sv6 S1 + Elf bow + Rooted", 20, **field):
        moved = turns_of(data, "moves", model=0, how="walks")
        hits += [step["hits"] for step in steps(data, "fires") if step["turn"] in moved]
    assert_rate(hits, 1 / 6)
