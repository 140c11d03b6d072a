"""The workbench in Chromium, against `kg serve` itself."""

import re

from playwright.sync_api import expect

from texts import PUMPS, TURBINES

SCRIPT = "<script>window.ran = 1</script>"
NAME = "<script>window.ran=1<script><img src=x onerror=window.ran=1> #1?.txt"
NACELLE = f"A nacelle is a housing that holds the gearbox. The nacelle shows {SCRIPT} on its screen."


def upload(page, **texts):
    files = [{"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in texts.items()]
    page.get_by_label("Drop files").set_input_files(files)


def go(page, place):
    with page.expect_navigation():
        page.get_by_role("navigation", name="Site").get_by_role("link", name=place).click()


def assert_stays_text(page, text):
    expect(page.locator("main")).to_contain_text(text)
    assert page.locator("main script, main img").count() == 0
    assert page.evaluate("window.ran") is None


def decisions(project):
    return [one.decision for one in project.decisions()]


def test_from_an_empty_project_through_upload_review_query_and_question(visit, empty):
    page = visit(empty)
    expect(page.get_by_role("heading", name="Start with some documents")).to_be_visible()
    assert "token" not in page.url
    assert not empty.path.exists()

    upload(
        page,
        **{
            NAME: f"{TURBINES}\n\n{NACELLE}\n\nAcme bought two offshore wind turbines.",
            "pumps.txt": PUMPS,
            "scan.pdf": "no PDF",
            "slides.pptx": "x",
        },
    )
    expect(page.get_by_role("alert")).to_contain_text("slides.pptx was not added. This type of file is not supported")
    expect(page.get_by_text("2 documents gave")).to_be_visible(timeout=180_000)
    expect(page.get_by_role("row", name="scan.pdf")).to_contain_text("Skipped")
    assert_stays_text(page, NAME)

    page.get_by_role("link", name=NAME).click()
    expect(page.locator("[data-role=Buyer]")).to_have_text(["Acme", "Acme"])
    expect(page.locator(".events .unasserted").first).to_contain_text("negated")
    expect(page.locator(".trigger.doubtful").first).to_have_text("acquire")
    page.get_by_role("button", name="bought").first.click()
    expect(page.locator("[data-role=Buyer]")).to_have_count(1)
    assert_stays_text(page, SCRIPT)
    page.get_by_role("link", name="nacelle").first.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("nacelle")
    assert_stays_text(page, SCRIPT)

    go(page, "Review")
    first, second = empty.doubts(2, kind="class")
    page.get_by_role("button", name="Classes").click()
    expect(page.locator(".coming li:not(:has-text('a concept of'))")).to_have_count(0)
    expect(page.locator(".doubt h2")).to_have_text(first.question)
    for key in "nuyn":
        page.keyboard.press(key)
    expect(page.locator(".saving")).to_have_text("Saved")
    assert decisions(empty) == [first.accept, second.reject]
    assert empty.query(f"ASK {{ <{second.subject_iri}> a owl:Class }}") is False
    page.keyboard.press("u")
    expect(page.locator(".doubt h2")).to_have_text(second.question)
    expect(page.locator(".saving")).to_have_text("Saved")
    assert decisions(empty) == [first.accept]

    go(page, "SPARQL")
    expect(page.locator("#result td").first).to_be_visible()
    page.get_by_role("button", name="Events of Acme").click()
    expect(page.locator("#result")).to_contain_text("Acme bought")
    box = page.get_by_label("SPARQL query")
    box.fill("SELECT ?text { [] kg:text ?text . concept:nac")
    expect(page.locator(".hints")).to_contain_text("concept:nacelle")
    box.press("Tab")
    box.press_sequentially(" a owl:Class }")
    expect(page.locator(".sparql-name").nth(1)).to_have_text("concept:nacelle")
    box.press("Control+Enter")
    assert_stays_text(page, SCRIPT)

    go(page, "Ask")
    page.get_by_label("Your question").fill("What is a nacelle?")
    page.keyboard.press("Enter")
    expect(page.locator(".answer").first).to_contain_text("a housing that holds the gearbox")
    assert_stays_text(page, NAME)
    page.get_by_role("link", name="Open in the editor").first.click()
    expect(page.locator("#result")).to_contain_text("a housing that holds the gearbox")

    go(page, "Documents")
    page.get_by_role("button", name="Delete pumps.txt").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_text("1 document gave")).to_be_visible(timeout=180_000)
    files = [path for path in empty.path.rglob("*") if path.is_file()]
    assert [path for path in files if b"Zyxwell" in path.read_bytes() or b"volute" in path.read_bytes()] == []


def test_a_table_is_uploaded_with_its_text_column(visit, empty):
    page = visit(empty)
    page.get_by_label("text column").fill("body")
    upload(page, **{"notes.csv": f"id;summary;body\nt;{PUMPS};{TURBINES}"})
    expect(page.get_by_text("1 document gave")).to_be_visible(timeout=180_000)
    assert [(one.name, one.characters) for one in empty.documents()] == [("notes.csv/t", len(TURBINES))]


def test_browsing_and_curating_the_sample(visit, copy):
    page = visit(copy)
    go(page, "Classes")
    expect(page.get_by_role("treeitem").first).to_be_visible()
    page.get_by_label("Filter the tree").fill("Offshore wind-turbine")
    expect(page.get_by_role("treeitem", selected=True)).to_contain_text("offshore wind turbine")
    for key in ("ArrowDown", "ArrowLeft", "ArrowLeft"):
        page.keyboard.press(key)
    expect(page.locator(".preview > .row h2")).to_have_text("wind turbine")
    page.keyboard.press("Enter")
    expect(page.locator("#sketch")).to_contain_text("offshore")

    page.get_by_role("button", name="Rename").click()
    page.get_by_label("Label").fill('the "<b>mill</b>"')
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text('the "<b>mill</b>"')
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#toast")).to_contain_text("Undone")
    expect(page.get_by_role("heading", level=1)).to_have_text("wind turbine")

    page.get_by_role("button", name="Merge").click()
    page.get_by_label("Into").fill("turbine")
    page.get_by_role("option", name=re.compile(r"^turbine")).first.click()
    page.get_by_role("dialog").get_by_role("button", name="Merge").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("turbine")
    assert decisions(copy) == ["merge concept:wind-turbine into concept:turbine"]

    expect(page.get_by_role("combobox")).to_be_visible()
    page.keyboard.press("/")
    page.keyboard.type("halvm")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Halvmark Energy")

    go(page, "Map")
    expect(page.locator(".point").first).to_be_attached()
    page.get_by_label("Find a term").fill("gearbox")
    expect(page.locator(".chosen h2")).to_have_text("gearbox")

    page.set_viewport_size({"width": 360, "height": 700})
    for place in ("Documents", "Classes", "Entities", "Frames", "SPARQL"):
        go(page, place)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, place
