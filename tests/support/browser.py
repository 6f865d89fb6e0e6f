"""Opens pages in a headless Chromium or Firefox, and reads back what they draw."""

import contextlib
import json
import os
import re
import shutil

import pytest
from selenium import webdriver
from selenium.common import NoSuchElementException, StaleElementReferenceException
from selenium.webdriver import ActionChains

from harness import wait_until

CHROMIUM_FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-sync
    --disable-background-networking --disable-component-update --disable-dev-shm-usage"""

READ_BOARD = """
    const all = (selector) => [...document.querySelectorAll(selector)];
    const line = (id) => all(id).flatMap(({ points }) => [...points].map(({ x, y }) => [x, y]));
    const stamps = (id) => all(`${id} use`).map(({ x, y }) => [x.baseVal.value, y.baseVal.value]);
    const seats = all(".seat.snake:not(.fallen)")
      .map(({ id }) => [id, line(`#${id} > :first-child .edge`)]);
    return [
      { player: line("#player polyline"), rival: line("#rival polyline"),
        route: line("#route polyline"), loop: line("#loop polyline"),
        ...Object.fromEntries(seats) },
      { apples: stamps("#apples"), walls: stamps("#walls"), hazards: stamps("#hazards") },
    ];
"""


def cells_along(corners):
    cells = list(map(tuple, corners[:1]))
    for to_x, to_y in corners:
        assert to_x % 1 == to_y % 1 == 0, "the game is not paused"
        assert to_x == cells[-1][0] or to_y == cells[-1][1]
        while cells[-1] != (to_x, to_y):
            x, y = cells[-1]
            cells.append((x + (to_x > x) - (to_x < x), y + (to_y > y) - (to_y < y)))
    return cells


def programs(*names):
    """The path of each program, which may go by several names. Skips the test without one."""
    paths = [next(filter(None, map(shutil.which, name.split("|"))), None) for name in names]
    if None in paths:
        pytest.skip(f"{' and '.join(names)} are not on PATH")
    return paths


# With the driver's path given, Selenium downloads nothing.


def start_chromium(downloads):
    options = webdriver.ChromeOptions()
    options.binary_location, driver = programs("chromium", "chromedriver")
    for flag in CHROMIUM_FLAGS.split() + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


def start_firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location, driver = programs("firefox-esr|firefox", "geckodriver")
    options.add_argument("-headless")
    options.enable_bidi = True
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


@contextlib.contextmanager
def start_browser(name, downloads):
    with {"chromium": start_chromium, "firefox": start_firefox}[name](downloads) as driver:
        yield Browser(driver, downloads)


class Browser:
    def __init__(self, driver, downloads):
        self.driver = driver
        self.downloads = downloads
        self.is_chromium = driver.name != "firefox"
        self._errors = []
        self._visited = set()
        if not self.is_chromium:
            driver.script.add_javascript_error_handler(
                lambda entry: self._errors.append(entry.text)
            )

    def open(self, url, width=1200, height=900):
        # Otherwise an address that differs only after its # would not load again.
        self.driver.get("about:blank")
        if self.is_chromium:
            size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
            self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        else:
            self.driver.browsing_context.set_viewport(
                context=self.driver.current_window_handle,
                viewport={"width": width, "height": height},
            )
        self._visited.add(url)
        self.driver.get(url)
        wait_until(lambda: self.run("return !document.querySelector('.waiting')"))
        self.assert_fits()
        return self

    def assert_fits(self):
        assert self.run("return document.documentElement.scrollWidth <= innerWidth")

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def find(self, selector):
        """Waits for the element, since a served page adds its parts as their news arrives."""
        wait_until(lambda: self.driver.find_elements("css selector", selector))
        return self.driver.find_element("css selector", selector)

    def click(self, selector, by="css selector"):
        """Tries again if news replaces the element just then."""

        def clicked():
            with contextlib.suppress(NoSuchElementException, StaleElementReferenceException):
                self.driver.find_element(by, selector).click()
                return True
            return False

        wait_until(clicked)

    def texts(self, selector):
        """Of the elements that can be seen."""
        script = """return [...document.querySelectorAll(arguments[0])]
            .filter((each) => each.checkVisibility()).map((each) => each.innerText)"""
        # Firefox gives nothing while it changes pages.
        return [" ".join(text.split()) for text in self.run(script, selector) or []]

    def see(self, selector, text):
        wait_until(lambda: any(text in shown for shown in self.texts(selector)))

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()
        return self.step()

    def step(self):
        return int(self.find("#step").get_property("value"))

    def scrub_to(self, step):
        script = "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))"
        self.run(script, self.find("#scrubber"), step)

    def board(self):
        """The cells of each line, from its tail on, and of each kind of stamp."""
        lines, stamps = self.run(READ_BOARD)
        return {name: cells_along(corners) for name, corners in lines.items()} | {
            name: list(map(tuple, cells)) for name, cells in stamps.items()
        }

    def chart(self, description):
        canvas = self.find(f"canvas[aria-label*='{description}']")
        script = "return Chart.getChart(arguments[0]).data.datasets.map(({ data }) => [...data])"
        return self.run(script, canvas)

    def download(self, selector):
        """Clicks, and returns the text of the file that this saves."""
        self.click(selector)

        def finished():
            files = list(self.downloads.iterdir())
            kinds = (".json", ".csv", ".js", ".model")
            return len(files) == 1 and files[0].suffix in kinds and files[0].stat().st_size

        wait_until(finished)
        (file,) = self.downloads.iterdir()
        text = file.read_bytes().decode(errors="surrogateescape")
        self.downloaded_name = file.name
        file.unlink()
        return text

    def forget_errors(self, words):
        """For a test that provokes errors with these words."""
        logged = self.driver.get_log("browser") if self.is_chromium else []
        errors = self._errors + [each for each in logged if each["source"] != "network"]
        self._errors = [each for each in errors if words not in str(each).replace("-", " ")]

    def leave(self):
        """Checks that no page has logged an error, or asked for anything from elsewhere.

        Only Chromium tells of requests and of its content security policy. A server's refusal is
        no error of the page.
        """
        self.driver.get("about:blank")
        # Firefox logs a lost socket as it does a script's error. Chromium's source is "network".
        lost = re.compile(
            r"Firefox can.t establish a connection|The connection to ws.* interrupted"
        )
        errors, self._errors = [each for each in self._errors if not lost.match(str(each))], []
        visited, self._visited = self._visited, set()
        if self.is_chromium:
            errors += [
                each for each in self.driver.get_log("browser") if each["source"] != "network"
            ]
            events = (
                json.loads(e["message"])["message"] for e in self.driver.get_log("performance")
            )
            own = tuple(
                url.partition("#")[0]
                if url.startswith("file:")
                else "/".join(url.split("/")[:3]) + "/"
                for url in visited
            )
            errors += [
                event["params"]["request"]["url"]
                for event in events
                if event["method"] == "Network.requestWillBeSent"
                and event["params"]["documentURL"].startswith(own)
                and not event["params"]["request"]["url"].startswith(("data:", "blob:", *own))
            ]
        assert errors == [], errors
