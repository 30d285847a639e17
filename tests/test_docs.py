"""The docs' examples and the notebooks run, and the code keeps the shape that the docs give it."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from build_docs import rules_page

import mesbg_stats as m

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MARKS = dict.fromkeys(("README", "articles", "battles", "event", "improve", "research"), pytest.mark.slow)
EXAMPLES = [
    pytest.param(language, code, id=f"{page.stem}-{language}-{number}", marks=MARKS.get(page.stem, ()))
    for page in PAGES
    for number, (language, code) in enumerate(
        re.findall(r"^```(sh|python|jinja)\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
    )
]


@pytest.mark.parametrize(("language", "code"), EXAMPLES)
def test_an_example_runs(language, code, mesbg, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "docs" / "examples", tmp_path / "docs" / "examples")
    monkeypatch.chdir(tmp_path)
    if language == "python":
        exec(code, {"__name__": "__main__"})
    elif language == "jinja":
        Path("source.md").write_text(code, encoding="utf-8")
        assert m.article("source.md", out="out")
    for line in code.splitlines() if language == "sh" else ():
        status, out, err = mesbg(*shlex.split(line)[1:])
        assert (status, bool(out)) == (0, True), f"{line}: {err}"


@pytest.mark.slow
@pytest.mark.parametrize("notebook", sorted((ROOT / "notebooks").glob("*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_runs_and_draws(notebook, monkeypatch):
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    monkeypatch.delenv("MPLBACKEND")
    ran = nbclient.execute(nbformat.read(notebook, 4), cwd=notebook.parent, timeout=300)
    assert any("image/png" in output.get("data", {}) for cell in ran.cells for output in cell.get("outputs", ()))
    assert set(re.findall(r"\bm\.(\w+)\(", notebook.read_text(encoding="utf-8"))) <= set(m.__all__)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_table_of_special_rules_is_up_to_date():
    assert (ROOT / "docs" / "special-rules.md").read_text(encoding="utf-8") == rules_page()


def test_every_public_name_exists():
    assert [name for name in m.__all__ if not callable(getattr(m, name))] == []
