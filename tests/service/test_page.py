# ruff: noqa: F811
import re

from playwright.sync_api import expect

from tests.browser import browser, page  # noqa: F401
from tests.service.running import WEB

expect.set_options(timeout=60_000)
HOSTILE = "<img src=x onerror=alert(1)>"


def open_page(page, service):
    page.goto(service.base)
    expect(page.locator("#lacking")).to_contain_text("Start with")


def drop(page, zone, name, text):
    files = page.evaluate_handle(
        "([name, text]) => { const sent = new DataTransfer(); sent.items.add(new File([text], name)); return sent; }",
        [name, text],
    )
    page.dispatch_event(zone, "drop", {"dataTransfer": files})


def run(page, title):
    page.get_by_text("More options").click()
    page.fill("[data-option=title]", title)
    page.get_by_role("button", name="Run").click()
    return page.locator(".job", has=page.get_by_role("heading", name=title, exact=True))


def test_from_a_dropped_file_to_the_report_and_cytoscape(page, service, data, cytoscape):
    outside = []
    page.context.on(
        "request", lambda sent: re.match(f"{service.root}/|data:|blob:", sent.url) or outside.append(sent.url)
    )
    open_page(page, service)
    expect(page.get_by_role("button", name="Run")).to_be_disabled()
    drop(page, "#matrix-drop", "flu.csv", data.values.rename({data.values.index[0]: HOSTILE}).to_csv())
    expect(page.locator("#reading .good")).to_have_text(re.compile(f"300 genes . {data.values.shape[1]} samples"))
    expect(page.locator("#reading tbody th").first).to_have_text(HOSTILE)
    page.set_input_files("#samples-file", data.sheet)
    page.select_option("#subject", "subject")
    page.get_by_label("condition", exact=True).uncheck()
    page.select_option("#organism", "human")
    card = run(page, HOSTILE)

    expect(card.get_by_role("progressbar")).to_be_visible()
    expect(card.locator(".badge")).to_have_text(re.compile("Done|Failed"))
    job = service.ask("GET", "/jobs")[0]
    assert job["status"] == "complete", job["message"]
    assert job["options"] == {"title": HOSTILE, "organism": "human", "subject": "subject", "traits": ["hours"]}
    assert "terms.cx2" in job["files"]

    with page.context.expect_page() as opened:
        card.get_by_role("link", name="Open report").click()
    report = opened.value
    expect(report.locator("canvas").first).to_be_visible()
    assert report.evaluate("[origin, document.referrer]") == ["null", ""]
    assert service.secret not in report.url
    report.close()

    before = len(cytoscape.networks)
    card.get_by_role("button", name="Send to Cytoscape").click()
    expect(card.locator(".info")).to_contain_text("Cytoscape")
    assert len(cytoscape.networks) == before + 1
    card.get_by_role("button", name="Cytoscape Web").click()
    address = card.get_by_role("link", name="Open in Cytoscape Web").get_attribute("href")
    assert address.startswith(WEB)
    assert service.secret not in address

    card.get_by_role("button", name="Delete").dblclick()
    service.ask("GET", f"/jobs/{job['id']}")
    card.get_by_role("button", name="Delete for good").click()
    expect(card).to_have_count(0)
    service.ask("GET", f"/jobs/{job['id']}", 404)
    assert outside == []


def test_the_option_that_settles_a_file_is_offered_and_then_used_in_a_comparison(page, service, data):
    open_page(page, service)
    gapped = data.values.head(120).astype(object)
    gapped.iloc[3, 2] = "failed"
    drop(page, "#matrix-drop", "gapped.tsv", gapped.to_csv(sep="\t"))
    expect(page.locator("#reading .problem")).to_contain_text("“Missing: failed”")
    expect(page.get_by_role("button", name="Run")).to_be_disabled()
    page.fill("#settle [data-option=missing]", "failed")
    page.keyboard.press("Enter")
    expect(page.locator("#reading tbody")).to_contain_text("missing")

    drop(page, "#samples-drop", "other.csv", "sample,group\nA,1\nB,2\n")
    expect(page.locator("#sheet .problem")).to_be_visible()
    expect(page.get_by_role("button", name="Run")).to_be_disabled()
    page.set_input_files("#samples-file", data.sheet)
    page.get_by_label("Compare two conditions").check()
    page.select_option("#reference", "asymptomatic")
    page.select_option("#other", "symptomatic")
    card = run(page, "Compared")
    expect(card.locator(".badge")).to_have_text(re.compile("Done|Failed"))
    assert re.search(r"symptomatic \(\d+ samples\) against asymptomatic", card.locator(".message").inner_text())
    assert service.ask("GET", "/jobs")[0]["options"]["missing"] == ["failed"]


def test_a_file_past_the_limit_is_refused_before_it_is_sent(page, service):
    open_page(page, service)
    page.set_input_files("#matrix-file", {"name": "big.tsv", "mimeType": "text/plain", "buffer": b"0" * 5_000_001})
    expect(page.locator("#reading .problem")).to_contain_text("big.tsv is larger than this service's limit of 5 MB")


def test_another_site_reads_nothing_and_starts_nothing_even_with_the_secret(page, service, mirror, uploaded):
    jobs = service.ask("GET", "/jobs")
    page.goto(f"{mirror.url}/stranger.html")
    script = """async ([api, matrix]) => {
        await fetch(`${api}/analyses/network`, {method: "POST", mode: "no-cors", body: JSON.stringify({matrix})});
        return fetch(`${api}/jobs`).then(() => "read", () => "refused");
    }"""
    assert page.evaluate(script, [service.api, uploaded["matrix"]]) == "refused"
    assert service.ask("GET", "/jobs") == jobs
