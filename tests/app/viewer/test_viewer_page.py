"""The page in Chromium, as a user meets it. TERMITUNE_SCREENSHOTS names a folder to keep what it
looked like."""

import csv
import os
import subprocess
import time
import zipfile
from pathlib import Path

import h5py
import numpy as np
import pytest
from scipy import ndimage

BUILDING = Path(__file__).parents[2] / "formats" / "world" / "stored.ini"
ENTER, SELECT_ALL = "\ue007", "\ue009a\ue000"


class Page:
    def __init__(self, browser, viewer, folder):
        self.browser, self.viewer, self.downloads = browser, viewer, folder / "downloads"
        browser.get(viewer.url)
        self.until(lambda: self.all(".field"))

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def __getitem__(self, name):
        return self.browser.find_element("id", name)

    def until(self, condition):
        deadline = time.monotonic() + 120
        while not (result := condition()):
            assert time.monotonic() < deadline
            time.sleep(0.1)
        return result

    def enter(self, name, text):
        self[name].send_keys(SELECT_ALL, str(text), ENTER)

    def choose(self, name, text):
        self[name].find_element("xpath", f"option[normalize-space()='{text}']").click()

    def message_beside(self, name):
        return self.until(lambda: self[name].find_element("xpath", "../p").text)

    def paused_at(self, step):
        self.until(lambda: self["now"].text == str(step) and self["play"].text == "Play")

    def export(self, selector):
        before = set(self.downloads.glob("*"))
        self.all("#export summary")[0].click()
        self.all(selector)[0].click()
        return self.until(lambda: [path for path in set(self.downloads.glob("[!.]*")) - before
                                   if path.suffix != ".crdownload"])[0]

    def keep(self, name):
        if folder := os.environ.get("TERMITUNE_SCREENSHOTS"):
            self.browser.save_screenshot(f"{folder}/{name}.png")


@pytest.fixture
def open_page(view, browser, tmp_path):
    yield lambda *arguments: Page(browser, view(*arguments), tmp_path)
    assert [entry for entry in browser.get_log("browser") if entry["level"] == "SEVERE"] == []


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
    page["filter"].send_keys(SELECT_ALL, "\ue003")

    steps = page.viewer.get("state")["limit"]
    page.choose("speed", "fastest")
    page["play"].click()
    page.paused_at(steps)
    row = termitune("run", "pillars", "--set", f"{key}={value}").rows[0]
    assert row["state_hash"] in page["hash"].text
    assert page.all("[data-column=fitness] output")[0].text == f"{float(row['fitness']):.3f}"
    page.keep("pillars")
    page["show-pheromone-cement"].click()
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


def test_a_user_replays_a_search_and_records_it(open_page, termitune, browser, tmp_path):
    from selenium.webdriver import ActionChains

    experiment = tmp_path / "<b>search.ini"
    experiment.write_text(BUILDING.read_text() + "[search]\nsource.queen.rate = log 0.1 2\n"
                          "[optimizer]\nvalidation = 2\n[target.hut]\nat = 10 9 6\n")
    termitune("evolve", experiment, "--budget", 100, "--out", "out", "--no-report")
    with open(tmp_path / "out/evaluations.csv") as file:
        best = max(csv.DictReader(file), key=lambda row: float(row["fitness"]))
    page = open_page("out")
    assert page["name"].text == "<b>search"
    page.until(lambda: page.all("#search-rows tr"))
    # The rows may be drawn again at any moment, so one is found and clicked in a single call.
    browser.execute_script("document.querySelector('#search-rows tr').click()")
    page.paused_at(150)
    assert f"You see evaluation {best['id']}." in page["search-state"].text
    assert page.all("[data-column=fitness] output")[0].text == f"{float(best['fitness']):.3f}"
    page.keep("search")

    whole = (pixels(page.export("#capture")) < 250).any(axis=2).sum()
    page.choose("cut-axis", "along x")
    assert 0.3 < (pixels(page.export("#capture")) < 250).any(axis=2).sum() / whole < 0.9

    page.all("#export summary")[0].click()
    page.enter("capture-every", 100)
    page["reset"].click()
    page.paused_at(0)
    page["play"].click()
    page.paused_at(150)
    with zipfile.ZipFile(page.export("#captures")) as archive:
        assert [name[-11:] for name in archive.namelist()] == ["0000000.png", "0000100.png"]
        assert archive.testzip() is None

    # The camera looks at a point a little to the right of the queen, and below her.
    before = page.viewer.get("state")["handles"][0]["place"]
    for x, y in [(x, y) for y in range(-100, 0, 18) for x in range(-50, 0, 18)]:
        ActionChains(browser, duration=0).move_to_element_with_offset(page["view"], x, y).perform()
        if page["tooltip"].is_displayed():
            break
    ActionChains(browser, duration=0).click_and_hold().move_by_offset(90, 0).release().perform()
    page.until(lambda: page.viewer.get("state")["handles"][0]["place"][0] > before[0] + 1)
