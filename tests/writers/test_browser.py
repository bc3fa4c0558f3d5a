"""The player and the worksheet, driven in Chromium through WebDriver."""

import csv
import json
import os
import re
import subprocess
import time
import urllib.request

import pytest

import pla_trace

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)
LEFT, RIGHT = "\ue012", "\ue014"


class Browser:
    def __init__(self, address, downloads):
        self.address, self.downloads = address, downloads
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def send(self, path, method="POST", **body):
        request = urllib.request.Request(
            self.address + path, json.dumps(body).encode(), method=method
        )
        with self.opener.open(request, timeout=60) as response:
            return json.load(response)["value"]

    def open(self, path):
        self.send("/url", url=path.as_uri())

    def value(self, expression):
        return self.send("/execute/sync", script=f"return {expression}", args=[])

    def act(self, selector, action, **body):
        (element,) = self.send("/element", using="css selector", value=selector).values()
        self.send(f"/element/{element}/{action}", **body)


@pytest.fixture(scope="module")
def browser(program, tmp_path_factory):
    downloads = tmp_path_factory.mktemp("downloads")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    options = {
        "binary": program("chromium"),
        "args": FLAGS.split() + ["--no-sandbox"] * is_root,
        "prefs": {"download.default_directory": str(downloads)},
    }
    with subprocess.Popen(
        [program("chromedriver"), "--port=0"], stdout=subprocess.PIPE, text=True
    ) as driver:
        try:
            port = next(
                filter(
                    None, (re.search(r"successfully on port (\d+)", line) for line in driver.stdout)
                )
            )[1]
            browser = Browser(f"http://127.0.0.1:{port}/session", downloads)
            session = browser.send(
                "", capabilities={"alwaysMatch": {"goog:chromeOptions": options}}
            )
            browser.address += "/" + session["sessionId"]
            yield browser
            browser.send("", "DELETE")
        finally:
            driver.terminate()


def test_the_player_steps_by_button_and_keyboard(browser, tmp_path):
    pla_trace.solve("hardlim").save(tmp_path / "solution.html")
    browser.open(tmp_path / "solution.html")

    def state():
        row = browser.value("document.querySelector('.current').cells[0].textContent")
        return row, browser.value(
            "document.querySelector('g:not([display]) [stroke-width=\"1.1\"]').getAttribute('d')"
        )

    start = state()
    browser.act("[data-move=next]", "click")
    first = state()
    browser.act("body", "value", text=RIGHT + RIGHT + LEFT)
    second = state()
    browser.act("[data-move=last]", "click")
    browser.act("[data-move=next]", "click")
    assert [start[0], first[0], second[0], state()[0]] == ["0", "1", "2", "6"]
    assert len({start[1], first[1], second[1], state()[1]}) == 4


@pytest.mark.parametrize("name", ["one-dimensional", "assignment-12"])
def test_a_filled_worksheet_survives_a_reload_and_saves_a_sheet_with_full_marks(
    browser, tmp_path, name
):
    pla_trace.worksheet(name).save(tmp_path / "worksheet.html")
    browser.open(tmp_path / "worksheet.html")
    for row in csv.DictReader(pla_trace.solve(name).to_csv().splitlines()):
        for column, value in row.items():
            selector = f"[aria-label='{column}, step {row['step']}']"
            if browser.value(f'!!document.querySelector("{selector}")'):
                browser.act(selector, "value", text=value.replace(".", ","))
    browser.send("/refresh")
    browser.act("[data-act=save]", "click")
    saved = browser.downloads / "answers.csv"
    for _ in range(200):
        if saved.exists() and saved.stat().st_size:
            break
        time.sleep(0.05)
    assert saved.read_text().splitlines()[0] == pla_trace.worksheet(name).to_csv().splitlines()[0]
    assert pla_trace.grade(name, saved).score == 10
    saved.unlink()


def test_a_row_that_was_added_survives_a_reload(browser, tmp_path):
    pla_trace.worksheet("xor").save(tmp_path / "worksheet.html")
    browser.open(tmp_path / "worksheet.html")
    browser.act("[data-act=more]", "click")
    browser.act("[aria-label='net, step 25']", "value", text="7")
    browser.send("/refresh")
    assert browser.value("document.querySelector(\"[aria-label='net, step 25']\").value") == "7"


def test_eight_inputs_stay_inside_the_page(browser, tmp_path):
    inputs = [[(7 * i * j % 199 - 99) / 10 for j in range(1, 9)] for i in range(1, 11)]
    trace = pla_trace.train(inputs, [1, -1] * 5, rule="lms", rate=0.001, max_steps=400)
    for page in (trace, pla_trace.worksheet(trace), pla_trace.analyze(trace)):
        page.save(tmp_path / "wide.html")
        browser.open(tmp_path / "wide.html")
        assert browser.value(
            "(a => a.scrollWidth <= a.clientWidth)(document.querySelector('article'))"
        )
