"""Shooting, against fractions worked on paper and the plain simulator."""

import plain
import pytest
from pytest import approx

import mesbg_stats as m

OLD = {"edition": "2018"}


def shoot(*arguments, **options):
    return m.shoot(*arguments, method="exact", **options)


@pytest.mark.parametrize(
    ("weapons", "wounds"),  # against Defence 4 and Defence 5, which between them tell each Strength apart
    [
        (["sling + moved + Sv3"], (1 / 6, 1 / 6)),
        (["bow", "Orc bow", "short bow"], (2 / 6, 1 / 6)),
        (["Elf bow", "longbow", "Dwarf bow", "Uruk-hai bow", "Esgaroth bow", "throwing weapons"], (2 / 6, 2 / 6)),
        (["crossbow", "great bow"], (3 / 6, 2 / 6)),
    ],
)
def test_each_weapons_strength(weapons, wounds):
    for weapon in weapons:
        assert [2 * shoot(weapon, target).chance("slain") for target in ("D4", "D5")] == approx(wounds)


@pytest.mark.parametrize(
    ("shooter", "target", "options", "slain"),
    [
        ("Sv6 + bow + moved", "D2", {}, 1 / 6 / 2),
        ("sling", "D1", {}, 1 - (3 / 4) ** 2),
        ("Dwarf longbow", "D3", {}, 1 / 2 / 2),
        ("Dwarf longbow", "D3", OLD, 1 / 2 / 3),
        ("bow", "D2", {"in_the_way": ["fortification", "bush"]}, 1 / 16),
        ("bow", "D2", {"in_the_way": ["fortification", "bush"], **OLD}, 1 / 4 * 2 / 6 * 4 / 6),
        ("bow", "D2 + Large Target", {"in_the_way": ["model", "wall"]}, 1 / 8),
        ("bow + Might1 + Heroic Accuracy", "D2", {"in_the_way": [4]}, 1 / 4 * 3 / 4),
        ("bow + Might1", "D2", {}, 3 / 6 * 4 / 6 + 1 / 6 * 3 / 6),
        ("bow + Might1", "D2", {"in_the_way": [4]}, 1 / 8 + 3 * (1 / 6 / 4)),
        ("bow + Hatred (Orc) + Venom + Mighty Blow", "D2 + Orc + trapped", {}, 1 / 4),
        ("bow", "D2 + in combat", {}, 1 / 8),
        ("bow", "D2 + Elven cloak", {}, 2 / 6 / 2),
        ("bow", "D2 + horse", {}, 1 / 2 * (1 / 2 / 2 + 1 / 2 / 3 / 6 / 2)),  # the rider, or a fall from the horse
        ("bow", "D2 + Fell Beast", {}, 1 / 2 * 2 / 6 / 2),
        ("bow + Sharpshooter", "D2 + horse", {}, 1 / 4),
    ],
)
def test_the_chance_to_slay(shooter, target, options, slain):
    assert shoot(shooter, target, **options).chance("slain") == approx(slain)


@pytest.mark.parametrize(
    ("shooters", "target", "options"),
    [
        ("8x Sv3 + Elf bow + moved", "D5 W2 Fate1 + horse", {"in_the_way": [4]}),
        ("6x Sv4 + crossbow", "D4 W2 Fate2 + horse + Horse Lord + Expert Rider", {}),
        ("5x Sv3 + crossbow", "D5 W2 + horse", {"passenger": "D3 W1"}),
        ("4x Sv4 + blowpipe + Expert Shot; 2x Sv3 + sling", "D3 W2 + in combat", {}),
        ("3x Sv3 + Elf bow + Sharpshooter + at the mount", "D4 + horse", {}),
        ("6x Sv3 + bow + Take Aim + Bane of Kings", "D4 W2", {"in_the_way": [5, 3], **OLD}),
        ("20x Sv3 + bow + Bane of Kings", "D7 W2", {}),
    ],
)
def test_volleys_against_the_plain_simulator(shooters, target, options):
    assert not plain.disagreements(shoot(shooters, target, **options), plain.shoot, shooters, target, **options)


@pytest.mark.parametrize(
    ("shooter", "target", "words"),
    [
        ("F3", "D3", "nothing to shoot with"),
        ("crossbow + moved", "D3", "cannot move and shoot"),
        ("bow + prone", "D3", "Prone"),
        ("Ranger of Gondor", "in combat", "Good"),
        ("bow + at the mount", "horse", "Sharpshooter"),
    ],
)
def test_an_illegal_shot_says_why(shooter, target, words):
    with pytest.raises(m.Impossible, match=words):
        shoot(shooter, target)
