"""What a reader does in a report, for the tests in browsers."""

import io
from contextlib import contextmanager

import pandas as pd
from playwright.sync_api import expect

from tests.report.pages import ODD_NAMES

expect.set_options(timeout=30_000)
DESKTOP = {"viewport": {"width": 1100, "height": 700}}
PHONE = {"viewport": {"width": 390, "height": 740}, "has_touch": True, "is_mobile": True}


@contextmanager
def opened(browser, folder, text, device=DESKTOP, fragment=""):
    """HTML opened as a file. An error, a dialog or a request for anything else fails the test."""
    with browser.new_context(**device) as context:
        tab, faults = context.new_page(), []
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        tab.on("console", lambda message: message.type == "error" and faults.append(message.text))
        tab.on("request", lambda sent: sent.url.startswith(("file:", "data:", "blob:")) or faults.append(sent.url))
        (folder / "report.html").write_text(text, "utf-8")
        tab.goto((folder / "report.html").as_uri() + fragment)
        tab.wait_for_selector("body:not([aria-busy])", state="attached")
        yield tab
    assert faults == []


def drawn(frame, key="gene", nodes="nodes"):
    return set(frame.evaluate(f"[...drawing.scene.{nodes} ?? []].flatMap((node) => node.data.{key} ?? [])"))


def lit(frame, key="gene"):
    return drawn(frame, key, "lit")


def find(frame, text):
    frame.locator("#search").fill(text)
    frame.locator("#search").press("Enter")


def column(table, heading):
    place = table.locator("th").all_inner_texts().index(heading) + 1
    return table.locator(f"tbody td:nth-child({place})").all_inner_texts()


def listing(frame, title):
    return frame.locator("#details .listing").filter(has=frame.locator(f"h4:text-matches('^{title} [(]')"))


def downloaded(tab, button):
    """The file that a click saves. Firefox does not tell of one that a script made, so its folder is watched."""
    button.click()
    for _ in range(600):
        files = list(tab.context.browser.downloads.iterdir())
        if len(files) == 1 and files[0].suffix not in (".part", ".crdownload") and (content := files[0].read_bytes()):
            files[0].unlink()
            return content
        tab.wait_for_timeout(50)
    raise TimeoutError("Nothing was saved.")


def saved_table(tab, part):
    text = downloaded(tab, part.get_by_role("button", name="Download"))
    return pd.read_csv(io.BytesIO(text), sep="\t", dtype={"Module": str, "Submodule": str})


def clipboard(tab):
    """What a paste gives."""
    box = tab.evaluate_handle("document.body.appendChild(element('textarea', { className: 'unseen' }))")
    box.press("Control+V")
    return box.evaluate("(box) => (box.remove(), box.value)")


def copied(tab, part, button="Copy"):
    part.get_by_role("button", name=button, exact=True).first.click()
    return clipboard(tab)


def labels_of(study, genes):
    """As a spreadsheet gets them."""
    odd = {ODD_NAMES[2]: '"{}"'.format(ODD_NAMES[2].replace('"', '""')), ODD_NAMES[3]: f"'{ODD_NAMES[3]}"}
    return [odd.get(label, label) for label in study.identity.labels[genes]]


def click_everything(report):
    """Each heading and first-row link of each table, each page, and each view and style. A script error fails."""
    text = report.evaluate(
        """async () => {
          let text = "";
          document.querySelectorAll("th button").forEach((heading) => heading.click());
          const links = document.querySelectorAll("tbody tr:first-child td > a[href^='#'], #legend li:first-child a");
          for (const link of links) link.click(), (text += ` ${byId("details").innerText}`);
          go("#explorer");
          for (const tab of document.querySelectorAll("[role=tab]")) {
            tab.click();
            for (const { value } of byId("style").options) byId("style").onchange({ target: { value } });
          }
          text += ` ${document.body.innerText}`;
          for (const id of [...study.modules.keys()].filter((_, at, all) => at % Math.ceil(all.length / 4) === 0)) {
            byId("page").hidden = false;
            const page = await showPage(id);
            for (const select of page.querySelectorAll("figure select")) {
              for (const { value } of select.options) (select.value = value), select.onchange();
            }
            text += ` ${page.innerText} ${page.innerHTML.match(/NaN|undefined/) ?? ""}`;
          }
          return text;
        }"""
    )
    assert not {"undefined", "NaN", "nan", "null", "None", "<NA>", "[object"} & set(text.split())
