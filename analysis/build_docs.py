"""Rebuild what the docs take from the package: the page of special rules, and the README's charts."""

import subprocess
import sys
from pathlib import Path

from mesbg_stats.questions.findings import Row
from mesbg_stats.research.listings.rule_tables import rule_list
from mesbg_stats.rulebook.standing import IN_PART, LEFT_OUT, STANDINGS

DOCS = Path(__file__).parent.parent / "docs"
MAIN_JOB = ["swim", "Warrior of Minas Tirith", "--width", "2..12", "--with", "shield", "--with", "banner"]
BATTLE = ["battle", "minas-tirith", "mordor"]
GAME = [*BATTLE, "--scenario", "Domination", "--trials", "100"]
KINDS = {
    "special rule": "Special rules",
    "wargear": "Wargear",
    "army bonus": "Army bonuses",
    "magical power": "Magical powers",
}
RULES_PAGE = """\
# Special rules

The rulebook holds the common special rules, units' own rules and named wargear, army bonuses and magical powers. A
unit brings its own. You can add any to a model, as in `Dwarf Warrior + Hatred (Orc)`, or
[write your own](rule-files.md).

```sh
mesbg rules --unit "Boromir of Gondor"
mesbg rules "Kingdom of Rohan"
mesbg rules --kind situation
```

## How much is modelled

{counts}
Of the entries that are modelled in part or not at all, {only_battles} of 2024's {lacking} lack only what matters
on a whole table, such as deployment or extra moves. A result names just what is left out and could change it. It also
says which situations would matter if you stated them.

A unit's own rule was written from its 2024 text. It is used in 2018 only where that text is the same, or where it has a
2018 version. If imported data has any other text, the rule is left out and named. [Units](units.md#now-for-wraths-data)
says how many fight with nothing left out.

## The common rules

| Rule | What it does | Questions that it can change |
| --- | --- | --- |
{common}"""


def line(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |\n"


def entries(edition: str) -> dict[str, list[Row]]:
    return {name: rule_list(edition=edition, kind=kind).rows for kind, name in KINDS.items()}


def counts() -> str:
    table = line("Entries", *(each.capitalize() for each in STANDINGS)) + line("---", *["--:"] * len(STANDINGS))
    for edition in ("2024", "2018"):
        for name, rows in entries(edition).items():
            table += line(f"{name}, {edition}", *(sum(row["standing"] == each for row in rows) for each in STANDINGS))
    return table


def rules_page() -> str:
    rows = [row for rows in entries("2024").values() for row in rows]
    lacking = [row["reason"] for row in rows if row["standing"] in (IN_PART, LEFT_OUT)]
    only_battles = sum(reason.count("(in battles)") == reason.count("; ") + 1 for reason in lacking)
    common = "".join(line(row["rule"], row["summary"], row["questions"]) for row in rule_list().rows)
    return RULES_PAGE.format(counts=counts(), lacking=len(lacking), only_battles=only_battles, common=common)


def draw(name: str, command: list[str], option: str = "--chart") -> None:
    subprocess.run([sys.executable, "-m", "mesbg_stats", *command, option, str(DOCS / name)], check=True)


if __name__ == "__main__":
    (DOCS / "special-rules.md").write_text(rules_page(), encoding="utf-8", newline="\n")
    draw("swim.png", MAIN_JOB)
    draw("battle.png", BATTLE)
    draw("game.png", GAME, "--replay")
