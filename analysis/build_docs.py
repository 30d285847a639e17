"""Rebuild what the docs take from the package: the table of special rules and the README's chart."""

import json
import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs"
MAIN_JOB = ["swim", "Warrior of Minas Tirith", "--width", "2..12", "--with", "shield", "--with", "banner"]
RULES_PAGE = """\
# Special rules

`mesbg rules` prints this table. Write a rule as a part of a model, as in `Dwarf Warrior + Hatred (Orc)`. A unit's other
rules are not modelled, and are named beside each result that uses it.

| Rule | What it does | Questions that it changes |
| --- | --- | --- |
"""


def mesbg(*arguments: str) -> bytes:
    return subprocess.run([sys.executable, "-m", "mesbg_stats", *arguments], check=True, capture_output=True).stdout


def rules_page() -> str:
    rows = json.loads(mesbg("rules", "--format", "json"))["rows"]
    return RULES_PAGE + "".join(f"| {row['rule']} | {row['summary']} | {row['questions']} |\n" for row in rows)


if __name__ == "__main__":
    (DOCS / "special-rules.md").write_text(rules_page(), encoding="utf-8", newline="\n")
    mesbg(*MAIN_JOB, "--chart", str(DOCS / "swim.png"))
