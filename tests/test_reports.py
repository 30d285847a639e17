"""The committed reports match their sources, and their pages work in a browser."""

import io
import re
import shutil
from pathlib import Path
from statistics import fmean

import pandas as pd
import pytest
from build_reports import REPORTS, SOURCES

import mesbg_stats as m
from mesbg_stats.articles.build import build
from mesbg_stats.articles.source_functions import SourceFunctions

# These take minutes to build, so one figure of each is worked out again: its chart, its row, and how to ask for it.
SLOW = {
    "8-spears-shields-and-banners": (
        2,
        "label == '60 with nothing'",
        "a_wins",
        lambda: m.battle("60x Mordor Orc Warrior", f"16x {SHIELD}; 16x {SHIELD} + spear", trials=400),
    ),
    "9-a-river-in-the-way": (
        1,
        "a == 'Minas Tirith' and route == 'Open ground'",
        "a_wins",
        lambda: m.battle("minas-tirith", "mordor", stances=("advance", "hold"), trials=400),
    ),
    "11-the-great-heroes": (
        2,
        "label == 'A fair fight'",
        "a_prevails",
        lambda: m.fight("Bolg", "Glorfindel", rounds=20, play="best", trials=100_000),
    ),
    "15-armour-and-terrain": (
        1,
        "label == 'Armour'",
        "a_wins",
        lambda: m.battle("2x Captain of Rohan; 30x Warrior of Rohan", ORCS, trials=336),
    ),
}
# These are slow too, and chart a score: a row of the first chart, and the battles whose first side earns it.
SCORED = {
    "13-scenario-pools": (
        "Kill the enemy",
        lambda: [m.battle(evil, good, scenario="Kill the enemy", trials=72) for evil in EVIL for good in GOOD],
    ),
    "14-speed-bodies-and-heroes": (
        "A third captain, as a gift",
        lambda: [m.battle(f"3x {CAPTAIN}; {LINE}", f"2x {CAPTAIN}; {LINE}", trials=480)],
    ),
}
SCORE_MARGIN = 0.08  # about twice the 95% margin of 500 battles
GOOD = ("minas-tirith", "rohan", "khazad-dum", "rivendell")
EVIL = ("mordor", "moria")
CAPTAIN = "Captain of Minas Tirith"
SHIELD = "Warrior of Minas Tirith + shield"
LINE = f"12x {SHIELD}; 12x {SHIELD} + spear"
ORCS = "2x Mordor Orc Captain; 12x Morannon Orc Warrior; 18x Mordor Orc Warrior"


def sources_among(names):
    return [source for source in SOURCES if source.stem in names]


@pytest.mark.parametrize("source", sources_among(SLOW | SCORED), ids=lambda source: source.stem)
def test_a_slow_report_has_its_sources_prose(source):
    text = (REPORTS / source.stem / source.name).read_text(encoding="utf-8")
    tags_on_one_line = re.sub(r"\{%.*?%\}", "{}", source.read_text(encoding="utf-8"), flags=re.DOTALL)
    prose = [line for line in tags_on_one_line.splitlines() if "{" not in line]
    assert [line for line in prose if line not in text] == [], "run analysis/build_reports.py"
    assert source.name in (REPORTS / "README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("source", sources_among(SCORED), ids=lambda source: source.stem)
def test_a_slow_report_has_a_score_that_still_holds(source):
    label, play = SCORED[source.stem]
    printed = pd.read_csv(REPORTS / source.stem / f"{source.stem}-1.csv", index_col="label").value[label]
    score = fmean(result.chance("a_wins") + result.chance("draw") / 2 for result in play())
    assert score == pytest.approx(printed, abs=SCORE_MARGIN), "run analysis/build_reports.py"


@pytest.mark.parametrize("source", sources_among(SLOW), ids=lambda source: source.stem)
def test_a_slow_report_has_a_figure_that_still_holds(source):
    folder, (chart, row, event, ask) = REPORTS / source.stem, SLOW[source.stem]
    (printed,), result = pd.read_csv(folder / f"{source.stem}-{chart}.csv").query(row)[event], ask()
    low, high = result.interval(event)
    assert result.chance(event) == pytest.approx(printed, abs=high - low), "run analysis/build_reports.py"


@pytest.mark.parametrize(
    "source", [each for each in SOURCES if each.stem not in SLOW | SCORED], ids=lambda source: source.stem
)
def test_a_committed_report_still_matches_its_source(source):
    files = build(source.read_text(encoding="utf-8"), source.name, source.stem, SourceFunctions({}), draws=False)
    folder, markdown = REPORTS / source.stem, f"{source.stem}.md"
    assert {path.name for path in folder.iterdir()} == set(files)
    assert (folder / markdown).read_text(encoding="utf-8") == files[markdown].decode(), "run analysis/build_reports.py"
    for name in filter(lambda name: name.endswith(".csv"), files):
        pd.testing.assert_frame_equal(pd.read_csv(folder / name), pd.read_csv(io.BytesIO(files[name])))
    assert markdown in (REPORTS / "README.md").read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("chromium"), reason="no Chromium")
def test_pages_work_on_a_phone_and_a_desktop(tmp_path):
    playwright = pytest.importorskip("playwright.sync_api")
    army = Path(__file__).parent.parent / "docs" / "examples" / "gondor.txt"
    subjects = ({"unit": "Captain of Rohan"}, {"army": army})
    generated = [m.article(out=tmp_path, battles=24, **subject)[1] for subject in subjects]
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-quic"])
        for path in [*sorted(REPORTS.glob("*/*.html")), *generated]:
            for width in (360, 1280):
                page, requests = browser.new_page(viewport={"width": width, "height": 800}, offline=True), []
                page.on("request", lambda request, seen=requests: seen.append(request.url))
                page.goto(path.resolve().as_uri())
                images = page.evaluate("[...document.images].map(image => [image.naturalWidth, image.alt])")
                assert images
                assert all(pixels > 0 and len(alt) > 20 for pixels, alt in images)
                sideways = "[...document.querySelectorAll('html, .table')].filter(e => e.scrollWidth > e.clientWidth)"
                assert page.evaluate(f"{sideways}.length") == 0, f"{path.name} scrolls sideways at {width}"
                assert [url for url in requests if not url.startswith("data:")] == [path.resolve().as_uri()]
                page.close()
        browser.close()
