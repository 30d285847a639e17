"""Compiling and its cache, on a tiny package that is laid out as ours is."""

import os
import subprocess
import sys
from typing import NamedTuple

import numba
import pytest

from mesbg_stats.combat.compiled.compiling import compiled
from mesbg_stats.engine.code_cache import with_imports

DECORATOR = "from mesbg_stats.combat.compiled.compiling import compiled\n"
PACKAGE = {
    "__init__.py": "",
    "facts.py": "SIDES = 6\n",
    "limits.py": "from .facts import (\n    SIDES,\n)\nMOST = SIDES\n",
    "words.py": "",
    "compiled/rules/dice.py": f"{DECORATOR}from ... import limits\n@compiled\ndef best():\n    return limits.MOST\n",
    "compiled/game.py": f"{DECORATOR}from .rules.dice import best\n@compiled\ndef play(n):\n    return n * best()\n",
    "kernel.py": "from mesbg_stats.engine.code_cache import compiled\nfrom .limits import MOST\n"
    "@compiled\ndef walk(steps):\n    return steps + MOST\n",
}
PLAY = """
from tiny.compiled.game import play
from tiny.kernel import walk
print(play(2), walk(2), len(play.stats.cache_misses) + len(walk.stats.cache_misses))
"""
# Permissions would not stop the superuser.
READ_ONLY = """
import os, sys
def refuse_writing(event, details):
    if event == "os.mkdir" or event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR):
        raise PermissionError(13, "Permission denied")
sys.addaudithook(refuse_writing)
"""


class Played(NamedTuple):
    game: int
    kernel: int
    compiles: int


@pytest.fixture
def tiny(tmp_path, monkeypatch):
    for name, text in PACKAGE.items():
        path = tmp_path / "tiny" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "home"))
    return tmp_path / "tiny"


def run(package, script=PLAY, stderr=subprocess.PIPE):
    command = [sys.executable, "-B", "-c", script]
    done = subprocess.run(command, cwd=package.parent, stdout=subprocess.PIPE, stderr=stderr, text=True)
    assert done.returncode == 0, done.stderr
    return done


def play(package, before=""):
    return Played(*map(int, run(package, before + PLAY).stdout.split()))


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_an_edit_to_a_callee_or_to_a_constant_compiles_again_and_no_other_does(tiny):
    assert play(tiny) == Played(12, 8, compiles=2)
    (tiny / "words.py").write_text("HELLO = 1\n")
    assert play(tiny) == Played(12, 8, compiles=0)
    edit(tiny / "compiled/rules/dice.py", "limits.MOST", "limits.MOST - 1")
    assert play(tiny) == Played(10, 8, compiles=1)
    edit(tiny / "facts.py", "6", "8")
    assert play(tiny) == Played(14, 10, compiles=2)


def test_imports_are_followed_through_every_file(tiny):
    found = {path.name for path in with_imports([tiny / "compiled/game.py"])}
    assert found == {"game.py", "dice.py", "__init__.py", "limits.py", "facts.py"}


def test_a_damaged_cache_heals_itself(tiny):
    play(tiny)
    emptied, cut_short = tiny.rglob("*.nbc")
    emptied.write_bytes(b"")
    cut_short.write_bytes(cut_short.read_bytes()[:-100])
    assert play(tiny) == Played(12, 8, compiles=2)
    assert play(tiny) == Played(12, 8, compiles=0)


def test_where_nothing_can_be_written_it_compiles_each_time_or_uses_a_complete_cache(tiny):
    assert play(tiny, READ_ONLY) == Played(12, 8, compiles=2)
    assert list(tiny.parent.rglob("*.nbc")) == []
    play(tiny)
    assert play(tiny, READ_ONLY) == Played(12, 8, compiles=0)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere XDG_CACHE_HOME does not move the user's cache")
def test_the_cache_is_in_the_home_folder_if_it_cannot_be_in_the_package(tiny):
    for folder in (tiny, tiny / "compiled"):
        (folder / "__pycache__").touch()
    play(tiny)
    assert len(list(tiny.parent.glob("home/**/*.nbc"))) == 2
    assert play(tiny) == Played(12, 8, compiles=0)


def test_the_first_compile_says_so_once(tiny):
    script = PLAY + "play(2.5)"
    assert run(tiny, script).stderr.count("Compiling") == 1
    assert run(tiny, script).stderr == ""


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_the_first_compile_shows_a_bar_on_a_terminal(tiny):
    impatient = "from mesbg_stats.support.progress import progress\nprogress.__wrapped__.__defaults__ = (0,)\n"
    screen, terminal = os.openpty()
    run(tiny, impatient + PLAY, stderr=terminal)
    shown = os.read(screen, 2**16).decode()
    os.close(screen)
    os.close(terminal)
    assert "Compiling for this computer" in shown
    assert "%" in shown


def test_a_limit_on_time_does_not_cut_a_compile_short(tiny):
    limit = "import sys\nfrom mesbg_stats.support.progress import watchdog\nwatchdog.set(lambda: sys.exit('Late.'))\n"
    assert play(tiny, limit) == Played(12, 8, compiles=2)


def test_a_long_chain_of_calls_compiles(tiny):
    links = [f"@compiled\ndef f{link}(n):\n    return f{link + 1}(n) + 1\n" for link in range(45)]
    (tiny / "compiled/chain.py").write_text(DECORATOR + "".join(links) + "@compiled\ndef f45(n):\n    return n\n")
    assert run(tiny, "from tiny.compiled.chain import f0; print(f0(5))").stdout == "50\n"


@compiled
def doubled(number):
    return 2 * number


@compiled
def sum_of_doubles(first, second):
    def both():
        return doubled(first) + doubled(second)

    return both()


def test_numbas_own_functions_can_call_a_procedure_that_calls_others():
    assert numba.njit(lambda: sum_of_doubles(3, 4))() == 14
