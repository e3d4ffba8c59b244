"""Real browsers for the tests of the report and of the service's page.

Import both fixtures where they are needed: `from tests.browser import browser, page  # noqa: F401`.
"""

import shutil

import pytest
from playwright.sync_api import sync_playwright

OFFLINE_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "browser.download.alwaysOpenPanel": False,  # It would take the keyboard's focus from the page,
    "browser.download.panel.shown": True,  # as would the one that greets a profile's first download.
}


def launch(playwright, name="chromium", **options):
    """The system's own Chromium or Firefox. Playwright drives a Firefox that it has not patched by WebDriver BiDi."""
    executable = shutil.which(f"{name}-esr") or shutil.which(name)
    if executable is None:
        pytest.skip(f"{name} is not on the PATH")
    if name == "chromium":
        return playwright.chromium.launch(executable_path=executable, args=OFFLINE_FLAGS, **options)
    return playwright.firefox.launch(
        executable_path=executable, channel="moz-firefox", firefox_user_prefs=FIREFOX_PREFERENCES, **options
    )


# Playwright runs an event loop in the test's thread, so it stops before the next module, which may want its own.
@pytest.fixture(scope="module")
def browser(request, tmp_path_factory):
    """Chromium, unless a test gives another name as an indirect parameter. It saves files in `downloads`."""
    downloads = tmp_path_factory.mktemp("downloads")
    with sync_playwright() as playwright:
        launched = launch(playwright, getattr(request, "param", "chromium"), downloads_path=downloads)
        launched.downloads = downloads
        yield launched


@pytest.fixture
def page(browser):
    """A new tab. The test fails if a script throws or opens a dialog."""
    context = browser.new_context(viewport={"width": 1360, "height": 900})
    tab = context.new_page()
    faults = []
    tab.on("pageerror", lambda error: faults.append(f"script error: {error}"))
    tab.on("dialog", lambda dialog: (faults.append(f"dialog: {dialog.message}"), dialog.dismiss()))
    yield tab
    context.close()
    assert faults == []
