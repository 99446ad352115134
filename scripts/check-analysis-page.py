#!/usr/bin/env python3
"""Drives the page of `outflank analyze --html` in headless Chromium, as a desktop and a phone.

Usage: check-analysis-page.py OUTFLANK [SCREENSHOT_FOLDER]
It needs `chromium` on the PATH, or its path in $CHROMIUM.
"""

import base64
import json
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

NAME = "</script><img src=x onerror=document.title='broken'><!-- Zoë & co"
MOVES = (
    "f5d6c3d3c4f4f6f3e3b4b5e6g3b3g5a6a3f2d2c2a4a5a7c5b6e2d7h3c7g4"
    "h4e7c6f7g6d8c8b8h2h6c1h5h7b2e8f8a1a2b7a8b1d1g7g8h8g1g2e1f1h1"
)
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--remote-debugging-pipe",
]


class Browser:
    """One tab, spoken to in the DevTools protocol."""

    def __init__(self, profile: Path) -> None:
        command = [os.environ.get("CHROMIUM", "chromium"), *FLAGS, f"--user-data-dir={profile}"]
        if os.geteuid() == 0:
            command.append("--no-sandbox")
        # Chromium reads its commands from descriptor 3 and answers on 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.events: list[dict[str, Any]] = []
        self.session: dict[str, str] = {}
        target = self.call("Target.createTarget", url="about:blank")
        attached = self.call("Target.attachToTarget", flatten=True, **target)
        self.session = {"sessionId": attached["sessionId"]}
        for domain in ("Page", "Runtime", "Network", "Log"):
            self.call(f"{domain}.enable")

    def receive(self) -> Any:
        assert self.process.stdout
        message = bytearray()
        while (byte := self.process.stdout.read(1)) != b"\0":
            if not byte:
                sys.exit("FAILED: Chromium ended")
            message += byte
        return json.loads(message)

    def call(self, method: str, **params: Any) -> Any:
        assert self.process.stdin
        request = {"id": 1, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while "id" not in (message := self.receive()):
            self.events.append(message)
        return message["result"]

    def heard(self, method: str) -> list[Any]:
        return [event["params"] for event in self.events if event["method"] == method]

    def open(self, page: Path, width: int, height: int) -> None:
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 500}
        self.call("Emulation.setDeviceMetricsOverride", **size)
        self.events.clear()
        self.call("Page.navigate", url=page.as_uri())
        while not self.heard("Page.loadEventFired"):
            self.events.append(self.receive())

    def value(self, expression: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        expect(f"errors in {expression}", answer.get("exceptionDetails"), None)
        return answer["result"].get("value")

    def press(self, key: str) -> None:
        for kind in ("keyDown", "keyUp"):
            self.call("Input.dispatchKeyEvent", type=kind, key=key)

    def click(self, selector: str, across: float = 0.5) -> None:
        element = f"document.querySelector('{selector}')"
        self.value(f"{element}.scrollIntoView({{block: 'center'}})")
        box = self.value(f"{element}.getBoundingClientRect().toJSON()")
        point = {"x": box["x"] + across * box["width"], "y": box["y"] + box["height"] / 2}
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **point)

    def count(self, selector: str) -> Any:
        return self.value(f"document.querySelectorAll('{selector}').length")

    def discs(self) -> Any:
        return self.count("#board .X, #board .O")

    def close(self) -> None:
        self.session = {}
        self.call("Browser.close")
        self.process.wait()


def expect(what: str, found: object, expected: object) -> None:
    if found != expected:
        sys.exit(f"FAILED: {what}: {found!r}, but expected {expected!r}")


def check(browser: Browser, moves: list[Any], width: int) -> None:
    heading = browser.value("document.querySelector('h1').textContent")
    expect("the names as text", heading, f"{NAME} – Ada")
    expect("elements made from a name", browser.count("img"), 0)
    expect("the page's width", browser.value("document.documentElement.scrollWidth") <= width, True)
    mistakes = [move for move in moves if move["mark"]]
    expect("mistakes on the graph", browser.count("#graph circle"), len(mistakes))
    expect("mistakes in the list", browser.count("tr.mistake, tr.blunder"), len(mistakes))

    for key, discs in [("ArrowLeft", 4), ("ArrowRight", 5), ("End", 64), ("Home", 4)]:
        browser.press(key)
        expect(f"discs after {key}", browser.discs(), discs)
    for selector, across, discs in [
        ("#mistake", 0.5, 4 + mistakes[0]["number"]),
        ("#moves tr:nth-child(10)", 0.5, 14),
        ("#next", 0.5, 15),
        ("#board", 0.7, 16),
        ("#board", 0.2, 15),
        ("#graph", 0.995, 64),
        ("#first", 0.5, 4),
    ]:
        browser.click(selector, across)
        expect(f"discs after a click on {selector}", browser.discs(), discs)

    for game, rows in [(1, 10), (0, len(moves))]:
        menu = "document.querySelector('select')"
        browser.value(f"{menu}.selectedIndex = {game}; {menu}.dispatchEvent(new Event('change'))")
        expect(f"moves of game {game + 1}", browser.count("#moves tr"), rows)
    expect("exceptions", browser.heard("Runtime.exceptionThrown"), [])
    expect("complaints", browser.heard("Log.entryAdded"), [])
    expect("files loaded", len(browser.heard("Network.requestWillBeSent")), 1)


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    signal.alarm(300)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        game, page = Path(folder, "game.pgn"), Path(folder, "game.html")
        game.write_text(f'[Black "{NAME}"]\n[White "Ada"]\n{MOVES}\n', encoding="utf-8")
        command = [sys.argv[1], "analyze", str(game), "d3c3b3b2f5a3a1c1e3", "-l", "6", "--json"]
        answers = subprocess.check_output([*command, "--html", str(page)]).splitlines()
        browser = Browser(Path(folder, "profile"))
        try:
            for device, width, height in [("desktop", 1280, 800), ("phone", 360, 1150)]:
                browser.open(page, width, height)
                check(browser, json.loads(answers[0])["moves"], width)
                for screenshots in sys.argv[2:]:
                    for _ in range(4):
                        browser.click("#mistake")
                    image = base64.b64decode(browser.call("Page.captureScreenshot")["data"])
                    Path(screenshots, f"{device}.png").write_bytes(image)
                print(f"{device}: the page works")
        finally:
            browser.close()


if __name__ == "__main__":
    main()
