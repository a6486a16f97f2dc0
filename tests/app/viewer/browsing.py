"""Chromium and Firefox without a screen, and the viewer's page in them."""

import contextlib
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

from selenium import webdriver

# scripts/fetch-viewer-tools.sh fills it.
TOOLS = Path(__file__).resolve().parents[3] / "build" / "viewer-tools"
ENTER, ESCAPE, CONTROL, END, HOME = "\ue007", "\ue00c", "\ue009", "\ue010", "\ue011"
PATIENCE = 180  # seconds

# Selenium's own `text` sends and compiles a large script with every call.
VISIBLE_TEXT = """
const element = document.getElementById(arguments[0]);
return element.checkVisibility() ? element.innerText : '';
"""

# From the middle of the view to a labelled thing.
FIND_LABEL = """
const view = document.getElementById('view').getBoundingClientRect();
const thing = [...document.getElementById('labels').children]
  .find(it => it.textContent === arguments[0] && it.style.transform)?.getBoundingClientRect();
return thing && [thing.x - view.x - view.width / 2, thing.y - view.y - view.height / 2];
"""


class Missing(Exception):
    """A program is not installed."""


def program(name):
    path = shutil.which(name) or shutil.which(name, path=TOOLS / "gecko" / "bin")
    if not path:
        raise Missing(f"needs {name}; see docs/installing.md")
    return path


@contextlib.contextmanager
def chromium(folder, scale):
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium")
    for flag in ["headless", "use-angle=swiftshader", "enable-unsafe-swiftshader", "no-first-run",
                 "disable-background-networking", "disable-component-update", "disable-sync",
                 "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "no-proxy-server",
                 "disable-quic", "disable-dev-shm-usage", "disable-gpu-compositing",
                 "disable-features=WebUIOmniboxPopup,InitialWebUI,SpareRendererForSitePerProcess",
                 "disable-extensions", "disable-smooth-scrolling",
                 f"force-device-scale-factor={scale}", *["no-sandbox"] * (os.geteuid() == 0)]:
        options.add_argument(f"--{flag}")
    options.add_experimental_option("prefs", {
        "download.default_directory": str(folder / "downloads"),
        "profile.default_content_setting_values.automatic_downloads": 1})
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    service = webdriver.chrome.service.Service(program("chromedriver"))
    with webdriver.Chrome(service=service, options=options) as browser:
        # A viewer that a test has stopped does not answer.
        browser.errors = lambda: [entry for entry in browser.get_log("browser")
                                  if entry["level"] == "SEVERE" and "ERR_" not in entry["message"]]
        yield browser


@contextlib.contextmanager
def display():
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp",
               "-screen", "0", "1600x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextlib.contextmanager
def firefox(folder, scale):
    """It has WebGL only on a display."""
    options, log = webdriver.FirefoxOptions(), folder / "firefox.log"
    options.binary_location = program("firefox-esr")
    for name, value in {"browser.download.folderList": 2,
                        "browser.download.dir": str(folder / "downloads"),
                        "browser.download.alwaysOpenPanel": False,
                        "devtools.console.stdout.content": True,
                        "dom.ipc.processPrelaunch.enabled": False,
                        "layout.css.devPixelsPerPx": str(scale),
                        "network.dns.disabled": True,
                        "network.proxy.type": 0,
                        "ui.caretBlinkTime": 0,
                        "ui.prefersReducedMotion": 1,
                        "webgl.force-enabled": True,
                        "browser.newtabpage.enabled": False,
                        "browser.newtab.preload": False,
                        "browser.backup.enabled": False,
                        "toolkit.shutdown.fastShutdownStage": 3,
                        "fission.autostart": False}.items():
        options.set_preference(name, value)
    driver = program("geckodriver")
    with display() as name:
        service = webdriver.firefox.service.Service(driver, log_path=str(log),
                                                    env={**os.environ, "DISPLAY": name})
        with webdriver.Firefox(service=service, options=options) as browser, open(log) as lines:
            browser.errors = lambda: re.findall(
                r"^(?:JavaScript error: http|console.error: \"?THREE).*", lines.read(), re.M)
            yield browser


@contextlib.contextmanager
def open_browser(start, folder, size=(1280, 720), scale=1):
    """`errors()` lists what the page has logged since the last call. A CSS pixel is `scale` real
    ones wide."""
    with start(folder, scale) as browser:
        browser.downloads = folder / "downloads"
        frame = browser.execute_script("return [outerWidth-innerWidth, outerHeight-innerHeight]")
        browser.set_window_size(size[0] + frame[0], size[1] + frame[1])
        yield browser


class Page:
    def __init__(self, browser, viewer, drawing=True):
        self.browser, self.viewer, self.downloads = browser, viewer, browser.downloads
        self.drawing = drawing
        self.load()

    def load(self):
        self.browser.get(self.viewer.url + ("" if self.drawing else "?picture=off"))
        self.until(lambda: self.script("return !!document.querySelector('.field')"))

    def script(self, text, *arguments):
        return self.browser.execute_script(text, *arguments)

    def text(self, name):
        return self.script(VISIBLE_TEXT, name)

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def __getitem__(self, name):
        return self.browser.find_element("id", name)

    def until(self, condition):
        start = time.monotonic()
        while not (result := condition()):
            waited = time.monotonic() - start
            assert waited < PATIENCE, self.browser.errors()
            # On a busy machine, asking often would only slow the page down further.
            time.sleep(min(0.05 + waited, 2))
        return result

    def type(self, name, text):
        """In place of what the field holds. Firefox lets go of Control only when a call ends."""
        self[name].send_keys(CONTROL + "a")
        self[name].send_keys(text)

    def enter(self, name, text):
        self.type(name, str(text) + ENTER)

    def choose(self, name, text):
        self[name].find_element("xpath", f".//option[normalize-space()='{text}']").click()

    def message_beside(self, name):
        return self.until(lambda: self[name].find_element("xpath", "../p").text)

    def paused_at(self, step):
        self.until(lambda: self.text("now") == str(step) and self.text("play") == "Play")

    def export(self, selector):
        before = set(self.downloads.glob("*"))
        self.until(self.all(selector)[0].is_enabled)
        self.script("document.querySelector(arguments[0]).click()", selector)
        return self.until(lambda: [path for path in set(self.downloads.glob("[!.]*")) - before
                                   if path.suffix not in (".crdownload", ".part") and
                                   path.stat().st_size])[0]

    def shows(self, name, words):
        self.until(lambda: words in self.text(name))

    def legend(self):
        script = "return [...document.querySelectorAll('#legend label')].map(it => it.innerText)"
        return [row.split("\n")[0] for row in self.script(script)]

    def has_pheromones(self):
        """They come a frame after the rest. The legend then has their concentrations."""
        return self.script("return [...document.querySelectorAll('[id^=show-pheromone]')]"
                           ".every(box => box.parentElement.lastChild.textContent)")

    def actions(self):
        return webdriver.ActionChains(self.browser, duration=0)

    def press(self, keys):
        self.actions().send_keys(keys).perform()

    def point_at(self, label):
        """Actions that start with the pointer on the thing that has this label."""
        return self.actions().move_to_element_with_offset(
            self["view"], *self.until(lambda: self.script(FIND_LABEL, label)))
