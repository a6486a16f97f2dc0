"""The page as a user meets it."""

import csv
import subprocess
import zipfile

import h5py
import numpy as np
from browsing import BUILDING, ESCAPE, SELECT_ALL, Page
from scipy import ndimage


def pixels(path):
    data = subprocess.check_output(["convert", path, "-depth", "8", "ppm:-"])
    _, size, _, values = data.split(b"\n", 3)
    return np.frombuffer(values, "u1").reshape(*map(int, size.split()[::-1]), 3).astype(int)


def built(path):
    """Where a picture shows built soil, without the pellets that agents carry."""
    red, green, blue = pixels(path).transpose(2, 0, 1)
    return ndimage.binary_opening((red > 1.4 * green) & (green > 1.3 * blue), iterations=4)


def test_a_new_user_builds_pillars(open_page, termitune):
    page = open_page("pillars")
    key = "caste.builders.deposit_chance"
    assert not page["pheromone.cement.borders"].is_displayed()
    page["filter"].send_keys("deposit chance")
    assert page[key].is_displayed() and not page["world.size"].is_displayed()
    value = round(1.1 * float(page[key].get_attribute("value")), 4)
    page.enter(key, "often")
    assert "not a number" in page.message_beside(key)
    assert key in page["tooltip"].text and "from 0 up to 1" in page["tooltip"].text
    page.keep("refusal")
    page.enter(key, value)
    page.until(lambda: page.all(".field.changed"))
    page["filter"].send_keys(SELECT_ALL + "\ue003")

    steps = page.viewer.get("state")["limit"]
    page.choose("speed", "fastest")
    page["play"].click()
    page.paused_at(steps)
    row = termitune("run", "pillars", "--set", f"{key}={value}").rows[0]
    assert row["state_hash"] in page["hash"].text
    assert page.all("[data-column=fitness] output")[0].text == f"{float(row['fitness']):.3f}"
    page.keep("pillars")
    page["show-pheromone-cement"].click()
    assert {"built", "dug"} <= set(page.legend())
    regions = ndimage.find_objects(ndimage.label(built(page.export("#capture")))[0])
    assert sum(rows.stop - rows.start > 40 for rows, _ in regions) >= 3

    saved = page.export("[data-file='experiment.ini']")
    assert termitune("run", saved).rows[0]["state_hash"] == row["state_hash"]
    with h5py.File(page.export("[data-file='world.vtkhdf']")) as file:
        assert file.attrs["step"] == steps
    stl = page.export("[data-file='terrain.stl']")
    assert stl.name == f"pillars-seed1-step{steps}.stl"
    assert stl.read_bytes() == page.viewer.request("/export/terrain.stl").data

    page.enter("caste.builders.count", 50)
    assert "Reset" in page.message_beside("caste.builders.count")
    page["reset"].click()
    page.paused_at(0)
    assert not built(page.export("#capture")).any()
    assert "50" in page["legend"].text


def test_a_user_replays_a_search_and_records_it(open_page, view, termitune, browser, tmp_path):
    experiment = tmp_path / "<b>search.ini"
    experiment.write_text(BUILDING.read_text() + "[search]\nsource.queen.rate = log 0.1 2\n"
                          "[optimizer]\nvalidation = 2\n[target.hut]\nat = 10 9 6\n")
    termitune("evolve", experiment, "--budget", 100, "--out", "out", "--no-report")
    with open(tmp_path / "out/evaluations.csv") as file:
        best = max(csv.DictReader(file), key=lambda row: float(row["fitness"]))
    page = open_page("out")
    page.choose("speed", "fastest")
    assert page["name"].text == "<b>search"
    page.until(lambda: page.all("#search-rows tr"))
    # The rows may be drawn again at any moment, so one is found and clicked in a single call.
    browser.execute_script("document.querySelector('#search-rows tr').click()")
    page.paused_at(150)
    page.shows("search-state", f"You see evaluation {best['id']}.")
    assert page.all("[data-column=fitness] output")[0].text == f"{float(best['fitness']):.3f}"
    page.keep("search")

    whole = (pixels(page.export("#capture")) < 250).any(axis=2).sum()
    page.choose("cut-axis", "along x")
    assert 0.3 < (pixels(page.export("#capture")) < 250).any(axis=2).sum() / whole < 0.9

    page.enter("seed", 9)
    page.shows("search-state", f"evaluation {best['id']}, but on seed 9 in place of")

    # The same port then shows a shorter search.
    termitune("evolve", experiment, "--budget", 12, "--out", "other", "--no-report")
    page.viewer.stop()
    view("other", port=page.viewer.port)
    page.shows("search-state", "You see the recommendation.")
    assert "12 of 12 evaluations" in page["search-state"].text
    assert len(page.all("#search-rows tr")) == 12


def test_no_captured_view_and_no_edit_is_lost(open_page, view, browser):
    def play_through():
        page["play"].click()
        page.paused_at(150)

    # Drawing in software is slow, and this test looks at no picture.
    browser.set_window_size(800, 600)
    page = open_page(BUILDING)
    page.choose("speed", "fastest")
    page.all("#export summary")[0].click()
    page.enter("capture-every", 100)
    page.press(ESCAPE)
    assert not page["export"].get_attribute("open")
    first_tab = browser.current_window_handle
    browser.switch_to.new_window("tab")
    assert Page(browser, page.viewer, page.downloads)["capture-every"].get_attribute("value") == "100"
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


def test_the_page_explains_itself(open_page, browser):
    def places():
        return [element.rect for element in page.all("header > *, #view")]

    page = open_page(BUILDING)
    assert page.legend() == ["builders", "queen", "source of queen", "ground"]
    page.point_at("queen").click_and_hold().move_by_offset(60, 20).send_keys(ESCAPE).release().perform()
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
    page["timeline"].send_keys("\ue010")
    page.paused_at(3000)
    page.shows("outcome", "book is back")
    assert page["verdict"].text == "Succeeded" and places() == before
    page.keep("swarmanoid")
    page["timeline"].send_keys("\ue011")
    page.paused_at(0)
    page.shows("verdict", "Not yet")
