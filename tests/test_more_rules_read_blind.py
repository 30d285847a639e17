"""Sixty more of the 2024 rules, drawn at random, each played in a small battle.

The expectations are model-written from the rules' texts alone, with no sight of the code or of the rule files. The draw
was a shuffle, with seed 731209, of a census of 857 unit rules, pieces of wargear and army bonuses. It passed over the
rules of `test_rules_read_blind.py`, whose helpers are used here, those for building a list, and those that a battle
names as wholly left out.
"""

import pytest
from test_battle_special_rules import count, near, steps
from test_rules_read_blind import (
    BASE,
    BRAVE,
    BYSTANDER,
    EAGER,
    EVEN,
    FAR_FOE,
    MIDDLE,
    NO_POINTS,
    PINNED,
    POST,
    TIMID,
    WITH_BANNER,
    any_of,
    assert_rate,
    at,
    bonus,
    broken,
    casts_that_reach,
    combats,
    fails,
    fresh,
    imported,  # noqa: F401
    number_of,
    position,
    replays_of,
    rerolling_ones,
    share,
    turns_of,
    units,  # noqa: F401
    watch,
    wins,
)

import mesbg_stats as m

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("units")]

TRIALS = 3000
FRAIL = f"A1 W1 {NO_POINTS}"
FELLOWSHIP = bonus("Breaking of the Fellowship")


def play(a, b, trials=TRIALS, turns=1, **field):
    texts, start = position(a, b, **field)
    return m.battle(*texts, start=start, trials=trials, turns=1 + turns)


def behind(text, inches, points=NO_POINTS):
    """A friend on a small base, so many inches behind a small base in the middle of the table."""
    return at(f"{text} + {points} + Rooted", 0, -inches - BASE)


def slayer(fight=3, more=""):
    """It charges, and its strike slays 2 times in 3."""
    return f"Mv2 F{fight} S10 D10 W9 + {EAGER}{more}"


def ground(kind):
    """A band of this ground across the middle half of the table."""
    start = m.battle("F1", "F1", trials=1, turns=1, route=f"{kind} 24").replay(1).position(1)
    return start["table"]["piece"]


def track(data, name, points):
    """Each value that a model's Might, Will or Fate is shown to have."""
    model = number_of(data, name)
    shown = [step[points] for step in data["steps"] if step.get("model") == model and points in step]
    return [data["start"]["models"][model][points], *shown]


# Duels. Each case has a model, its friends, the foe that charges it, and its chance to win.

GUARD = "Palace Guard + no Elven hand-and-a-half weapon + hand weapon"
THRANDUIL = "Thranduil, King of the Woodland Realm"
EARNUR = f"Earnur + no shield + {FRAIL}"
COMPANION = "F4 + Hero + Thorin's Company"
DUNLAND = bonus("Army of Dunland")
HELM = f"Helm Hammerhand, King of Rohan + no two-handed weapon + no hand weapon + Unarmed + {FRAIL}"
GLAIVE = f"Mirkwood Elf Captain + {FRAIL}"
GIMLI = f"Gimli, Son of Gloin + no Axes of the Dwarves! + no throwing weapons + {FELLOWSHIP}"
DUELS = {
    "Brutish Cunning": (f"Buhrdur + {FRAIL}", [], slayer(), wins(2)),
    "Brutish Cunning, a Monster": (f"Buhrdur + {FRAIL}", [], slayer(3, " + Monster"), wins(1)),
    "The King's Guard": (GUARD, [behind(THRANDUIL, 2.5)], slayer(5), wins(1)),
    "The King's Guard, too far": (GUARD, [behind(THRANDUIL, 3.5)], slayer(5), EVEN),
    "Durin's Axe": (f"Balin the Dwarf, King of Moria + {FRAIL}", [], slayer(), wins(2)),
    "With me, lads!": ("Ruffian + F3", [behind("Sid Briarthorn", 2.5)], slayer(), WITH_BANNER),
    "With me, lads!, no Ruffian": ("Man", [behind("Sid Briarthorn", 2.5)], slayer(), EVEN),
    "Lingering Cold": ("Tom the Troll + A1 W1 Might0 Fate0", [], slayer(10, " + Hero"), wins(1)),
    "Master Duellist": (EARNUR, [], slayer(9), EVEN),
    "The Hammerhand": (HELM, [], slayer(), wins(1)),
    "Reading the Portents": (COMPANION, [behind("Oin the Dwarf", 5.5, "Might0")], slayer(), wins(2)),
    "Reading the Portents, too far": (COMPANION, [behind("Oin the Dwarf", 6.5, "Might0")], slayer(), wins(1)),
    "Loyal Hounds": ("Fang", [behind("Farmer Maggot", 5.5)], slayer(), WITH_BANNER),
    "Loyal Hounds, too far": ("Fang", [behind("Farmer Maggot", 6.5)], slayer(), EVEN),
    "Edoras Shall Fall": ("Rohirrim Traitor", [behind("Lord Thorne of the Wold", 5.5)], slayer(), wins(1)),
    "Edoras Shall Fall, too far": ("Rohirrim Traitor", [behind("Lord Thorne of the Wold", 6.5)], slayer(), EVEN),
    "Elven Glaive": (GLAIVE, [], slayer(), wins(2)),
    "Dunlending Pride": (f"Dunland + {DUNLAND}", [behind(f"Dunland + banner + {DUNLAND}", 5.5)], slayer(), WITH_BANNER),
    "Dunlending Pride, too far": (
        f"Dunland + {DUNLAND}",
        [behind(f"Dunland + banner + {DUNLAND}", 6.5)],
        slayer(),
        EVEN,
    ),
    "Gifts of Galadriel, Gimli": (f"{GIMLI} + {FRAIL}", [], slayer(), wins(2)),
}


@pytest.mark.parametrize("case", DUELS)
def test_a_duel(case):
    model, friends, foe, chance = DUELS[case]
    result = play([at(f"{model} + Rooted", 0, 0), *friends], [at(foe, 0, 2.5)])
    assert share(result, f"{model} + Rooted") == near((1 - chance) * 2 / 3, TRIALS)


@pytest.mark.parametrize("will", [0, 3])
def test_master_duellist_is_not_lowered_by_an_enemy(will):
    """He matches Tom's Fight, whether or not Tom can pay for Lingering Cold."""
    tom = f"Tom the Troll + A1 D1 W1 Might0 Will{will} Fate0 + {EAGER}"
    result = play([at(f"{EARNUR} + D10 + Rooted", 0, 0)], [at(tom, 0, 2.5)])
    assert result.mean("b_losses") == near(EVEN * 2 / 3, TRIALS)


@pytest.mark.parametrize(("inches", "dice", "dies"), [(2.5, 4, (1 - wins(4)) / 6), (3.5, 2, 0)])
def test_the_price_of_failure(inches, dice, dies):
    """The foe has one strike, so it slays him only if the rule has cost him his other Wound."""
    yazneg = f"Yazneg + no two-handed weapon + hand weapon + {PINNED}"
    result = play([at(yazneg, 0, 0), behind("Azog", inches)], [at(f"Mv2 F3 S1 D1 + {EAGER}", 0, 2.5)])
    assert result.mean("b_losses") == near(wins(dice) * any_of(2 / 3, 2), TRIALS)
    assert share(result, yazneg) == near(dies, TRIALS)


def test_an_elven_glaive_adds_nothing_when_supported():
    captain = f"{GLAIVE} + Rooted"
    result = play([at(captain, 0, 0), at("F1 + spear + Rooted", 0, -BASE)], [at(slayer(), 0, 2.9)])
    assert share(result, captain) == near((1 - wins(2)) * 2 / 3, TRIALS)


def test_an_elven_glaive_adds_a_strike_when_it_is_told_to():
    """Only a second strike can slay the foe. Left to itself, the player takes the duel die."""
    glaive = f"{GLAIVE} + D10 + Rooted + using (strike)"
    result = play([at(glaive, 0, 0)], [at(f"Mv2 F1 S1 D4 W2 + {EAGER}", 0, 2.5)])
    assert result.mean("b_losses") == near(wins(1) / 4, TRIALS)


@pytest.mark.parametrize(("race", "tries"), [("Dwarf", 2), ("Elf", 1)])
def test_dwarven_resilience(race, tries):
    hero = f"F4 Fate1 + Hero + {race} + Rooted + {bonus('Rangers of Mirkwood')}"
    result = play([at(hero, 0, 0)], [at(slayer(), 0, 2.5)])
    assert result.mean("a_losses") == near((1 - wins(1)) * 2 / 3 / 2**tries, TRIALS)


@pytest.mark.parametrize(("inches", "is_lent"), [(2.5, True), (3.5, False)])
def test_for_the_shire(inches, is_lent):
    friends = [at(f"Meriadoc Brandybuck + {PINNED}", 0, 0), behind("Boromir of Gondor", inches, "Will0"), BYSTANDER]
    result = play(friends, [at(slayer(), 0, 2.5)], trials=8, turns=2)
    mights = [result.replay(each).position(3)["armies"][0]["models"][0]["might"] for each in range(1, 9)]
    assert (min(mights) < 6) == is_lent


# Strikes. Each case has a model, its friends, a foe of Fight 1 that charges it, and its chance to slay that foe.

ELLADAN = f"Elladan + no Twin Elven Blades + {FRAIL}"
BARD = f"Bard II + no shield + {FRAIL}"
ON_THE_WALL = bonus("Atop the Wall")
GANDALF = f"Gandalf the White + {ON_THE_WALL}"
MASTER = "Master of Lake-town"
MURIN = f"Murin + no shield + S4 + {FRAIL}"
STRIDER = f"Aragorn (Strider) + no Mighty Hero + no hand-and-a-half weapon + {FRAIL} + {FELLOWSHIP}"
PLAIN = wins(1) / 2
PLUS_ONE = wins(1) * 2 / 3
STRIKES = {
    "Captain of the Citadel Guard": ("Citadel Guard", [behind("Irolas", 2.5)], "D3", PLUS_ONE),
    "Captain of the Citadel Guard, too far": ("Citadel Guard", [behind("Irolas", 3.5)], "D3", PLAIN),
    "It will never really heal": (f"Frodo of the Nine Fingers + {NO_POINTS}", [], "D1", 0),
    "Strength of Brotherhood": (ELLADAN, [behind("Elrohir", 2.5)], "D1", rerolling_ones(PLUS_ONE)),
    "Strength of Brotherhood, too far": (ELLADAN, [behind("Elrohir", 3.5)], "D1", PLUS_ONE),
    "Wall of Blades": (BARD, [], "D4", PLUS_ONE),
    "Durin's Axe": (f"Balin the Dwarf, King of Moria + {FRAIL}", [], "D4", wins(2) * 2 / 3),
    "Stand by our Men!, charged": (f"Hilda-Bianca + {FRAIL}", [], "D3", PLAIN),
    "Death to Gondor": (f"Man + {bonus('Umbar')}", [], "D3 + Gondor", PLUS_ONE),
    "Death to Gondor, Rohan": (f"Man + {bonus('Umbar')}", [], "D3 + Rohan", PLAIN),
    "Campaign in Rhun": (f"Man + {bonus('Expedition to the East')}", [], "D3 + Easterling", PLUS_ONE),
    "Into the abyss": (f"Gondor + {ON_THE_WALL}", [behind(GANDALF, 11.5)], "D3 + Mordor", PLUS_ONE),
    "Into the abyss, too far": (f"Gondor + {ON_THE_WALL}", [behind(GANDALF, 12.5)], "D3 + Mordor", PLAIN),
    "Loyal Hounds": ("Fang", [behind("Farmer Maggot", 5.5)], "D3", wins(2) * 3 / 4),
    "Everyone has a Price": (
        "Lake-town Guard + S3",
        [behind(MASTER, 5.5, "Might0 + no Moneybags")],
        "D1",
        rerolling_ones(PLUS_ONE),
    ),
    "Everyone has a Price, no Will": ("Lake-town Guard + S3", [behind(MASTER, 5.5)], "D1", PLUS_ONE),
    "Kalazal, an Orc": (MURIN, [], "D4 + Orc", PLUS_ONE),
    "Kalazal, an Uruk-hai": (MURIN, [], "D4 + Uruk-hai", PLUS_ONE),
    "Kalazal, a Man": (MURIN, [], "D4 + Man", PLAIN),
    "Gifts of Galadriel, Merry": (f"Meriadoc Brandybuck + {FRAIL} + {FELLOWSHIP}", [], "D2", wins(1) * 3 / 4),
    "Gifts of Galadriel, Aragorn": (STRIDER, [], "D4 W2 + Uruk-hai", PLAIN * 2 / 3),
}


@pytest.mark.parametrize("case", STRIKES)
def test_a_strike(case):
    model, friends, foe, chance = STRIKES[case]
    result = play([at(f"{model} + Rooted", 0, 0), *friends], [at(f"Mv2 F1 S1 + {foe} + {EAGER}", 0, 2.5)])
    assert result.mean("b_losses") == near(chance, TRIALS)


def test_wall_of_blades_needs_the_foe_to_charge():
    assert play([at(f"{BARD} + {EAGER}", 0, 0)], [at("F1 S1 D4 + Rooted", 0, 3)]).mean("b_losses") == near(
        PLAIN, TRIALS
    )


def test_frodo_of_the_nine_fingers_never_charges():
    frodo = at(f"Frodo of the Nine Fingers + {EAGER}", 0, 0)
    assert count(watch([frodo], [at(POST, 0, 4)], 5, turns=2), "charges") == 0


@pytest.mark.parametrize(("inches", "chance"), [(2.7, PLUS_ONE), (4.5, PLAIN)])
def test_stand_by_our_men(inches, chance):
    hilda = at(f"Hilda-Bianca + Mv1 {NO_POINTS} + {EAGER}", 0, 0)
    militia = at("Lake-town Militia + Rooted", inches, 0)
    foes = [at("F1 S1 D10 W9 + Rooted", 0, 1.5), at(f"Mv2 F1 S1 D3 + {EAGER}", inches + 2.5, 0)]
    assert play([hilda, militia], foes).mean("b_losses") == near(chance, TRIALS)


def test_mindless_killers():
    reaver = at(f"Corsair Reaver + {EAGER}", 0, 0)
    friend = at("D3 + Rooted", 0, -1.5)
    foe = [at("F1 S1 D7 + Rooted", 0, 4)]
    sane = (1 - fails(8)) * wins(2) * any_of(1 / 6, 2)
    assert play([reaver], foe).mean("b_losses") == near(sane, TRIALS)
    result = play([reaver, friend], foe)
    assert share(result, "D3 + Rooted") == near(fails(8) / 2, TRIALS)
    assert result.mean("b_losses") == near(sane + fails(8) * wins(2) * any_of(1 / 3, 4), TRIALS)
    assert share(play([reaver, friend, behind("Corsair Bo'sun", 5.5)], foe, trials=200), "D3 + Rooted") == 0


WATCHER = f"The Watcher in the Water + no From the Deep + no Grasping Tentacles + no Many Tentacles + A1 {NO_POINTS}"


@pytest.mark.parametrize(("kind", "chance"), [("shallow", wins(1) * 5 / 6), ("open", 0)])
def test_dragged_to_the_depths(kind, chance):
    result = play([at(f"{WATCHER} + Rooted", 0, 0)], [at(slayer(1), 0, 3.6)], pieces=ground(kind))
    assert result.mean("b_losses") == near(chance, TRIALS)


@pytest.mark.parametrize(("kind", "chance"), [("shallow", wins(2) * any_of(1 / 6, 2)), ("open", 0)])
def test_water_dweller_charges_eight_inches(kind, chance):
    watcher = at(f"{WATCHER} + no Dragged to the Depths + {EAGER}", 0, 2.3)
    result = play([watcher], [at("F1 S9 D9 + Rooted", 0, 12.9)], pieces=ground(kind))
    assert result.mean("b_losses") == near(chance, TRIALS)


def test_sure_footed_steed():
    """The result says that Might on the roll is left out."""

    def stays_up(mount, number):
        aragorn = at(f"Aragorn (Strider) + {mount} + no Mighty Hero + A1 D1 W20 + {PINNED}", 0, 0)
        foe = at(f"F10 S9 D10 A9 W9 + Monstrous Charge + {EAGER}", 0, 3)
        lost = [each for each in combats(watch([aragorn], [foe], number)) if each.winner == 1]
        return [not each.shows(0, prone=True) for each in lost]

    assert not any(stays_up("horse", 8))
    assert_rate(stays_up("Brego", 100), 1 / 6, least=90)


def test_essence_leech_feeds_on_a_kill():
    """The combat costs him his last Will, so he lasts only if he slays."""
    khamul = "Khamul the Easterling + Might0 D10 + Rooted"
    result = play([at(khamul, 0, 0, will=1), BYSTANDER], [at(f"Mv2 F5 S1 D1 + {EAGER}", 0, 2.5), *FAR_FOE])
    assert share(result, khamul) == near(1 - EVEN * 2 / 3, TRIALS)


def test_essence_leech_buys_fight_or_attacks():
    khamul = at("Khamul the Easterling + Might0 Fate0 + Rooted", 0, 0)
    result = play([khamul], [at(slayer(5, " + Hero + Will30"), 0, 2.5)])
    assert result.mean("a_losses") in [near((1 - chance) * 2 / 3, TRIALS) for chance in (wins(1), WITH_BANNER)]


# Courage. Each case has a model in a Broken army, its friend, and its chance to flee.

KEEP = bonus("Defenders of Helm's Deep")
SILENT_THEODEN = f"Theoden, King of Rohan + C2 + Only a Pony + {KEEP}"  # so that he gives no Stand Fast
ARNOR = bonus("Arnor")
CORSAIRS = bonus("Corsair Fleets")
FLIGHTS = {
    "Lord of Dunland": ("Man", behind("Thrydan Wolfsbane + C2", 11), 0),
    "Lord of Dunland, too far": ("Man", behind("Thrydan Wolfsbane + C2", 13), fails(9)),
    "Forth, and Fear no Darkness": ("Man", behind("Theoden, King of Rohan + C2", 11.5), 0),
    "Forth, and Fear no Darkness, too far": ("Man", behind("Theoden, King of Rohan + C2", 12.5), fails(9)),
    "The King in the North": ("Man", behind("Arvedui + C2", 11.5), 0),
    "Only a Pony": ("Man", behind("Bill the Pony + C2", 3), fails(9)),
    "Fall Back to the Keep!": (f"Warrior of Rohan + {KEEP}", behind(SILENT_THEODEN, 6.5), fails(8)),
    "Fall Back to the Keep!, by Theoden": (f"Warrior of Rohan + {KEEP}", behind(SILENT_THEODEN, 5.5), fails(8) ** 2),
    "Fall Back to the Keep!, a Hero": (f"Hero + Rohan + {KEEP}", behind(SILENT_THEODEN, 5.5), fails(9)),
    "Defend the King": (f"Hero + Arnor + {ARNOR}", behind(f"Arvedui + C12 + {ARNOR}", 5.5), 0),
    "Defend the King, too far": (f"Hero + Arnor + {ARNOR}", behind(f"Arvedui + C12 + {ARNOR}", 6.5), fails(9)),
    "The Fleetmaster": (f"Corsair Captain + {NO_POINTS} + {CORSAIRS}", behind("Man", 9), 0),
}


@pytest.mark.parametrize("case", FLIGHTS)
def test_who_flees(case):
    model, friend, chance = FLIGHTS[case]
    result = play(broken(at(f"{model} + {TIMID}", 0, 0), friend), FAR_FOE, trials=1000)
    assert share(result, f"{model} + {TIMID}") == near(chance, 1000)


@pytest.mark.parametrize(("inches", "chance"), [(5.5, fails(9)), (6.5, 0)])
def test_furious_tirade(inches, chance):
    lobelia = at(f"Lobelia Sackville-Baggins + Sv6 + {PINNED}", 0, inches + BASE)
    man = f"Warrior of Rohan + D10 + {TIMID}"
    result = play(broken(at(man, 0, 0), behind("Hero + C2 D10", 2)), [lobelia], trials=1000)
    assert share(result, man) == near(chance, 1000)


@pytest.mark.parametrize(("hero", "chance"), [("Legolas Greenleaf", 0), ("Captain of Rohan", fails(9))])
def test_only_a_pony_takes_the_stand_fast_of_the_fellowship(hero, chance):
    bill = f"Bill the Pony + {NO_POINTS} + {TIMID}"
    result = play(broken(at(bill, 0, 0), at(f"{hero} + {BRAVE}", 3, 3)), FAR_FOE, trials=1000)
    assert share(result, bill) == near(chance, 1000)


@pytest.mark.parametrize(("inches", "chance"), [(2.5, 0), (3.5, fails(9))])
def test_protect_the_nest(inches, chance):
    drake = f"Cave Drake + {NO_POINTS} + {TIMID}"
    texts, start = position(broken(at(drake, 0, 0)), FAR_FOE)
    (nest,) = start["armies"][0]["own_markers"]
    nest["at"] = [MIDDLE + 50 / 25.4 + BASE / 2 + inches, MIDDLE]
    assert share(m.battle(*texts, start=start, trials=1000, turns=2), drake) == near(chance, 1000)


@pytest.mark.parametrize(("inches", "balks"), [(2.5, fails(9)), (3.5, 0)])
def test_if_that_fell_kingdom_should_rise_again(inches, balks):
    host = bonus("Host of the Witch-King")
    orcs = [at(f"Angmar Orc Warrior + {POST} + {host}", 0, 0), behind(f"Hero + Spirit + {host}", inches)]
    result = play(orcs, [at("Mv2 C9 + Berserk", 0, 2.5)])
    assert result.mean("a_losses") == near((1 - balks) * PLUS_ONE, TRIALS)


def test_loyal_hounds_have_their_masters_courage():
    result = play([at("Fang + Berserk", 0, 0), behind("Farmer Maggot", 20)], [at(f"{POST} + Terror", 0, 4)])
    assert result.mean("b_losses") == near((1 - fails(5)) * PLUS_ONE, TRIALS)


def test_the_fleetmaster_fights_and_shoots():
    captain = f"Corsair Captain + {PINNED} + {CORSAIRS}"
    armed = f"Corsair Captain + Exchange two-handed weapon for crossbow + {PINNED} + {CORSAIRS}"
    result = play([at(f"{captain} + no two-handed weapon", 0, 0)], [at(f"Mv2 F1 S1 D7 + {EAGER}", 0, 2.5)])
    assert result.replay(1).data["models"][0]["wounds"] == 3
    assert result.mean("b_losses") == near(wins(3) * any_of(1 / 6, 3), TRIALS)
    rider = at("F1 D1 + Hero + armoured horse + Rooted", 0, 20)
    assert play([at(armed, 0, 0)], [rider]).mean("b_losses") == near(2 / 3 * 2 / 3, TRIALS)


# Counting at objectives

KHAZAD_DUM = bonus("Kingdom of Khazad-dum")
DOMINANT = {
    "Mithril Crown": ("Moria Goblin Warrior", behind("Groblog", 2.5), 2),
    "Mithril Crown, too far": ("Moria Goblin Warrior", behind("Groblog", 3.5), 1),
    "Strength of Brotherhood": ("Elladan", behind("Elrohir", 2.5), 2),
    "Strength of Brotherhood, too far": ("Elladan", behind("Elrohir", 3.5), 1),
    "Steadfast Warriors, a Warrior": (f"Dwarf Warrior + {KHAZAD_DUM}", behind("Hero", 9), 2),
    "Steadfast Warriors, a Captain": (f"Dwarf Captain + {KHAZAD_DUM}", behind("Hero", 9), 2),
    "Steadfast Warriors, a Guard": (f"Khazad Guard + {KHAZAD_DUM}", behind("Hero", 9), 1),
}


@pytest.mark.parametrize("case", DOMINANT)
def test_how_many_a_model_counts_as(case):
    model, friend, models = DOMINANT[case]
    (data,) = watch([at(f"{model} + Rooted", 0, 0), friend], [at("Hero + Rooted", 20, 20)], 1, scenario="Domination")
    number = number_of(data, model)
    counts = [data["models"][number]["dominant"], *(step["models"] for step in steps(data, "counts as", model=number))]
    assert counts[-1] == models


# Heroic actions, magic and points


def test_the_lord_of_blades():
    amdur = at(f"Amdur + {PINNED}", 0, 0)
    battles = watch([amdur], [at(f"Mv2 F6 S4 D6 A3 W3 Might3 + Hero + Heroic Strike + {EAGER}", 0, 2.5)], 5)
    assert count(battles, "heroic", model=1, action="Heroic Strike") > 0
    for data in battles:
        strikes = [turns_of(data, "heroic", model=model, action="Heroic Strike") for model in (0, 1)]
        assert strikes[0] == strikes[1]


@pytest.mark.parametrize(("kind", "calls"), [("Hero", 5), ("Warrior", 0)])
def test_ironskin(kind, calls):
    gorulf = at("Gorulf Ironskin + Rooted", 0, 0, might=0)
    battles = watch([gorulf], [at(slayer(7, f" + A3 + {kind}"), 0, 2.5)], 5)
    assert count(battles, "heroic", model=0, action="Heroic Defence") == calls


@pytest.mark.parametrize(("rule", "moves"), [("", False), (" + no Lumbering", True)])
def test_lumbering_bars_heroic_moves(rule, moves):
    battles = fresh(f"Bombur the Dwarf + Hasty{rule}; 4x F4", "6x F3 + horse", 24, route="open 2", turns=3)
    assert (count(battles, "heroic", action="Heroic Move") > 0) == moves


def jumps(model, number):
    """For each try at a low wall, whether the model landed and walked on."""
    field = {"route": "open 1, wall 0.7, open 20", "turns": 1, "stances": ("advance", "hold")}
    outcomes = []
    for data in fresh(f"20x {model}", "F1 + Rooted", number, **field):
        for each in range(20):
            ways = [step["how"] for step in steps(data, "moves", model=each)]
            outcomes.append("crosses" in ways[:-1])
    return outcomes


def test_lumbering_spoils_a_perfect_jump():
    assert_rate(jumps("Bombur the Dwarf + Might0", 10), 1 / 36)
    assert_rate(jumps("Bombur the Dwarf + Might0 + no Lumbering", 6), 1 / 6)


def test_gifts_of_galadriel_the_rope():
    """Without it one in six would walk on. The first is the General, whom the player keeps back."""
    assert all(jumps(f"Samwise Gamgee + Might0 + {FELLOWSHIP}", 1)[1:])


def test_gifts_of_galadriel_the_locks_serve_three_times():
    gimli = at(f"{GIMLI} + {FRAIL} + Rooted", 0, 0, used={"Gifts of Galadriel": 3})
    assert play([gimli], [at(slayer(), 0, 2.5)]).mean("a_losses") == near((1 - wins(1)) * 2 / 3, TRIALS)


@pytest.mark.parametrize(("inches", "chance"), [(2.5, 1 / 2), (3.5, 0)])
def test_raising_spirits(inches, chance):
    friend = at(f"{COMPANION} + Will2 + Rooted", 0, 0, will=0)
    battles = watch([friend, behind("Bombur the Dwarf", inches)], FAR_FOE, 30)
    assert_rate([track(data, "F4", "will")[-1] for data in battles], chance)


def test_sorcerous_adept():
    brorgir = at("Brorgir + Might0 + Rooted", 0, 0)
    friends = [at("Easterling Warrior + Rooted", x, 2) for x in (-2, 0, 2)]
    foes = [at(f"Mv3 F3 D6 + {EAGER}", x, 5) for x in (-2, 0, 2)]
    regained = []
    chances = []
    for data in watch([brorgir, *friends], foes, 45):
        for cast in steps(data, "casts"):
            regained.append(track(data, "Brorgir", "will")[-1] - (5 - cast["dice"]))
            chances.append(any_of(1 / 6, cast["dice"]))
    assert set(regained) == {0, 1}
    assert_rate(regained, sum(chances) / len(chances), least=30)


@pytest.mark.parametrize(("victim", "inches", "gains"), [("Orc", 5.5, {1, 2, 3}), ("Orc", 6.5, {0}), ("Man", 5.5, {0})])
def test_heart_of_darkness(victim, inches, gains):
    kardush = at("Kardush + Might0 + Rooted", 0, 0, will=0)
    others = [at("Man + Rooted", x, -20) for x in (-2, 0, 2)]
    battles = watch([kardush, behind(f"{victim} + Warrior", inches), *others], [at("Hero + D10 + Rooted", 0, 6)], 12)
    assert {max(track(data, "Kardush", "will")) for data in battles} == gains
    assert count(battles, "lost", model=number_of(battles[0], f"{victim} + Warrior")) == (12 if max(gains) else 0)


@pytest.mark.parametrize(("rule", "resists"), [(f" + {bonus('Battle of Fornost')}", True), ("", False)])
def test_power_of_the_elves(rule, resists):
    outcomes = casts_that_reach([at(f"Captain of Minas Tirith + {PINNED}{rule}", 0, 0)], "Captain", 12)
    assert len(outcomes) >= 10
    assert any(outcomes) == resists


def test_the_ring_of_durin():
    battles = fresh("Durin; 4x Dwarf Warrior", "8x F3 D7 W3", 6, route="open 4", turns=6)
    uses = [len(turns_of(data, "uses", rule="The Ring of Durin")) for data in battles]
    assert max(uses) == 1


# Moving


@pytest.mark.parametrize("kind", ["difficult", "woods", "shallow"])
@pytest.mark.parametrize(("rule", "charges"), [(f" + {bonus('The Grey Company')}", 5), ("", 0)])
def test_masters_of_the_wild(kind, rule, charges):
    battles = watch([at(f"Man + {EAGER}{rule}", 0, 8.5)], [at(POST, 0, 15)], 5, pieces=ground(kind))
    assert count(battles, "charges") == charges


@pytest.mark.parametrize(("rule", "charges"), [(f" + {FELLOWSHIP}", 5), ("", 0)])
def test_gifts_of_galadriel_the_belt(rule, charges):
    boromir = at(f"Boromir of Gondor + Might0 + {EAGER}{rule}", 0, 8.5)
    assert count(watch([boromir], [at(POST, 0, 15)], 5, pieces=ground("woods")), "charges") == charges


@pytest.mark.parametrize(
    ("warrior", "move"), [("Mordor Uruk-hai", 9), ("Mordor Orc Warrior", 6), ("Uruk-hai Warrior", 6)]
)
def test_the_war_drum_of_the_uruks(warrior, move):
    (data,) = fresh(f"Black Guard Drummer; 24x {warrior}", "F3", 1, route="open 48", turns=3)
    assert max(step["move"] for step in steps(data, "activates") if step["model"] > 0) == move


@pytest.mark.parametrize(
    ("scenario", "inches", "is_seen"),
    [("Domination", 8, True), ("Clash by Moonlight", 8, False), ("Clash by Moonlight", 3, True)],
)
def test_a_light_in_the_dark_shows_a_target(scenario, inches, is_seen):
    """The result says that drawing charges is left out."""
    bree = [at(POST, 0, 0), behind("The Gatekeeper of Bree + D10", inches)]
    battles = watch(bree, [at("Hero + bow + Rooted", 0, 18)], 3, scenario=scenario)
    assert (count(battles, "shoots") > 0) == is_seen


def test_a_great_beast_tramples():
    battles = fresh("Great Beast of Gorgoroth + no Orc Archers", "8x F1 D9 + Rooted", 25, route="open 4", turns=1)
    trampled = count(battles, "lost", how="trampled")
    tries = count(battles, "tramples")
    assert tries >= 40
    assert trampled / tries == near(any_of(1 / 6, 3), tries)


# Shooting


@pytest.mark.parametrize("wounds", [9, 4])
def test_a_howdah_shoots_once_for_each_wound(wounds):
    armies = ("Great Beast of Gorgoroth", "F1 D3 W20 + Rooted")
    start = m.battle(*armies, route="open 16", trials=1, turns=1).replay(1).position(1)
    (howdah,) = [model for model in start["armies"][0]["models"] if model["loadout"].startswith("Howdah")]
    howdah["wounds"] = wounds
    assert count(replays_of(m.battle(*armies, start=start, trials=3), 3), "shoots") == 3 * wounds


def test_a_great_beast_and_all_aboard_are_evil():
    (data,) = fresh("Great Beast of Gorgoroth", "F1", 1, route="open 16", turns=1)
    assert [model["name"] for model in data["models"] if model["side"] == 0 and model["good"]] == []


@pytest.mark.parametrize(("hero", "floors"), [("Captain of Rohan", 8 / 9), ("Thrydan Wolfsbane", 0)])
def test_shield_throw(hero, floors):
    lurtz = at(f"Lurtz + shield + {NO_POINTS} + {EAGER}", 0, 0)
    battles = watch([lurtz], [at(f"{hero} + S1 D10 W9 + {PINNED}", 0, 5)], 30, turns=2)
    assert all(count([data], "shoots") == 1 for data in battles)
    assert_rate([is_floored_before_the_fight(data, 1) for data in battles], floors)


def is_floored_before_the_fight(data, model):
    for step in data["steps"]:
        if step["step"] == "duel":
            break
        if step["step"] == "state" and step["model"] == model and step["prone"]:
            return True
    return False


SPIDER = at("Mirkwood Giant Spider + Berserk", 0, 0)


@pytest.mark.parametrize("target", ["F1 D1", "F1 D10 W9 + horse"])
def test_spider_webs_floor_and_do_not_wound(target):
    battles = watch([SPIDER], [at(f"{target} + Rooted", 0, 8)], 30)
    hits = [any(steps(data, "shoots", hits=True)) for data in battles]
    assert_rate(hits, 1 / 3)
    assert [is_floored_before_the_fight(data, 1) for data in battles] == hits
    assert count(battles, "lost", how="shot") == 0


def test_spider_webs_cost_a_hero_fate():
    battles = watch([SPIDER], [at("Hero + D10 W9 Fate2 + Rooted", 0, 8)], 10)
    struck = [data for data in battles if any(steps(data, "shoots", hits=True))]
    assert struck
    for data in struck:
        assert not is_floored_before_the_fight(data, 1)
        assert 1 in track(data, "Hero", "fate")


@pytest.mark.parametrize("thrower", ["Mirkwood Giant Spider", "Sv5 + throwing weapons"])
def test_spider_webs_are_thrown_in_the_shoot_phase(thrower):
    battles = watch([at(f"{thrower} + Rooted", 0, 0)], [at("Captain of Rohan + Fate0 + Rooted", 0, 6)], 3)
    assert count(battles, "shoots") == 3


@pytest.mark.parametrize(
    ("cloak", "has_cover", "inches", "hits"),
    [(" + Elven cloak", True, 12, 35 / 36), (" + Elven cloak", True, 5, 5 / 6), (" + Elven cloak", False, 12, 5 / 6)],
)
def test_the_dwarf_breathes_so_loud(cloak, has_cover, inches, hits):
    wall = {"kind": "wall", "from": [0, MIDDLE], "to": [48, MIDDLE], "height": 0.7}
    elf = at(f"Galadhrim Warrior + Elf bow + Sv2{cloak} + Rooted + {bonus('Lothlorien')}", 0, -BASE / 2)
    result = play([elf], [at(POST, 0, inches)], pieces=[wall] * has_cover)
    assert result.mean("b_losses") == near(hits * 2 / 3, TRIALS)


@pytest.mark.parametrize(("inches", "hits"), [(2.5, 3 / 4), (3.5, 1 / 2)])
def test_gifts_of_galadriel_the_bow(inches, hits):
    legolas = at(f"Legolas Greenleaf + no Deadly Shot + no Pinpoint Shot + Sv4 + {PINNED} + {FELLOWSHIP}", 0, 0)
    result = play([legolas, behind(f"Galadhrim Warrior + {FELLOWSHIP}", inches)], [at(POST, 0, 12)])
    assert result.mean("b_losses") == near(hits * 2 / 3, TRIALS)


@pytest.mark.parametrize(("inches", "unsaved"), [(0, 1 / 2), (0.5, 1)])
def test_the_life_guard(inches, unsaved):
    champion = f"King's Champion + D1 W1 + {PINNED}"
    herald = at("Herald + D10 W9 Fate1 + Rooted", 0, -BASE - inches)
    result = play([at(champion, 0, 0), herald], [at("Orc + Sv2 + crossbow + Rooted", 0, 12)])
    assert share(result, champion) == near(5 / 6 * 2 / 3 * unsaved, TRIALS)
