"""Every label is true of its figure."""

import re

import pytest

import mesbg_stats as m
from mesbg_stats.phases.fight.telling import BEST_COULD_DIFFER


def test_fights_are_not_called_best_play():
    assert "; best play;" in m.swim("Might1", 3, method="exact").basis
    fight = m.fight("Might1", "Might2", method="exact")
    tables = (m.sweep("fight", "Might0..1", "F3", method="exact"), m.advise("Might1", "F3", play="eager"))
    for text in (str(fight), fight.explain(), *(" ".join(table.attrs["assumptions"]) for table in tables)):
        assert "best play" not in text.lower().replace(BEST_COULD_DIFFER.lower(), "")
    assert "eager play" in fight.basis
    assert "best play outside fights; in fights, eager play" in m.worth("Warrior of Rohan", battles=0).attrs["basis"]


def test_an_article_says_how_its_fights_were_played(tmp_path):
    (tmp_path / "piece.md").write_text('{{ fight("2x F3", "2x F4", trials=1000).a_wins }}')
    text = m.article(tmp_path / "piece.md", out=tmp_path / "out")[0].read_text(encoding="utf-8")
    assert ("eager play" in text, "best play" in text, "pair off" in text) == (True, False, True)


@pytest.mark.parametrize(
    ("a", "b", "winners"),
    [
        ("Dwarf Warrior + shield", "Cave Troll", ["Dwarf Warrior", "Cave Troll"]),
        ("Dwarf Warrior + shield", "Dwarf Warrior", ["Dwarf Warrior + shield", "Dwarf Warrior"]),
        ("Cave Troll", "Cave Troll", ["The first Cave Troll", "The second Cave Troll"]),
        ("3x Dwarf Warrior", "Cave Troll", ["The Dwarf Warrior side", "Cave Troll"]),
    ],
)
def test_a_fight_names_its_models(a, b, winners):
    result = m.fight(a, b, method="exact")
    assert [label for label, _ in result.rows(["a_wins", "b_wins"])] == [f"{x} wins the first duel" for x in winners]
    assert not re.search(r"[Ss]ide [ab]\b", f"{result} {result.explain()}")
