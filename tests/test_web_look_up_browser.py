"""The look-up and the list builder, end to end in Chromium."""

from urllib.parse import urlencode

import pytest
from test_web_browser import browser, expect, is_accessible_and_fits, page, pytestmark, settled  # noqa: F401

# ruff: noqa: F811

PATROL = "Name: Patrol\nArmy list: Minas Tirith\n\nCaptain of Minas Tirith\n2x Warrior of Minas Tirith: shield"


def kept_texts(page):
    return page.evaluate("Object.values(localStorage).map((item) => JSON.parse(item).text)")


def test_a_unit_is_found_from_the_first_page_and_leads_to_its_odds(page):
    page.goto("/")
    page.get_by_role("searchbox").fill("gandlaf")
    expect(page.get_by_role("link", name="Gandalf the Grey Hero")).to_be_visible()
    is_accessible_and_fits(page)
    page.get_by_role("link", name="Gandalf the Grey Hero").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Gandalf the Grey")
    is_accessible_and_fits(page)
    page.get_by_role("link", name="Odds of Transfix").click()
    expect(page.locator(".sentence")).to_contain_text("Transfix")


@pytest.mark.parametrize("page", ["desktop"], indirect=True)
def test_the_other_pages_are_accessible(page):
    for path in ["?kind=scenario", "/scenario?name=Retrieval", "/army-list?name=Moria", "/rule?name=Terror"]:
        page.goto(f"/look-up{path}")
        is_accessible_and_fits(page)


def test_a_list_is_built_by_taps_and_text_and_is_kept_once(page):
    page.goto("/builder")
    page.get_by_label("Army list").select_option("Minas Tirith")
    page.get_by_role("button", name="Captain of Minas Tirith").click()
    page.get_by_role("button", name="Bow 9 pts").click(click_count=2)
    totals = page.locator("#totals")
    expect(totals).to_contain_text("78 of 500 points Not legal")
    expect(totals).to_contain_text("bows 2, limit 1")
    is_accessible_and_fits(page)

    text = page.get_by_label("The list as text")
    text.press("Control+End")
    page.keyboard.insert_text("\n4 Warriors of Minas Tirith with shields")
    expect(totals).to_contain_text("114 of 500 points Legal")
    page.get_by_role("button", name="One more: Warrior of Minas Tirith with shield").click()
    expect(totals).to_contain_text("123 of 500")
    page.get_by_role("button", name="Undo").click()
    expect(totals).to_contain_text("114 of 500")
    page.get_by_role("button", name="Fill the rest").click()
    expect(page.locator("#band-1")).to_be_visible()
    assert kept_texts(settled(page)) == [text.input_value()]
    expect(totals).to_contain_text("points Legal")


def test_no_tap_is_lost_to_a_slow_or_broken_connection_or_a_reload(page):
    page.goto(f"/builder?{urlencode({'army': PATROL})}")
    more = page.get_by_role("button", name="One more")
    held = []
    page.route("**/live/builder", lambda route: held.append(route))
    more.click(click_count=3)
    expect(page.locator(".counter b")).to_have_text("5")
    held[0].abort()
    more.click()
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(page.locator("[aria-busy]")).to_have_count(1)
    page.unroute("**/live/builder")
    expect(page.locator("#totals")).to_contain_text("7 models")

    page.context.set_offline(True)
    more.click()
    expect(page.locator("#news")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    expect(page.locator("#totals")).to_contain_text("8 models")
    (kept,) = kept_texts(page)
    assert "7x Warrior of Minas Tirith" in kept
