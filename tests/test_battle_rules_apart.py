"""The rules know nothing of the player, the player changes nothing of the game, and no choice can break the rules."""

import ast
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from mesbg_stats.battles.compiled.records.choice import Decision

TESTS = Path(__file__).parent
COMPILED = TESTS.parent / "mesbg_stats" / "battles" / "compiled"
# The functions that give one of the game's own records.
LOOK_UPS = {"figure_of", "model_of", "traits_of", "stats_of", "entry_of", "contact", "caller", "found", "in_combat"}
GAME_TYPES = {"Game", "State", "Figure", "ModelState", "Marker", "Terrain", "Piece", "Scenario", "Traits"}


def files_in(*folders):
    return [path for folder in folders for path in sorted((COMPILED / folder).glob("*.py"))]


def imports_of(source):
    """Each imported name, with the parts of its module's."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                yield f"{getattr(node, 'module', None) or ''}.{alias.name}".split(".")


def is_of_game(node, names):
    """Whether an expression reaches into the game, from one of some names or by a look-up."""
    if isinstance(node, ast.Attribute | ast.Subscript):
        return is_of_game(node.value, names)
    if isinstance(node, ast.IfExp):
        return is_of_game(node.body, names) or is_of_game(node.orelse, names)
    if isinstance(node, ast.Call):
        return getattr(node.func, "id", None) in LOOK_UPS
    return getattr(node, "id", None) in names


def writes_to_game(source):
    """The fields and elements of the game that are assigned to."""
    written = []
    for function in ast.walk(ast.parse(source)):
        if not isinstance(function, ast.FunctionDef):
            continue
        names = {each.arg for each in function.args.args if getattr(each.annotation, "id", None) in GAME_TYPES}
        assignments = [node for node in ast.walk(function) if isinstance(node, ast.Assign)]
        for node in sorted(assignments, key=lambda each: each.lineno):
            if isinstance(node.targets[0], ast.Name) and is_of_game(node.value, names):
                names.add(node.targets[0].id)
        for node in ast.walk(function):
            is_stored = isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store)
            if is_stored and is_of_game(node, names):
                written.append(ast.unparse(node))
    return written


def test_the_rules_never_import_the_player():
    paths = files_in("rules", "table")
    assert len(paths) > 20
    for path in paths:
        for parts in imports_of(path.read_text(encoding="utf-8")):
            assert not {"player", "mind"} & set(parts), path.name


def test_the_referee_imports_none_of_the_product():
    modules = {parts[0] for path in (TESTS / "referee").glob("*.py") for parts in imports_of(path.read_text("utf-8"))}
    assert "math" in modules and "mesbg_stats" not in modules


def test_the_player_never_assigns_to_the_game():
    """The study stages duels in blank records of its own, before there is any game."""
    written = {path.name: writes_to_game(path.read_text(encoding="utf-8")) for path in files_in("player")}
    assert len(written) > 10 and written.pop("study.py")
    assert all(each.startswith("trial.") for each in written.pop("boons.py"))  # a spare row, which is no model's
    assert [(name, each) for name, all_of in written.items() for each in all_of] == []


@pytest.mark.parametrize(
    "line",
    [
        "game.state.turn = 1",
        "figure.x += 1",
        "state = game.state; state.sides[0].lost = 0",
        "model_of(game, figure).wounds = 9",
        "enemy = found(game, 0); enemy.x, mind.side = 0, 0",
    ],
)
def test_an_assignment_to_the_game_is_seen(line):
    assert len(writes_to_game(f"def cheat(game: Game, mind: Mind, figure: Figure): {line}")) == 1


@pytest.mark.slow
def test_random_and_absurd_choices_commit_no_foul():
    environment = os.environ | {"PYTHONPATH": str(TESTS.parent)}
    command = [sys.executable, TESTS / "wild_player.py", "1", "48"]
    run = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr[-3000:]
    told = json.loads(run.stdout)
    assert set(told["spoiled"]) == {decision.name for decision in Decision} - {"NONE"}
    assert all(told["steps"][name] > 10 for name in ("refused", "charges", "shoots", "duel", "lost", "marker"))
