"""The site end to end in Chromium, on a phone and on a desktop."""

import json
import re
import zipfile
from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from serving import CHROMIUM, browsing

expect = pytest.importorskip("playwright.sync_api").expect
Axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")]
expect.set_options(timeout=120_000)

SCREENS = {
    "phone": {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark"},
    "desktop": {"viewport": {"width": 1280, "height": 800}, "color_scheme": "light"},
}
on_both = pytest.mark.parametrize("page", SCREENS, indirect=True)


@pytest.fixture(scope="module")
def browser():
    with browsing() as running:
        yield running


@pytest.fixture
def page(browser, site, request):
    """No page may have a script fail, or make a request to anywhere else."""
    context = browser.new_context(base_url=site.address, **SCREENS[getattr(request, "param", "phone")])
    context.set_default_timeout(120_000)
    page, faults = context.new_page(), []
    page.on("pageerror", faults.append)
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    page.on(
        "request", lambda sent: sent.url.startswith((site.address, "data:image/", "blob:")) or faults.append(sent.url)
    )
    yield page
    context.close()
    assert faults == []


def settled(page):
    expect(page.locator("[aria-busy]")).to_have_count(0)
    return page


def asked(page):
    return {name: texts[0] for name, texts in parse_qs(urlsplit(settled(page).url).query).items()}


def is_accessible_and_fits(page):
    settled(page).evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    found = Axe().run(page).response["violations"]
    assert [(page.url, each["id"], each["nodes"][0]["html"]) for each in found] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@pytest.mark.parametrize(
    ("page", "paths"),
    [
        ("phone", ["/", "/yours", "/fight", "/cross?model=Dwarf+Warior"]),
        ("desktop", ["/swim", "/articles/1-sink-or-swim"]),
    ],
    indirect=["page"],
)
def test_each_kind_of_screen_is_accessible_and_fits(page, paths):
    for path in paths:
        page.goto(path)
        is_accessible_and_fits(page)


@on_both
def test_a_fight_from_the_first_page_by_taps_and_keys(page):
    page.goto("/")
    page.get_by_role("link", name="Rider of Rohan charge").click()
    ours, sentence = page.get_by_role("group", name="Model", exact=True), page.locator(".sentence")
    expect(sentence).to_contain_text("Rider of Rohan wins the duel")

    ours.get_by_role("combobox", name="Model").fill("khaz")
    expect(page.get_by_role("option", name="Khazâd Guard")).to_be_visible()
    page.keyboard.press("Enter")
    expect(sentence).to_contain_text("Khazâd Guard wins the duel 58.3%")  # the higher Fight, with one die each
    expect(ours.get_by_role("combobox", name="Model")).to_be_focused()

    ours.get_by_role("checkbox", name="Near banner").press("Space")
    expect(sentence).not_to_contain_text("duel 58.3%")
    expect(ours.get_by_role("checkbox", name="Near banner")).to_be_focused()
    page.get_by_role("button", name="Swap sides").click()
    expect(sentence).to_contain_text("Uruk-hai Warrior wins the duel")
    assert asked(page)["b"] == "Khazâd Guard + charging + near banner"

    page.go_back()
    page.go_back()
    expect(sentence).to_contain_text("Khazâd Guard wins the duel 58.3%")
    expect(ours.get_by_role("checkbox", name="Near banner")).not_to_be_checked()
    page.reload()
    expect(sentence).to_contain_text("Khazâd Guard wins the duel 58.3%")


def test_a_swim_follows_its_controls_and_keeps_a_mistake(page):
    page.goto("/swim?model=Warrior+of+Minas+Tirith&width=3")
    page.get_by_role("button", name="More: Width").click()
    expect(page.locator("#peek")).to_contain_text('4" wide 44.4%')
    width = page.get_by_role("textbox", name="Width")
    width.fill("400")
    expect(width).to_have_accessible_description("The width, in inches, must be from 0.01 to 100, not 400.")
    expect(width).to_have_value("400")
    expect(page.locator(".sentence, #compare table")).to_have_count(0)
    width.fill("3")
    page.get_by_role("link", name="Shield", exact=True).click()
    expect(page.locator(".sentence")).to_contain_text('3" wide 50.0%')
    with page.expect_download() as download:
        page.get_by_role("link", name="Figures (CSV)").click()
    assert ",0.5," in Path(download.value.path()).read_text(encoding="utf-8")
    page.get_by_role("link", name="Climb").click()
    expect(page.locator(".sentence")).to_contain_text("climbs")
    assert asked(page)["model"].lower() == "warrior of minas tirith + shield"


def test_long_work_shows_progress_and_can_be_cancelled(page):
    page.goto("/swim?model=Mv3&width=12&method=simulate&trials=1e11")
    expect(page.locator("#working")).to_contain_text("Rolling")
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("alert")).to_contain_text("Stopped")
    page.get_by_label("Method").select_option("exact")
    expect(page.locator(".sentence")).to_contain_text("swims")


def test_a_list_is_opened_mended_remembered_and_sent_to_battle(page, tmp_path):
    text = "Name: Éorl's own\n\nCaptain of Rohan\n6 Flying pigs\n2 Riders of Rohan\n"
    (tmp_path / "list.txt").write_text(text, encoding="utf-16")
    page.goto("/army")
    ours = page.get_by_role("group", name="Army list")
    ours.get_by_label("Open a file").set_input_files(tmp_path / "list.txt")
    expect(ours.get_by_text("left out")).to_be_visible()
    ours.get_by_label("Line 4 of the list").fill("6 Warriors of Rohan")
    page.keyboard.press("Enter")
    expect(ours).to_contain_text("109 points, 9 models")
    assert "6 Warriors of Rohan" in asked(page)["army"]

    page.goto("/")
    page.get_by_role("link", name="Éorl's own").click()
    expect(ours).to_contain_text("109 points, 9 models")
    page.get_by_role("link", name="Battle", exact=True).click()
    expect(page.locator(".sentence")).to_contain_text("Éorl's own wins")
    replay = page.frame_locator("iframe")
    page.locator("iframe").scroll_into_view_if_needed()
    replay.get_by_role("button", name="Next phase").click()
    expect(replay.get_by_role("heading", name="Turn 1")).to_be_visible()
    page.get_by_label("Or battle number").fill("7")
    page.get_by_role("button", name="Watch").click()
    expect(replay.get_by_text("Battle 7 of seed")).to_be_visible()
    is_accessible_and_fits(page)
    for screen in SCREENS.values():
        page.set_viewport_size(screen["viewport"])
        page.locator("iframe").evaluate("(frame) => frame.scrollIntoView()")
        for part in (replay.get_by_role("img"), replay.get_by_role("button", name="Play")):
            expect(part).to_be_in_viewport(ratio=0.99)


SKIRMISH = {
    "a": "Captain of Minas Tirith; 2x Warrior of Minas Tirith",
    "b": "Mordor Orc Captain; 2x Mordor Orc Warrior",
}


def test_a_scenario_opens_its_replay_which_leads_to_its_position(page):
    page.goto("/battle?" + urlencode(SKIRMISH | {"trials": 48}))
    page.locator("#orders-1 summary").click()
    page.locator("#orders-1").get_by_label("Stance").select_option("advance")
    expect(page.locator("#verdict")).to_contain_text(": advance")
    settled(page).get_by_role("link", name="Lords of Battle").click()
    replay = page.frame_locator("iframe")
    expect(replay.get_by_text(": Lords of Battle.")).to_be_visible()
    expect(replay.get_by_text("swung it")).to_be_visible()
    is_accessible_and_fits(page)
    replay.get_by_role("button", name="Turn 2:").click()
    replay.get_by_role("link", name="What now?").click()
    expect(page.get_by_role("heading", name="Lords of Battle")).to_be_visible()
    expect(page.get_by_label("Turn", exact=True)).to_have_value("2")
    expect(page.locator("#orders-1 summary")).to_contain_text("advance")


def middle_of(page, thing):
    box = page.locator(f"#on-{thing}").bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_a_position_is_changed_by_touch_and_by_keys_and_is_in_the_link(page):
    page.goto("/what_now?" + urlencode(SKIRMISH | {"trials": 100, "table": "open"}))
    expect(page.locator(".sentence")).to_contain_text("From here")
    finger = settled(page).context.new_cdp_session(page)
    finger.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    for kind, points in (("Start", [middle_of(page, "a1")]), ("Move", [middle_of(page, "b1")]), ("End", [])):
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(page.locator("#start-error")).to_contain_text("(a1) overlaps b1")
    expect(page.locator("#on-a1 .fault")).to_be_visible()
    is_accessible_and_fits(page)

    page.go_back()
    expect(page.locator(".fault")).to_have_count(0)
    before = float(page.locator("#on-a1").get_attribute("data-y"))
    page.get_by_label("Model, marker or terrain").select_option("a1")
    page.get_by_role("group", name="The table.").press("Shift+ArrowUp")
    page.get_by_label("Might", exact=True).select_option("0")
    expect(page.locator("option[value=a1]")).to_have_attribute("data-model", re.compile('"might": 0, "most"'))
    page.get_by_label("Priority", exact=True).select_option("b")
    expect(page).to_have_url(re.compile("priority=b"))
    page.goto(settled(page).url)
    expect(page.locator("#compare")).to_contain_text("Play five times")
    assert float(page.locator("#on-a1").get_attribute("data-y")) == pytest.approx(before + 0.1, abs=0.001)
    expect(page.locator("#compare")).not_to_contain_text(re.compile("Move (first|second)|: Heroic"))
    is_accessible_and_fits(page)


def test_a_cell_of_an_events_heat_map_opens_its_match_up(page):
    ours = "Name: Ours\nCaptain of Minas Tirith\n2 Warriors of Minas Tirith"
    theirs = "Name: Theirs\nMordor Orc Captain\n3 Mordor Orc Warriors"
    page.goto("/event?" + urlencode({"army": ours, "opponents": theirs, "battles": 1000}))
    page.get_by_role("button", name="Play the event").click()
    expect(page.locator(".sentence")).to_contain_text("Ours can expect")
    is_accessible_and_fits(page)
    page.get_by_role("button", name="against Theirs: Hold objective").click()
    expect(page.locator(".sentence")).to_contain_text("and Theirs wins")
    expect(page.get_by_label("Scenario", exact=True)).to_have_value("Hold objective")


def test_an_article_is_written_with_a_preview_and_downloaded(page):
    page.goto("/write?" + urlencode({"source": "# Soon"}))
    page.get_by_label("Source").fill(
        '# Wet\n\n{{ swim("shield", 3).drowned }} drown.\n\n{{ chart(swim("shield", 3)) }}'
    )
    expect(page.get_by_role("article")).to_contain_text("33.3% drown.")
    with page.expect_download() as download:
        settled(page).get_by_role("link", name="Download with its charts").click()
    assert {"article.md", "article.html", "article-1.png"} <= set(zipfile.ZipFile(download.value.path()).namelist())


def test_one_button_imports_the_units(page, site):
    page.goto("/")
    page.get_by_role("button", name="Import all units").click()
    expect(page.locator("#outcome")).to_contain_text("Imported")
    assert "Ford Guard" in site.request("/suggest", {"search": "ford"})[1]
    page.get_by_role("button", name="Forget nowforwrath-2024.json").click()
    page.get_by_role("button", name="Undo nowforwrath-2024.json").click()
    expect(page.locator("#outcome")).to_contain_text("Brought back")
    page.get_by_role("button", name="Forget nowforwrath-2024.json").click()
    expect(page.locator("#outcome")).to_contain_text("Removed")


class Connection:
    """Holds back the page's requests, until they are let through or lost."""

    def __init__(self, page):
        self.page = page
        self.held = []
        page.route("**/live/*", lambda route: self.held.append(route))

    def latest(self, count=1):
        while len(self.held) < count:
            self.page.wait_for_timeout(20)
        return self.held[count - 1]

    def recover(self):
        self.page.unroute("**/live/*")


def tick(page, name):
    return page.get_by_role("group", name="Model", exact=True).get_by_role("checkbox", name=name, exact=True).first


def test_no_tap_is_dropped_while_replies_are_slow_or_lost(page):
    page.goto("/fight?a=Warrior+of+Minas+Tirith&b=F3")
    connection = Connection(settled(page))
    page.locator("#support-a").click()
    page.get_by_role("button", name="To the death").click()
    tick(page, "Shield +1").check()
    tick(page, "Bow +1").check()
    expect(tick(page, "Shield +1")).not_to_be_checked()
    connection.latest(4).abort()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    tick(page, "Trapped").check()
    connection.latest(5).fulfill(body='{"label": "Working", "done": null}\n')  # a reply that is cut short
    connection.recover()
    settled(page).get_by_role("button", name="Try again").click()
    ours, supporter = asked(page)["a"].lower().split("; ")
    assert (ours, supporter[-10:], asked(page)["rounds"]) == (
        "warrior of minas tirith + bow + trapped",
        "supporting",
        "100",
    )
    expect(page.locator("#a-field .card")).to_have_count(2)


def test_a_late_reply_does_not_redraw_what_is_being_typed(page):
    page.goto("/fight?a=Cave+Troll&b=Lurtz")
    connection = Connection(settled(page))
    page.get_by_role("button", name="Swap sides").click()
    box = page.get_by_role("combobox", name="Model")
    box.fill("khaz")
    connection.latest().continue_()
    expect(page.locator(".sentence")).to_contain_text("Lurtz wins")
    expect(box).to_have_value("khaz")
    connection.recover()
    page.get_by_role("option", name="Khazâd Guard").click()
    assert asked(page) == {"a": "Lurtz", "b": "Khazâd Guard"}


def test_a_reload_and_a_change_of_tab_take_what_was_never_answered(page):
    page.goto("/swim?model=Warrior+of+Minas+Tirith&width=3")
    connection = Connection(settled(page))
    tick(page, "Shield +1").check()
    connection.latest().abort()
    connection.recover()
    page.reload()
    expect(page.locator(".sentence")).to_contain_text('3" wide 50.0%')
    connection = Connection(settled(page))
    tick(page, "Bow +1").check()
    page.get_by_role("link", name="Climb").click()
    connection.recover()
    page.wait_for_url("**/climb?*")
    assert asked(page)["model"].lower() == "warrior of minas tirith + bow"


def test_back_works_after_the_skip_link_and_tab_keeps_the_focus_in_its_card(page):
    page.goto("/swim?model=Warrior+of+Minas+Tirith&width=3")
    settled(page).get_by_role("link", name="Skip to the page").press("Enter")
    page.get_by_role("combobox", name="Model").fill("cave tr")
    expect(page.get_by_role("option", name="Cave Troll")).to_be_visible()
    page.keyboard.press("Tab")
    expect(page.locator(".sentence")).to_contain_text("Cave Troll")
    expect(page.locator(".card :focus")).to_have_count(1)
    page.go_back()
    expect(page.locator(".sentence")).to_contain_text("Warrior of Minas Tirith")


RIDERS = "Name: Patrol\nCaptain of Rohan\n2 Riders of Rohan"
WARRIORS = "Name: Patrol\nCaptain of Rohan\n6 Warriors of Rohan"


def kept(page):
    """The texts that the browser's storage holds, without those that are deleted."""
    stored = page.evaluate("Object.entries(localStorage)")
    items = [json.loads(value) for key, value in stored if key.startswith("mesbg-kept:")]
    return sorted(item["text"] for item in items if not item["deleted"])


def paste(page, text):
    page.get_by_role("button", name="Paste a list").first.click()
    page.keyboard.insert_text(text)


def test_no_list_is_replaced_for_its_title_or_by_typing_over_it(page, tmp_path):
    page.goto("/improve")
    paste(page, RIDERS)
    paste(page, WARRIORS)
    assert kept(page) == [RIDERS, WARRIORS]
    page.keyboard.press("Control+Home")
    page.keyboard.press("End")
    page.keyboard.type(" two")
    retitled = WARRIORS.replace("Patrol", "Patrol two")
    assert kept(page) == [RIDERS, retitled]
    page.keyboard.press("Control+A")
    page.keyboard.type("Lurtz\n4 Uruk-hai Scouts")
    for _ in "Lurtz\n4 Uruk-hai Scouts":
        page.keyboard.press("Backspace")
    page.keyboard.type("Cave Troll")
    assert kept(page) == ["Cave Troll", "Lurtz\n4 Uruk-hai Scouts", RIDERS, retitled]
    (tmp_path / "empty.txt").touch()
    page.get_by_label("Open a file").first.set_input_files(tmp_path / "empty.txt")
    expect(page.get_by_text("That file is empty")).to_be_visible()
    expect(page.get_by_label("Army list: its text")).to_have_value("Cave Troll")


def test_back_undoes_a_mended_row_in_the_kept_list_too(page):
    page.goto("/improve")
    paste(page, RIDERS)
    expect(page.get_by_role("heading", name="Patrol")).to_be_visible()
    page.get_by_text("How it was read").click()
    page.locator(".warband summary").nth(1).click()
    page.get_by_label("Line 3 of the list").fill("6 Warriors of Rohan")
    page.keyboard.press("Enter")
    assert (asked(page)["army"], kept(page)) == (WARRIORS, [WARRIORS])
    page.go_back()
    expect(page.get_by_label("Line 3 of the list")).to_have_value("2 Riders of Rohan")
    assert kept(page) == [RIDERS]
    page.goto("/yours")
    page.get_by_role("button", name="Bring back: Patrol (before Back)").click()
    assert kept(page) == [RIDERS, WARRIORS]


def test_rows_are_removed_and_mended_while_no_reply_comes(page):
    page.goto("/improve?" + urlencode({"army": RIDERS + "\n3 Warriors of Rohan"}))
    Connection(settled(page))
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    page.get_by_label("Line 3 of the list").fill("")
    page.get_by_label("Line 4 of the list").fill("6 Warriors of Rohan")
    page.keyboard.press("Enter")
    assert kept(page) == [WARRIORS]


def test_two_tabs_do_not_write_over_each_other(page):
    page.goto("/improve")
    paste(page, RIDERS)
    other = page.context.new_page()
    other.goto("/improve?" + urlencode({"army": RIDERS}))
    other.get_by_text("Edit its text").first.click()
    other.get_by_label("Army list: its text").press("Control+End")
    other.keyboard.insert_text(" with shields")
    page.wait_for_function("Object.values(localStorage).join().includes('shields')")
    page.keyboard.insert_text("\nLurtz")
    assert kept(page) == [f"{RIDERS}\nLurtz", f"{RIDERS} with shields"]


def test_lists_are_renamed_duplicated_deleted_and_moved_to_another_browser(page):
    page.goto("/improve")
    paste(page, RIDERS)
    page.goto("/yours")
    page.get_by_role("button", name="Duplicate: Patrol").click()
    page.get_by_role("button", name="Rename: Patrol (copy)").click()
    page.get_by_label("New name").fill("<b>Spare")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Delete: Patrol").click()
    assert kept(page) == [RIDERS]
    is_accessible_and_fits(page)
    page.get_by_role("button", name="Undo").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Export all").click()
    page.evaluate("localStorage.clear()")
    for said in ("Imported 2.", "The other 2 you have already."):
        page.get_by_label("Import a file").set_input_files(download.value.path())
        expect(page.locator("#done")).to_contain_text(said)
    assert sorted(page.locator("#your-lists li a").all_inner_texts()) == ["<b>Spare", "Patrol"]
    page.get_by_label("Import a file").set_input_files(__file__)
    expect(page.locator("#done")).to_contain_text("not a whole file")


FILL_THE_STORAGE = """() => {
  for (let size = 2 ** 22; size >= 1; size /= 2) {
    try { localStorage.setItem("x", (localStorage.x ?? "") + "x".repeat(size)); } catch {}
  }
}"""


def test_the_lists_of_1_1_0_are_carried_over_whole_once_there_is_room(page):
    old = [[f"Éorl’s {number}", f"Captain of Rohan\n{number} Riders of Rohan\n"] for number in range(1, 31)]
    page.goto("/yours")
    page.evaluate("(old) => localStorage.setItem('mesbg-lists', JSON.stringify(old))", old)
    page.evaluate(FILL_THE_STORAGE)
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("storage is full")
    expect(page.locator("#your-lists li")).to_have_count(30)
    page.evaluate("localStorage.removeItem('x')")
    page.reload()
    page.reload()
    expect(page.locator("#your-lists li a")).to_have_text([title for title, _ in reversed(old)])
    page.goto("/improve")
    paste(page, RIDERS)
    assert kept(page) == sorted([RIDERS, *(text for _, text in old)])


def test_a_draft_outlasts_a_reload_and_is_there_in_another_tab(page):
    page.goto("/write?" + urlencode({"source": "# Soon"}))
    connection = Connection(settled(page))
    draft = "# Wet feet\n\n{{ swim( }}"
    page.get_by_label("Source").fill(draft)
    connection.recover()
    page.reload()
    expect(page.get_by_label("Source")).to_have_value(draft)
    expect(page.locator(".lines-of .blamed")).to_have_text("{{ swim( }}")
    is_accessible_and_fits(page)
    other = page.context.new_page()
    other.goto("/")
    other.get_by_role("link", name="Wet feet").click()
    expect(other.get_by_label("Source")).to_have_value(draft)


def test_a_tick_leaves_a_search_running_and_its_best_list_in_place(page):
    page.goto("/improve?" + urlencode({"army": RIDERS}))
    connection = Connection(settled(page))
    page.get_by_role("button", name="Search for a better list").click()
    search = connection.latest()
    page.get_by_role("checkbox", name="Captain of Rohan").check()
    connection.latest(2).continue_()
    page.wait_for_url("**keep=*")
    search.fulfill(body=json.dumps({"region": "verdict", "html": "The best list"}) + "\n{}\n")
    expect(page.locator("#verdict")).to_have_text("The best list")
    expect(page.get_by_role("button", name="Start again with the changes")).to_be_visible()
    expect(page.get_by_role("checkbox", name="Captain of Rohan")).to_be_checked()


def test_it_works_without_javascript(browser, site):
    with browser.new_context(base_url=site.address, java_script_enabled=False) as context:
        page = context.new_page()
        page.goto("/swim?model=Warrior+of+Minas+Tirith&width=3")
        page.get_by_role("checkbox", name="Shield +1").check()
        page.get_by_role("button", name="Work it out").click()
        expect(page.locator(".sentence")).to_contain_text('3" wide 50.0%')
