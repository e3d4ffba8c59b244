# ruff: noqa: F811
import re

import pytest
from playwright.sync_api import expect

from cybridge.service.offered import JOBS
from tests.browser import browser  # noqa: F401
from tests.service.running import WEB, until
from tests.service.test_api import INTERFERON, table

expect.set_options(timeout=15_000)
HOSTILE = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def tab(browser, service):
    """One tab for all the tests, which has been opened at the printed address once."""
    context = browser.new_context(viewport={"width": 1360, "height": 900})
    tab = context.new_page()
    tab.goto(service.base)
    yield tab
    context.close()


@pytest.fixture
def page(tab, service, finished):
    """The page, at its address without the secret. A test fails on a script error, a dialog or a request elsewhere."""
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(f"script error: {error}"),
        "dialog": lambda dialog: (faults.append(f"dialog: {dialog.message}"), dialog.dismiss()),
        "request": lambda sent: re.match(r"http://127\.0\.0\.1:|data:|blob:", sent.url) or faults.append(sent.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    tab.goto(f"{service.root}/page")
    expect(tab.locator("#lacking")).to_contain_text("Start with")
    expect(tab.locator(".job").first).to_be_visible()
    while not card_of(tab, finished).count():
        listed = tab.locator(".job").count()
        tab.click("#older")
        expect(tab.locator(".job")).not_to_have_count(listed)
    yield tab
    tab.unroute_all()
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert faults == []


def drop(page, input, **files):
    """Drop CSV files, each given by its name and its table or text."""
    texts = {f"{name}.csv": one if isinstance(one, str) else one.to_csv() for name, one in files.items()}
    script = """(texts) => {
        const sent = new DataTransfer();
        for (const [name, text] of Object.entries(texts)) sent.items.add(new File([text], name));
        return sent;
    }"""
    page.dispatch_event(f"#input-{input} .drop", "drop", {"dataTransfer": page.evaluate_handle(script, texts)})


def control(page, name):
    """The control of an option, unfolded."""
    found = page.locator(f"[data-option~={name}]:not([hidden] *)")
    found.evaluate("(one) => { while ((one = one.parentElement.closest('details'))) one.open = true; }")
    return found


def press(within, name):
    within.locator("button", has_text=re.compile(f"^{re.escape(name)}$")).first.click()


def card_of(page, job):
    return page.locator(f"#job-{job['id']}")


def started(page, action=None):
    with page.expect_response(lambda answer: answer.status == 202) as answer:
        action() if action else page.click("#run")
    return answer.value.json()


def asked_for(page, service, action=None):
    """The job that the page starts, which is then deleted."""
    job = started(page, action)
    service.ask("DELETE", f"/jobs/{job['id']}", 204)
    return job


@pytest.fixture
def busy(service, mirror, finished):
    """While the only worker is held, the page's jobs are checked and queued, and cost nothing."""
    with mirror.holding(service) as job:
        yield job
    service.finish(job, "failed")
    service.ask("DELETE", f"/jobs/{job['id']}", 204)


@pytest.fixture(scope="module")
def sheet(data):
    return data.sheet.read_text()


def test_from_dropped_files_to_the_report_and_cytoscape(page, service, data, sheet, cytoscape):
    expect(page.locator("#run")).to_be_disabled()
    drop(page, "matrix", sheet=sheet, flu=data.values.head(120).rename({data.values.index[0]: HOSTILE}))
    expect(page.locator("#input-matrix .good")).to_have_text(re.compile(f"120 genes . {data.values.shape[1]} samples"))
    expect(page.locator(".preview tbody th").first).to_have_text(HOSTILE)
    page.check("[name=analysis][value=compare]")
    page.uncheck(".chips [value=condition]")
    control(page, "organism").select_option("human")
    control(page, "title").fill(HOSTILE)
    control(page, "permutations").fill("19")
    job = started(page)
    card = card_of(page, job)
    expect(card.locator("progress")).to_be_visible()
    job = service.finish(job)
    assert job["options"] == {
        "title": HOSTILE,
        "organism": "human",
        "traits": ["hours"],
        "permutations": 19,
        "by": "condition",
        "conditions": ["asymptomatic", "symptomatic"],
    }
    assert "terms.cx2" in job["files"]
    expect(card.locator("h3")).to_have_text(HOSTILE)
    expect(card.locator(".message")).to_contain_text(re.compile(r"symptomatic \(\d+ samples\) against asymptomatic"))
    for given in ("Expression matrix: flu.csv", "Sample sheet: sheet.csv", "Traits: hours"):
        expect(card.locator(".given")).to_contain_text(given)

    with page.context.expect_page() as opened:
        card.get_by_text("Open report").click()
    report = opened.value
    expect(report.locator("canvas").first).to_be_visible()
    assert report.evaluate("[origin, document.referrer]") == ["null", ""]
    assert report.url == job["report"]
    report.close()

    before = len(cytoscape.networks)
    press(card, "Cytoscape")
    press(card, "Send to Cytoscape")
    expect(card.locator(".info")).to_contain_text("Cytoscape")
    assert len(cytoscape.networks) == before + 1
    press(card, "Make a link")
    assert card.get_by_text("Open in Cytoscape Web").get_attribute("href").startswith(WEB)
    assert card.get_by_text("Open the hierarchy").get_attribute("href") == job["hierarchy"]

    press(card, "Share")
    press(card, "Revoke")
    press(card, "Revoke for good")
    expect(card.locator(".opened .info")).to_be_visible()
    addresses = [job["report"], card.get_by_text("Open report").get_attribute("href"), job["zip"]]
    assert [service.session.head(address).status_code for address in addresses] == [404, 200, 200]

    card.get_by_text("Delete", exact=True).dblclick()
    page.keyboard.press("Enter")
    press(card, "Delete")
    service.job(job)
    press(card, "Delete for good")
    expect(card).to_have_count(0)
    service.ask("GET", f"/jobs/{job['id']}", 404)


def test_a_figure_is_shown_and_saved_and_no_address_holds_the_secret(page, service, finished):
    card = card_of(page, finished)
    press(card, "Figures")
    assert card.locator(".drawn img").evaluate("(image) => image.decode().then(() => image.naturalWidth)") > 100
    offered = card.locator("optgroup option").evaluate_all("(all) => all.map((one) => one.value)")
    assert set(offered) == {one["name"] for one in service.ask("GET", f"/jobs/{finished['id']}/outline")["figures"]}
    saved = card.get_by_text("PDF")
    expect(saved).to_have_attribute("href", f"{finished['figures']}/module.pdf?module=1")

    card.locator("select").first.select_option("network")
    card.get_by_label("Genes of interest").fill(f"IFIT1, MX1\n{HOSTILE}")
    card.get_by_label("Genes of interest").blur()
    expect(card.locator(".drawn .warning")).to_contain_text("left out: <img")
    expect(saved).to_have_attribute("href", re.compile(r"/network\.pdf\?gene=IFIT1&gene=MX1&"))
    assert service.secret not in page.content()
    page.goto(f"{service.base}/")
    expect(page).to_have_url(f"{service.root}/page")


def test_genes_of_interest_go_to_cytoscape(page, finished):
    card = card_of(page, finished)
    press(card, "Cytoscape")
    card.locator("select").first.select_option("gene")
    card.locator("textarea").fill("IFIT1,MX1")
    press(card, "Send to Cytoscape")
    expect(card.locator(".info")).to_contain_text("around IFIT1, MX1")


def test_the_traits_in_a_geo_file_are_offered_until_a_sheet_is_given(page, service, data, sheet, busy):
    twelve = data.values.iloc[:20, :12]
    lines = {
        "!Sample_geo_accession": twelve.columns,
        "!Sample_characteristics_ch1": ["treatment: drug", "treatment: control"] * 6,
        "!Sample_characteristics_ch1 ": [f"age: {20 + 3 * place}" for place in range(12)],
    }
    head = "".join("\t".join([name.strip(), *cells]) + "\n" for name, cells in lines.items())
    body = twelve.to_csv(sep="\t", index_label="ID_REF")
    drop(page, "matrix", series=f"{head}!series_matrix_table_begin\n{body}!series_matrix_table_end\n")
    page.check("[name=analysis][value=compare]")
    page.uncheck(".chips [value=age]")
    options = asked_for(page, service)["options"]
    assert options == {"traits": ["treatment"], "by": "treatment", "conditions": ["control", "drug"]}
    page.check("[name=analysis][value=run]")
    drop(page, "samples", sheet=sheet)
    expect(page.locator(".chips [value=hours]")).to_be_checked()
    assert asked_for(page, service)["options"] == {}


def test_only_conditions_and_traits_that_can_be_tested_are_sent(page, service, data, busy):
    twelve = data.values.iloc[:20, :12]
    rows = "".join(f"{name},{row % 2},{'abc'[row // 4]},{row**2},seen {name}\n" for row, name in enumerate(twelve))
    drop(page, "matrix", twelve=twelve, sheet=f"sample,batch,group,weight,comment\n{rows}")
    page.check("[name=analysis][value=compare]")
    expect(page.locator("#lacking")).to_have_text("“a” has 4 samples. A comparison needs 6 in each condition.")
    page.check("[name=analysis][value=run]")
    page.uncheck(".chips [value=weight]")
    control(page, "adjust").fill("batch")
    control(page, "adjust").blur()
    assert asked_for(page, service)["options"] == {"traits": ["group"], "adjust": ["batch"]}


def test_the_page_fits_a_phone(page, data, sheet, finished):
    wide = page.viewport_size
    page.set_viewport_size({"width": 360, "height": 700})
    drop(page, "matrix", **{"long_name_" * 9: data.values.head(20), "sheet": sheet})
    press(card_of(page, finished), "Share")
    expect(page.locator("#run")).to_be_enabled()
    width = page.evaluate("document.documentElement.scrollWidth")
    page.set_viewport_size(wide)
    assert width == 360


def test_a_failed_jobs_remedy_runs_it_again(page, service, data):
    files = {"matrix": ("wide.csv", data.values.iloc[:20, :4].to_csv())}
    failed = service.finish(service.ask("POST", "/analyses/network", 202, files=files, data={"top": 9}), "failed")
    page.reload()
    expect(card_of(page, failed).locator(".problem")).to_contain_text("set “Samples are: in rows”")
    job = service.finish(started(page, lambda: press(card_of(page, failed), "Run again with “Samples are: in rows”")))
    assert (job["inputs"], job["options"]) == (failed["inputs"], {"top": 9, "transpose": True})


def test_every_analysis_and_option_is_offered(page, service):
    paths = service.ask("GET", "/openapi.json")["paths"]
    for name, analysis in JOBS.items():
        page.check(f"[name=analysis][value={name}]")
        start = paths[f"/jobs/{{id}}/{name}" if analysis.follows_up else f"/analyses/{name}"]["post"]
        offered = page.eval_on_selector_all("[data-option]", "(all) => all.map((one) => one.dataset.option).join(' ')")
        edits = {"rename", "merge", "split"}  # they wait for a result with modules
        assert (
            set(offered.split())
            == start["requestBody"]["content"]["application/json"]["schema"]["properties"].keys() - edits
        )


def test_advice_names_the_pages_controls_and_its_buttons_apply_it(page, service, data, sheet, busy):
    gapped = data.values.head(20).astype(object)
    gapped.iloc[1, 2], gapped.iloc[3, 2] = "failed", 'not "done", yet'
    drop(page, "matrix", gapped=gapped, sheet=sheet[: sheet.index("\n") + 1] + "A\tB\tC\t1\n")
    remedy = '“Missing values: failed, "not ""done"", yet"”'
    expect(page.locator("#input-matrix .problem")).to_contain_text(f"set {remedy} if")
    expect(page.locator("#run")).to_be_disabled()
    press(page, f"Set {remedy}")
    expect(page.locator(".preview")).to_contain_text("missing")
    expect(page.locator("#lacking")).to_contain_text("sample sheet does not match")

    page.set_input_files("#input-samples input", data.sheet)
    page.uncheck(".chips [value=hours]")
    typed = control(page, "missing")
    with page.expect_response(re.compile("missing=more.*samples=")):
        typed.fill(f"{typed.input_value()}, more")
        typed.press("Enter")
    expect(page.locator(".chips [value=hours]")).not_to_be_checked()
    options = asked_for(page, service)["options"]
    assert options == {"missing": ["failed", 'not "done", yet', "more"], "traits": ["condition"]}


def test_what_an_analysis_would_refuse_shows_before_it_runs(page, service, data, busy):
    page.set_input_files(
        "#input-matrix input", {"name": "big.tsv", "mimeType": "text/plain", "buffer": b"0" * 5_000_001}
    )
    expect(page.locator("#input-matrix .problem")).to_contain_text("larger than this service's limit of 5 MB")
    drop(page, "matrix", a="", b="", c="")
    expect(page.locator("#input-matrix")).to_contain_text("None of these 3 files was taken")
    drop(page, "matrix", four=data.values.iloc[:20, :4])
    expect(page.locator("#input-matrix .problem")).to_contain_text("Too few samples")
    expect(page.locator(".good")).to_have_count(0)
    expect(page.locator("#run")).to_be_disabled()

    ten = data.values.iloc[:20, :10]
    pairs = "".join(f"{name},{row // 2 + 1},{row % 2}\n" for row, name in enumerate(ten))
    drop(page, "matrix", ten=ten, sheet=f"sample,origin,visit\n{pairs}")
    expect(page.locator("#lacking")).to_contain_text("whether the samples are independent")
    press(page, "Set “Subject column: origin”")
    assert asked_for(page, service)["options"] == {"subject": "origin"}


def test_what_is_set_shows_beside_run_and_goes_with_its_matrix(page, service, data, sheet, busy):
    page.check("[name=analysis][value=compare]")
    drop(page, "matrix", first=data.values.head(20), sheet=sheet)
    control(page, "data_kind").select_option("counts")
    drop(page, "differential", old="gene,logFC,padj\n")
    expect(page.locator("#also-set")).to_contain_text(re.compile("Data kind: counts.*Differential table: old.csv"))
    expect(page.locator("#run")).to_be_enabled()

    drop(page, "matrix", second=data.values.head(30))
    expect(page.locator("#also-set")).to_be_empty()
    expect(page.locator("#cleared")).to_contain_text(re.compile("sheet.csv.*old.csv.*counts"))
    page.check("[name=analysis][value=run]")
    job = asked_for(page, service)
    assert (job["inputs"], job["options"]) == ({"matrix": ["second.csv"]}, {})
    page.check("[name=analysis][value=compare]")
    press(page, "Put back")
    page.get_by_label("Remove Data kind: counts").click()
    job = asked_for(page, service)
    assert job["inputs"] == {"matrix": ["second.csv"], "samples": ["sheet.csv"], "differential": ["old.csv"]}
    assert "data_kind" not in job["options"]


def test_a_slow_upload_neither_replaces_a_later_file_nor_is_left_out(page, service, data, sheet, busy):
    slow = []

    def hold(route):
        is_held = route.request.method == "POST" and len(slow) < holding
        slow.append(route) if is_held else route.continue_()

    page.route("**/uploads", hold)
    holding = 1
    drop(page, "matrix", earlier=data.values.head(20))
    until(lambda: page.title() and slow)
    with page.expect_event("requestfailed"):  # the earlier upload is given up
        drop(page, "matrix", later=data.values.head(30))
    expect(page.locator("#run")).to_be_enabled()
    holding = 2
    drop(page, "samples", sheet=sheet)
    expect(page.locator("#lacking")).to_have_text("sheet.csv is still being uploaded.")
    expect(page.locator("#run")).to_be_disabled()
    until(lambda: page.title() and slow[1:])
    slow[1].continue_()
    assert asked_for(page, service)["inputs"] == {"matrix": ["later.csv"], "samples": ["sheet.csv"]}


def test_pasted_genes_are_sent_with_the_genes_of_an_analysis_as_background(page, service, finished, busy):
    page.check("[name=analysis][value=enrich]")
    page.fill("textarea[data-option=lists]", ", ".join(INTERFERON))
    drop(page, "lists", other="CD2\nCD4\n")
    page.get_by_label("Or take the genes").select_option(finished["id"])
    expect(page.locator("textarea[data-option=background]")).not_to_have_value("")
    job = started(page)
    sent = {path.name: path.read_text() for path in (service.folder / "jobs" / job["id"]).glob("inputs/*/*")}
    service.ask("DELETE", f"/jobs/{job['id']}", 204)
    assert job["inputs"] == {"lists": ["other.csv", "pasted genes.txt"], "background": ["pasted background.txt"]}
    assert sent["pasted genes.txt"].split(", ") == INTERFERON
    assert sent["pasted background.txt"].split() == list(table(service, finished, "genes.tsv")["symbol"])


def test_a_card_leads_to_the_same_analysis_and_to_its_follow_ups(page, service, finished, data, sheet, busy):
    card = card_of(page, finished)
    press(card, "Run again…")
    again = asked_for(page, service)
    assert [again[part] for part in ("analysis", "inputs", "options")] == [
        "run",
        finished["inputs"],
        finished["options"],
    ]

    press(card, "Revise…")
    expect(page.locator("#lacking")).to_have_text("Say what to change.")
    page.get_by_label("New name").press_sequentially("Mine, renamed")
    page.get_by_label("Module to merge with").select_option("2")
    press(page, "Merge")
    job = asked_for(page, service)
    assert (job["of"], job["options"]) == (finished["id"], {"rename": ["1=Mine, renamed"], "merge": ["1+2"]})

    press(card, "Project…")
    drop(page, "matrix", cohort=data.values.head(20), sheet=sheet)
    job = asked_for(page, service)
    assert (job["title"], job["inputs"]) == (
        "Influenza in cohort",
        {"matrix": ["cohort.csv"], "samples": ["sheet.csv"]},
    )

    page.check("[name=analysis][value=consensus]")
    drop(page, "matrices", one=data.values.iloc[:20, ::2])
    expect(page.locator("#lacking")).to_contain_text("each further cohort")
    drop(page, "matrices", two=data.values.iloc[:20, 1::2])
    drop(page, "samples", first=sheet, second=sheet)
    assert asked_for(page, service)["inputs"] == {
        "matrices": ["one.csv", "two.csv"],
        "samples": ["first.csv", "second.csv"],
    }


def test_another_site_reads_nothing_and_starts_nothing_even_with_the_secret(page, service, mirror, uploaded):
    jobs = [job["id"] for job in service.ask("GET", "/jobs")]
    page.goto(f"{mirror.url}/stranger.html")
    script = """async ([api, matrix]) => {
        await fetch(`${api}/analyses/network`, {method: "POST", mode: "no-cors", body: JSON.stringify({matrix})});
        return fetch(`${api}/jobs`).then(() => "read", () => "refused");
    }"""
    assert page.evaluate(script, [service.api, uploaded["matrix"]]) == "refused"
    assert [job["id"] for job in service.ask("GET", "/jobs")] == jobs
