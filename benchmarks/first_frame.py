"""A report's time to its first frame in Chromium: `python -m benchmarks.first_frame REPORT...`."""

import statistics
import sys
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from tests.browser import launch

# The network has been drawn once Cytoscape.js has rendered it and the browser has begun the frame after that.
WATCH = """
window.firstFrame = new Promise((resolve) => {
  const watcher = new MutationObserver(() => {
    if (!document.querySelector(".drawing")) return;
    watcher.disconnect();
    drawing.front.one("render", () => requestAnimationFrame(() => resolve(performance.now())));
  });
  watcher.observe(document, { childList: true, subtree: true });
});
"""


def first_frame(report: Path, repeats: int = 7) -> float:
    """The median seconds from opening a report to the first frame that shows its network, each time in a new tab."""
    with sync_playwright() as playwright:
        browser = launch(playwright)
        return statistics.median(_once(browser, report) for _ in range(repeats))


def _once(browser: Browser, report: Path) -> float:
    with browser.new_context(viewport={"width": 1360, "height": 900}) as context:
        tab = context.new_page()
        tab.add_init_script(WATCH)
        tab.goto(report.resolve().as_uri(), wait_until="commit")
        return tab.wait_for_function("() => firstFrame", polling=1000).json_value() / 1000


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        print(f"{path}: {first_frame(path):.3f} s, {path.stat().st_size / 1e6:.1f} MB")
