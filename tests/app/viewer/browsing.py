"""A headless browser, and the viewer's page in it. TERMITUNE_BROWSER=firefox chooses Firefox over
Chromium, and TERMITUNE_SCREENSHOTS names a folder to keep what the page looked like."""

import contextlib
import os
import re
import shutil
import time
from pathlib import Path

import pytest

BUILDING = Path(__file__).parents[2] / "formats" / "world" / "stored.ini"
ENTER, ESCAPE, CONTROL, SELECT_ALL = "\ue007", "\ue00c", "\ue009", "\ue009a\ue000"
WIDTH, HEIGHT = 1280, 720

# From the middle of the view to a labelled thing.
FIND_LABEL = """
const view = document.getElementById('view').getBoundingClientRect();
const thing = [...document.getElementById('labels').children]
  .find(it => it.textContent === arguments[0] && it.style.transform)?.getBoundingClientRect();
return thing && [thing.x - view.x - view.width / 2, thing.y - view.y - view.height / 2];
"""


def programs(*names):
    paths = [shutil.which(name) for name in names]
    if not all(paths):
        (pytest.fail if "TERMITUNE_BROWSER" in os.environ else pytest.skip)(f"needs {names}")
    return paths


def start_chromium(webdriver, folder):
    options = webdriver.ChromeOptions()
    options.binary_location, driver = programs("chromium", "chromedriver")
    for flag in ["headless", "use-angle=swiftshader", "enable-unsafe-swiftshader", "no-first-run",
                 "disable-background-networking", "disable-component-update", "disable-sync",
                 "disable-quic", "disable-dev-shm-usage", *["no-sandbox"] * (os.geteuid() == 0)]:
        options.add_argument(f"--{flag}")
    options.add_experimental_option("prefs", {
        "download.default_directory": str(folder / "downloads"),
        "profile.default_content_setting_values.automatic_downloads": 1})
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    browser = webdriver.Chrome(service=webdriver.chrome.service.Service(driver), options=options)
    # A viewer that a test has stopped does not answer.
    browser.errors = lambda: [entry for entry in browser.get_log("browser")
                              if entry["level"] == "SEVERE" and "net::ERR_" not in entry["message"]]
    return browser


def start_firefox(webdriver, folder):
    """It has WebGL only on a display, such as that of xvfb-run."""
    options, log = webdriver.FirefoxOptions(), folder / "firefox.log"
    options.binary_location, driver = programs("firefox-esr", "geckodriver")
    for name, value in {"browser.download.folderList": 2,
                        "browser.download.dir": str(folder / "downloads"),
                        "browser.download.alwaysOpenPanel": False,
                        "devtools.console.stdout.content": True,
                        "webgl.force-enabled": True}.items():
        options.set_preference(name, value)
    service = webdriver.firefox.service.Service(driver, log_path=str(log))
    browser = webdriver.Firefox(service=service, options=options)
    browser.errors = lambda: re.findall(
        r"^(?:JavaScript error: http|console.error: \"?THREE).*", log.read_text(), re.M)
    return browser


@contextlib.contextmanager
def open_browser(folder):
    """It saves downloads in folder/downloads, and its `errors()` lists what the page logged."""
    start = {"chromium": start_chromium, "firefox": start_firefox}
    webdriver = pytest.importorskip("selenium.webdriver")
    browser = start[os.environ.get("TERMITUNE_BROWSER", "chromium")](webdriver, folder)
    try:
        frame = browser.execute_script("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        browser.set_window_size(WIDTH + frame[0], HEIGHT + frame[1])
        yield browser
    finally:
        browser.quit()


class Page:
    def __init__(self, browser, viewer, folder):
        self.browser, self.viewer, self.downloads = browser, viewer, folder / "downloads"
        self.load()

    def load(self):
        self.browser.get(self.viewer.url)
        self.until(lambda: self.all(".field") and self["name"].text)

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def __getitem__(self, name):
        return self.browser.find_element("id", name)

    def until(self, condition):
        deadline = time.monotonic() + float(os.environ.get("PATIENCE", 120))
        while not (result := condition()):
            assert time.monotonic() < deadline, self.browser.errors()
            time.sleep(0.1)
        return result

    def enter(self, name, text):
        self[name].send_keys(SELECT_ALL + str(text) + ENTER)

    def choose(self, name, text):
        self[name].find_element("xpath", f".//option[normalize-space()='{text}']").click()

    def message_beside(self, name):
        return self.until(lambda: self[name].find_element("xpath", "../p").text)

    def paused_at(self, step):
        self.until(lambda: self["now"].text == str(step) and self["play"].text == "Play")

    def export(self, selector):
        before = set(self.downloads.glob("*"))
        self.all("#export summary")[0].click()
        self.until(self.all(selector)[0].is_enabled)
        self.all(selector)[0].click()
        return self.until(lambda: [path for path in set(self.downloads.glob("[!.]*")) - before
                                   if path.suffix not in (".crdownload", ".part") and
                                   path.stat().st_size])[0]

    def shows(self, name, words):
        self.until(lambda: words in self[name].text)

    def legend(self):
        script = "return [...document.querySelectorAll('#legend label')].map(it => it.innerText)"
        return [row.split("\n")[0] for row in self.browser.execute_script(script)]

    def actions(self):
        from selenium.webdriver import ActionChains
        return ActionChains(self.browser, duration=0)

    def press(self, keys):
        self.actions().send_keys(keys).perform()

    def point_at(self, label):
        """Actions that start with the pointer on the thing that has this label."""
        return self.actions().move_to_element_with_offset(
            self["view"], *self.until(lambda: self.browser.execute_script(FIND_LABEL, label)))

    def keep(self, name):
        if folder := os.environ.get("TERMITUNE_SCREENSHOTS"):
            self.browser.save_screenshot(f"{folder}/{name}.png")
