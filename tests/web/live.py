"""Driving a PrairieLearn in development mode, through the pages that its staff and students use."""

import os
import re
import time
import uuid
from pathlib import Path
from urllib.parse import urljoin

import lxml.html

from exactam.exam.files import load
from tests.web.blueprints import every_form

URL = os.environ.get("PRAIRIELEARN_URL", "")
FOLDER = Path(os.environ.get("PRAIRIELEARN_OUTPUT", "output/live"))
"""The server must have the course FOLDER/prairielearn among its ``courseDirs``."""
BLUEPRINT = os.environ.get("PRAIRIELEARN_BLUEPRINT")
INSTANCE = "exactam-checks"
OPEN = {"instance": INSTANCE, "timezone": "America/Chicago", "opens": "2020-01-01T00:00:00"}


def chosen_blueprint():
    """The problems of $PRAIRIELEARN_BLUEPRINT, or else every form in both formats, for ``build``."""
    if BLUEPRINT is None:
        return {"problems": every_form()}
    given = load(Path(BLUEPRINT))
    given["code"] = [Path(BLUEPRINT).resolve().parent / name for name in given.get("code", [])]
    return {key: value for key, value in given.items() if key not in ("id", "title", "kind", "prairielearn")}


class Staff:
    """Development mode signs a new visitor in as an administrator."""

    def __init__(self, playwright):
        self.http = playwright.request.new_context(base_url=URL, timeout=120_000)

    def page(self, path):
        response = self.http.get(path)
        assert response.ok, f"{path}: {response.status}"
        return lxml.html.fromstring(response.text())

    def _job(self, response):
        """The log of a job that must succeed. Asking for it at once would disturb its timings."""
        deadline = time.monotonic() + 300
        while time.monotonic() < deadline:
            time.sleep(1)
            main = self.page(response.headers["location"]).find(".//main")
            if status := re.search(r'"jobSequence":\{[^}]*"status":"(Success|Error)"', main.text_content()):
                log = "".join(pre.text_content() for pre in main.iter("pre"))
                assert status[1] == "Success", log[-3000:]
                return log
        raise TimeoutError(response.url)

    def sync(self):
        log = self._job(self.http.get("/pl/loadFromDisk", max_redirects=0))
        links = self.page("/pl").xpath(f'//main//a[normalize-space()="{INSTANCE}"]/@href')
        assert links, f"PrairieLearn has not loaded {FOLDER / 'prairielearn'}. Add it to courseDirs."
        self.instance = re.match(r"/pl/course_instance/\d+", links[0])[0]
        listing = self.page(f"{self.instance}/instructor/course_admin/questions").text_content()
        self.question_ids = {
            re.search(r'"qid":"([^"]+)"', row)[1]: re.search(r'"id":"(\d+)"', row)[1]
            for row in re.findall(
                r'\{[^{}]*"qid":"[^{}]*', re.sub(r'\{[^{}]*"(color|label)"[^{}]*\}', "", listing)
            )
        }
        return log

    def assessment_id(self, title):
        listing = self.page(f"{self.instance}/instructor/instance_admin/assessments")
        return re.search(r"assessment/(\d+)", listing.xpath(f'//a[normalize-space()="{title}"]/@href')[0])[1]

    def open_issues(self):
        text = self.page(f"{self.instance}/instructor/course_admin/issues").find(".//main").text_content()
        return int(re.search(r"(\d+)\s+open", text)[1])

    def test_question(self, qid):
        """PrairieLearn's own tests: a correct, an incorrect and an invalid submission. Returns the log."""
        path = f"{self.instance}/instructor/question/{self.question_ids[qid]}/settings"
        [form] = self.page(path).xpath('//form[.//*[@value="test_once"]]')
        fields = {"__action": "test_once", "__csrf_token": form.fields["__csrf_token"]}
        return self._job(self.http.post(urljoin(path, form.action), form=fields, max_redirects=0))

    def variant(self, url):
        """A student's question as staff see it: its QID, its seed, and the link to the same variant."""
        [link] = self.page(url).xpath('//a[contains(@href, "variant_seed=")]')
        return link.text_content().strip(), int(link.get("href").rpartition("=")[2], 36), link.get("href")

    def score(self, url):
        """The percentage that PrairieLearn shows for the last submission."""
        return int(
            re.search(r"(\d+)%", self.page(url).xpath('string(//*[@data-testid="submission-status"])'))[1]
        )

    def gradebook(self, uid, title):
        rows = self.http.get(f"{self.instance}/instructor/instance_admin/gradebook/raw_data.json").json()
        return next(row for row in rows if row["uid"] == uid)["scores"][self.assessment_id(title)]


class Student:
    """A new account with no staff rights, in Chromium."""

    def __init__(self, browser, staff, width=1200):
        self.staff, self.uid = staff, f"{uuid.uuid4().hex[:8]}@example.com"
        self.page = browser.new_context(base_url=URL, viewport={"width": width, "height": 900}).new_page()
        self.page.set_default_timeout(40_000)
        self.script_errors = []
        self.page.on("pageerror", lambda error: self.script_errors.append(str(error)))
        self.page.goto("/pl/login")
        self.page.fill("[name=uid]", self.uid)
        self.page.fill("[name=name]", "A Student")
        self.press("[value=dev_login]")

    def press(self, selector):
        with self.page.expect_navigation():
            self.page.locator(selector).first.click()

    def start(self, title, password=None):
        """Returns the address of each question."""
        self.page.goto(f"{self.staff.instance}/assessments")
        self.press(f'a:text-is("{title}")')
        if password:
            self.page.fill("[name=password]", password)
            self.press("form:has([name=password]) button[type=submit]")
        if self.page.locator("#start-assessment").count():
            self.page.check("#certify-pledge")
            self.press("#start-assessment")
        self.overview = self.page.url
        links = self.page.locator('main a[href*="/instance_question/"]').evaluate_all(
            "all => all.map(a => a.href)"
        )
        return list(dict.fromkeys(links))

    def finish(self):
        self.page.goto(self.overview)
        self.page.click('[data-bs-target="#confirmFinishModal"]')
        self.press("#confirmFinishModal [value=finish]")
