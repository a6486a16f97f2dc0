"""The page as a user meets it: in Chromium with Debian's three.js, and in Firefox with a recent
one. Browsers are slow, so the two share the tests, unless TERMITUNE_BOTH_BROWSERS=1 gives each all.
The tests of one browser stand together, so that it starts once."""

import contextlib
import csv
import os
import subprocess
import zipfile

import h5py
import numpy as np
import pytest
from scipy import ndimage
from viewing import BUILDING, SPIRES, assert_replays, set_values, sub_swarms

pytest.importorskip("selenium")
import browsing  # noqa: E402
from browsing import CONTROL, END, ESCAPE, HOME, Page  # noqa: E402


def usually_in(browser):
    """Debian has no driver for Firefox, and without one these tests must still run."""
    try:
        browsing.program("geckodriver")
    except browsing.Missing:
        browser = "chromium"
    names = ["firefox", "chromium"] if os.environ.get("TERMITUNE_BOTH_BROWSERS") else [browser]
    return pytest.mark.parametrize("browser", names, indirect=True)


@pytest.fixture(scope="module")
def browser(request, tmp_path_factory):
    """It has a laptop's window, with half as many real pixels along each side."""
    with contextlib.ExitStack() as stack:
        try:
            browser = stack.enter_context(browsing.open_browser(
                getattr(browsing, request.param), tmp_path_factory.mktemp("browser"), scale=0.5))
        except browsing.Missing as missing:
            pytest.skip(str(missing))
        if request.param == "firefox":
            for three in browsing.TOOLS.glob("three-*[0-9]"):
                patch = stack.enter_context(pytest.MonkeyPatch.context())
                patch.setenv("TERMITUNE_THREE", str(three))
        yield browser


@pytest.fixture
def open_page(view, browser):
    """Starts a viewer with these arguments and opens its page, which must log no error."""
    yield lambda *arguments, drawing=False: Page(browser, view(*arguments), drawing)
    browser.execute_script("localStorage.clear(); indexedDB.deleteDatabase('termitune')")
    browser.get("about:blank")
    assert browser.errors() == []


def pixels(path):
    data = subprocess.check_output(["convert", path, "-depth", "8", "ppm:-"])
    _, size, _, values = data.split(b"\n", 3)
    return np.frombuffer(values, "u1").reshape(*map(int, size.split()[::-1]), 3).astype(int)


def built(path):
    """Where a picture shows built soil, without the pellets that agents carry."""
    red, green, blue = pixels(path).transpose(2, 0, 1)
    return ndimage.binary_opening((red > 1.4 * green) & (green > 1.3 * blue), iterations=3)


def covered(path):
    return (pixels(path) < 250).any(axis=2).sum()


def shown_fitness(page):
    return float(page.all("[data-column=fitness] output")[0].text)


@usually_in("firefox")
def test_a_new_user_builds_looks_and_saves(open_page, termitune):
    page = open_page(BUILDING, drawing=True)
    key = "caste.builders.deposit_chance"
    assert not page["pheromone.queen.borders"].is_displayed()
    page["filter"].send_keys("deposit chance")
    assert page[key].is_displayed() and not page["world.size"].is_displayed()
    page.enter(key, "often")
    assert "not a number" in page.message_beside(key)
    assert key in page["tooltip"].text and "from 0 up to 1" in page["tooltip"].text
    page["show-pheromone-queen"].click()
    assert not built(page.export("#capture")).any()
    page.enter(key, 0.4)
    page.until(lambda: page.all(".field.changed"))

    page["timeline"].send_keys(END)
    row = termitune("run", BUILDING, "--set", f"{key}=0.4").rows[0]
    page.shows("hash", row["state_hash"])
    assert shown_fitness(page) == pytest.approx(float(row["fitness"]), rel=1e-3)
    assert {"built", "dug"} <= set(page.legend())
    whole = page.export("#capture")
    assert built(whole).any()
    page.choose("cut-axis", "along x")
    assert 0.3 < covered(page.export("#capture")) / covered(whole) < 0.9

    saved = page.export("[data-file='experiment.ini']")
    assert termitune("run", saved).rows[0]["state_hash"] == row["state_hash"]
    saved = page.export("[data-file='world.vtkhdf']")
    with h5py.File(saved) as file:
        assert saved.name == "stored-seed1-step150.vtkhdf" and file.attrs["step"] == 150


@usually_in("firefox")
def test_a_search_is_never_shown_as_what_it_is_not(open_page, view, termitune, browser, tmp_path):
    experiment = tmp_path / "<b>search.ini"
    experiment.write_text(BUILDING.read_text() + "[search]\nsource.queen.rate = log 0.1 2\n"
                          "[optimizer]\nvalidation = 2\n[target.hut]\nat = 10 9 6\n")
    termitune("evolve", experiment, "--budget", 30, "--out", "out", "--no-report")
    with open(tmp_path / "out/evaluations.csv") as file:
        best = max(csv.DictReader(file), key=lambda row: float(row["fitness"]))
    page = open_page("out")
    page.choose("speed", "fastest")
    assert page["name"].text == "<b>search"
    page.until(lambda: page.all("#search-rows tr"))
    # The rows may be drawn again at any moment, so one is found and clicked in a single call.
    browser.execute_script("document.querySelector('#search-rows tr').click()")
    page.shows("search-state", f"You see evaluation {best['id']}.")
    page.paused_at(150)
    assert shown_fitness(page) == pytest.approx(float(best["fitness"]), rel=1e-3)

    page.enter("seed", 9)
    page.shows("search-state", f"evaluation {best['id']}, but on seed 9 in place of")

    # The same port then shows a shorter search.
    termitune("evolve", experiment, "--budget", 12, "--out", "other", "--no-report")
    page.viewer.stop()
    view("other", port=page.viewer.port)
    page.shows("search-state", "You see the recommendation.")
    assert "12 of 12 evaluations" in page["search-state"].text
    assert len(page.all("#search-rows tr")) == 12


@usually_in("firefox")
def test_the_page_explains_itself(open_page, browser):
    def places():
        return [element.rect for element in page.all("header > *, #view")]

    page = open_page(BUILDING)
    assert page.legend() == ["builders", "queen", "source of queen", "ground"]
    page.point_at("queen").click_and_hold().move_by_offset(60, 20).send_keys(ESCAPE).release() \
        .perform()
    page.viewer.seek(40)
    page.point_at("queen").click_and_hold().move_by_offset(60, 20).release().perform()
    edits = page.until(lambda: page.viewer.get("work")["edits"])
    assert [(edit["step"], *edit["set"]) for edit in edits] == [(40, "source.queen.at")]
    page.until(page["undo"].is_enabled)
    page["undo"].click()
    page.until(lambda: not page.viewer.get("work")["edits"])

    page.choose("experiments", "swarmanoid")
    page.shows("description", "Search and retrieval by three kinds of robot")
    page.until(lambda: {"nest", "shelf", "book"} == {it.text for it in page.all("#labels span")})
    assert page.legend()[4:] == ["nest", "shelf", "book", "ground", "rock"]
    swatches = [it.value_of_css_property("background-color") for it in page.all(".swatch")]
    assert len(set(swatches)) == len(swatches)
    assert page["speed"].get_attribute("value") == "150" and page["verdict"].text == "Not yet"
    before = places()
    page["show-labels"].click()
    page.press(" ")
    page.viewer.wait_for(lambda state: state["playing"])
    page.press(" ")
    page.viewer.wait_for(lambda state: not state["playing"])
    assert not page["show-labels"].is_selected()
    page["timeline"].send_keys(END)
    page.paused_at(3000)
    page.shows("outcome", "book is back")
    assert page["verdict"].text == "Succeeded" and places() == before
    page["timeline"].send_keys(HOME)
    page.paused_at(0)
    page.shows("verdict", "Not yet")


@usually_in("firefox")
def test_a_user_drags_out_a_point_and_splits_the_swarm(open_page, termitune, tmp_path):
    page = open_page("blank-landscape")

    def drag_out_of_the_swarm(right, name):
        page.point_at("sub-swarm 1").click_and_hold().move_by_offset(right, 40).release().perform()
        page.until(lambda: page.all(f"[id='point.{name}.at']"))
        page.until(page["guide-link"].is_displayed)

    def confirm_and_play_to(step):
        page["guide-link"].click()
        page.until(lambda: not page["guide"].is_displayed())
        page.viewer.seek(step)
        page.paused_at(step)

    drag_out_of_the_swarm(100, "new_1")
    page.press(ESCAPE)
    page.until(lambda: not page.all("[id='point.new_1.at']"))
    drag_out_of_the_swarm(-120, "new_1")
    assert not page["world.size"].is_displayed()
    page.enter("point.new_1.drop_size", 1)
    confirm_and_play_to(100)

    drag_out_of_the_swarm(220, "new_2")
    page.type("point.new_1.share", "50")
    page["guide-link"].click()
    page.shows("guide", "point.new_1.share was refused")
    assert "outside the limits" in page.message_beside("point.new_1.share")
    page.point_at("new_2").click().perform()
    page.shows("guide", "Confirm or cancel this link first")
    page.enter("point.new_1.share", 0.5)
    confirm_and_play_to(160)
    assert len(sub_swarms(page.viewer)) == 2
    assert_replays(page.viewer, termitune, tmp_path)

    set_values(page.viewer, ("point.new_2.next", "new_1"), ("point.new_2.rest", "new_1"))
    page.until(lambda: page["point.new_2.rest"].get_attribute("value") == "new_1")
    edits = page.viewer.get("work")["edits"]
    page.point_at("new_2").key_down(CONTROL).click_and_hold().move_by_offset(-30, 60).release() \
        .key_up(CONTROL).perform()
    page.shows("notice", "Both links of point new_2 are in use")
    assert page.viewer.get("work")["edits"] == edits


@usually_in("firefox")
def test_the_page_edits_a_formula(open_page):
    page = open_page(*SPIRES)
    viewer = page.viewer
    viewer.seek(40)
    page.paused_at(40)
    key = "caste.ants.deposit"
    page.enter(key, "0.5 * tuch")
    assert "the nearest valid one is 'touch'" in page.message_beside(key)
    assert page[key].get_property("selectionStart") == 6
    page.enter(key, "0.5 * touch")
    page.until(lambda: page.message_beside(key) == "Applied at step 40.")
    assert viewer.get("state")["step"] == 40, "a space in a formula must not start the run"
    assert viewer.request("/export/experiment.ini").data.count(b"0.5 * touch") == 1


@usually_in("chromium")
def test_stresses_and_air_show_where_they_are_on(open_page):
    def picture(scalar):
        page.choose("scalar", scalar)
        page.until(lambda: page["scale"].is_displayed() == (scalar != "nothing"))
        return pixels(page.export("#capture"))

    page = open_page(BUILDING, "--set=air.wind.x=0.02", "--set=fitness.strength=1", drawing=True)
    page["show-pheromone-queen"].click()
    page.shows("hash", page.viewer.seek(150)["state_hash"])
    plain = picture("nothing")
    red, green, blue = plain.transpose(2, 0, 1)
    orange = (red > 1.4 * green) & (green > 1.3 * blue)
    painted = abs(picture("strength.tension") - plain).max(axis=2) > 30
    assert painted[orange].mean() > 0.5 > 10 * painted[~orange].mean()
    assert "built" not in page.legend() and float(page["scale-high"].text) > 0
    assert (abs(picture("air.speed") - plain).max(axis=2) > 30)[~orange].mean() > 0.05
    assert "cells/step" in page["scale-unit"].text


@usually_in("chromium")
def test_no_captured_view_and_no_edit_is_lost(open_page, view, browser):
    def play_through():
        page["play"].click()
        page.paused_at(150)

    page = open_page(BUILDING)
    page.choose("speed", "fastest")
    page.all("#export summary")[0].click()
    page.enter("capture-every", 100)
    page.press(ESCAPE)
    assert not page["export"].get_attribute("open")
    first_tab = browser.current_window_handle
    browser.switch_to.new_window("tab")
    second = Page(browser, page.viewer, drawing=False)
    assert second["capture-every"].get_attribute("value") == "100"
    browser.close()
    browser.switch_to.window(first_tab)
    play_through()
    page.enter("caste.builders.speed", 0.9)
    page["reset"].click()
    page.paused_at(0)
    page.load()
    assert len(page.until(lambda: page.all(".field.changed"))) == 1
    play_through()
    with zipfile.ZipFile(page.export("#captures")) as archive:
        assert archive.namelist() == [f"{take}stored-seed1-step{step:07}.png"
                                      for take in ("", "take-2/") for step in (0, 100)]
        assert archive.testzip() is None

    page.viewer.seek(70)
    page.enter("source.queen.rate", 2)
    page.until(lambda: "Applied at step 70" in page.message_beside("source.queen.rate"))
    seen = page.viewer.seek(90)["state_hash"]
    page.shows("hash", seen)
    page.viewer.stop()
    page.shows("notice", "does not answer")
    page.viewer = view(BUILDING, port=page.viewer.port)
    page.shows("offer", "termitune was restarted")
    page.viewer.wait_for(lambda state: state["hold_every"] == 100)
    page.until(lambda: not page.all(".field.changed"))
    page.load()
    page.shows("offer", "at step 90, with 2 changes")
    page["restore"].click()
    page.shows("hash", seen)
    page.until(lambda: len(page.all(".field.changed")) == 2 and not page["offer"].is_displayed())

    page.choose("experiments", "swarmanoid")
    page.shows("notice", "are kept")
    page.choose("experiments", str(BUILDING))
    page.shows("offer", "with 2 changes")
