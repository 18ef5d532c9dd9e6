import http.client
import json
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from exactam.forms.catalogue import Catalogue
from exactam.forms.preparing import prepare
from exactam.preview.pages import Site
from exactam.preview.server import MAX_POST, Server
from tests.web import students
from tests.web.blueprints import FORMS, own_questions

CATALOGUE = Catalogue([Path(__file__).with_name("own_family.py")])
OWN = "kinds/all"
# A browser takes about half a second for each form, so by default it sees only a few.
SEEN = [OWN, *(FORMS if os.environ.get("EXACTAM_ALL_FORMS") else FORMS[::12])]


@pytest.fixture(scope="module")
def server():
    with Server(Site(CATALOGUE), 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def page(browser, server):
    page = browser.new_context(base_url=server.url, viewport={"width": 390, "height": 800}).new_page()
    page.set_default_timeout(20_000)
    faults = []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on(
        "request", lambda request: request.url.startswith((server.url, "data:")) or faults.append(request.url)
    )
    yield page
    assert not faults


def visit(page, form, format="entry", seed=5):
    page.goto(f"/forms/{form}?seed={seed}&format={format}")
    return prepare(CATALOGUE.form(form), format=format).draw(seed).problem


def marked(page, press=None):
    with page.expect_navigation():
        page.keyboard.press(press) if press else page.click("[name=mark]")
    return page.locator("#marks").inner_text()


def assert_accessible(page):
    axe = pytest.importorskip(
        "axe_playwright_python.sync_playwright", reason="axe-core is needed in Chromium"
    )
    results = axe.Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("form", SEEN)
def test_the_key_by_mouse_earns_full_marks_on_a_phone(page, form):
    problem = visit(page, form)
    students.click_in(page, problem, students.right(problem))
    assert "Score: 100%" in marked(page)
    assert "Score: 100%" in marked(page), "the answers came back, and can be sent again"
    assert page.locator("#solution").is_visible()
    assert_accessible(page)


@pytest.mark.parametrize(("form", "format"), [(OWN, "choice"), *((form, "entry") for form in SEEN)])
def test_the_key_by_keyboard_earns_full_marks(page, form, format):
    problem = visit(page, form, format)
    students.type_in(page, problem, students.right(problem))
    assert "Score: 100%" in marked(page, "Enter")


def test_branches_none_undo_and_enter(page):
    visit(page, OWN)
    ticked = page.locator("[name=answer-even]:checked")
    page.check("[name=answer-even][value=none]")
    line = page.locator(".xm-line[data-value=b]").bounding_box()
    page.mouse.click(line["x"] + line["width"] * 0.8, line["y"] + line["height"] * 0.8)
    assert ticked.get_attribute("value") == "b"
    for name in ("Add a", "Add (a, b)", "Undo", "Add b"):
        page.get_by_role("button", name=name, exact=True).click()
    assert page.input_value("[name=answer-order]") == "a, b"
    page.press('[name="answer-sums.sum"]', "Enter")
    assert page.evaluate("document.activeElement.type") == "checkbox", "Enter moves on, and does not submit"


def test_slips_and_unreadable_text(page):
    problem = visit(page, OWN)
    students.click_in(page, problem, students.slipped(problem))
    assert "Score: 80%" in marked(page)
    assert page.get_by_label("follows from your other answers").count() == 1
    assert not page.locator("#solution").count()
    page.fill('[name="answer-sums.sum"]', "1,000")
    assert "Score" not in marked(page)
    assert "could mean 1000 or 1.000" in page.inner_text("#question")
    assert_accessible(page)


def test_browsing_and_changing_options(page):
    page.goto("/")
    assert page.locator(".families a").count() == len(CATALOGUE.all())
    assert_accessible(page)
    page.click("text=Every kind of box")
    page.select_option("[name=format]", "choice")
    page.check("[name=part][value=sums]")
    with page.expect_navigation():
        page.click("text=Apply")
    assert page.locator("#question input[type=radio]").count() == 5
    assert_accessible(page)
    before = page.url
    with page.expect_navigation():
        page.click("text=New variant")
    assert page.url != before and "part=sums" in page.url


@pytest.mark.parametrize(
    ("path", "query", "status", "says"),
    [
        ("/forms/kinds/al", {"seed": ["1"]}, 400, "Did you mean &#34;kinds/all&#34;?"),
        ("/forms/kinds/all", {"seed": ["<x>"]}, 400, "&lt;x&gt;"),
        (
            "/forms/kinds/all",
            {"seed": ["1"], "set-difficulty": ["hardd"]},
            400,
            "Did you mean &#34;hard&#34;?",
        ),
        ("/../pyproject.toml", {}, 404, "There is no such page."),
    ],
)
def test_bad_addresses_get_a_message(path, query, status, says):
    response = Site(CATALOGUE).respond(path, query)
    assert response.status == status and says in response.text


@pytest.mark.parametrize(
    ("headers", "status"),
    [({}, 200), ({"Host": "example.com"}, 421), ({"Content-Length": str(MAX_POST + 1)}, 413)],
)
def test_the_server_answers_only_this_machine_and_small_posts(server, headers, status):
    assert server.server_address[0] == "127.0.0.1"
    connection = http.client.HTTPConnection(*server.server_address)
    connection.request("POST", "/exactam.css", headers=headers)
    assert connection.getresponse().status == status
    connection.close()


def test_the_command_serves_a_blueprint_and_follows_its_edits(tmp_path):
    path = tmp_path / "exam.json"
    path.write_text(json.dumps({"title": "Quiz", "seed": "s", "problems": own_questions()}))
    command = [sys.executable, "-m", "exactam", "preview", str(path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            address = process.stdout.readline().split("/")[2]

            def post(body):
                connection = http.client.HTTPConnection(address)
                connection.request("POST", "/problems/typed?seed=1", body)
                return connection.getresponse().read().decode()

            assert "Score: 100%" in post("answer-answer=33+1%2F3")
            path.write_text("{")
            assert "not valid JSON" in post("")
        finally:
            process.terminate()
