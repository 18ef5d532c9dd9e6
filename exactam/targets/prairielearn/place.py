"""Where in a course an assessment goes, and the course and instance files around it."""

import uuid
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from exactam.errors import InputError, located, unknown
from exactam.exam.blueprint import slug
from exactam.exam.output import Delivery
from exactam.exam.plan import Plan
from exactam.targets.prairielearn.access import local_date
from exactam.targets.prairielearn.settings import Settings, is_ours, read_settings, write_settings

COURSE_FILE = "infoCourse.json"
_INSTANCE_FILE = "infoCourseInstance.json"
_NAMESPACE = uuid.uuid5(uuid.NAMESPACE_OID, "exactam")
_PUBLISHED_FOR = timedelta(days=365)


class Place(NamedTuple):
    root: Path
    instance: str
    assessment: str

    @property
    def key(self) -> str:
        """Sets this assessment's questions and code apart from all others."""
        return f"{slug(self.instance)}/{self.assessment}"

    @property
    def instance_file(self) -> str:
        return f"courseInstances/{self.instance}/{_INSTANCE_FILE}"

    @property
    def assessment_file(self) -> str:
        return f"courseInstances/{self.instance}/assessments/{self.assessment}/infoAssessment.json"

    def qid(self, question: str) -> str:
        return f"exactam/{self.key}/{question}"

    def uuid(self, *keys: object) -> str:
        return _uuid(self.key, *keys)

    def stated_zone(self) -> ZoneInfo | None:
        """The time zone in which PrairieLearn reads this instance's dates, if a file names it."""
        for path in (self.root / self.instance_file, self.root / COURSE_FILE):
            if name := read_settings(path).get("timezone"):
                try:
                    return ZoneInfo(str(name))
                except (ZoneInfoNotFoundError, ValueError, OSError):
                    raise InputError(f'unknown time zone "{name}".', "timezone", str(path)) from None
        return None


def find_place(plan: Plan, root: Path) -> Place:
    folder = root / "courseInstances"
    present = sorted(path.parent.relative_to(folder).as_posix() for path in folder.rglob(_INSTANCE_FILE))
    named = plan.blueprint.prairielearn.instance
    if named is None and len(present) > 1:
        cause = f"this course has the instances {', '.join(present)}. Name one in the blueprint"
        raise InputError(f'{cause}, as [prairielearn] instance = "{present[-1]}".', file=str(root))
    if named and present and named not in present and not is_ours(read_settings(root / COURSE_FILE)):
        with located(file=root):
            raise unknown("course instance", named, present)
    return Place(root, named or (present or ["main"])[0], plan.blueprint.name + plan.suffix)


def write_course_file(plan: Plan, topics: list[str], delivery: Delivery) -> None:
    """An instructor's own file is left alone: PrairieLearn adds the topics that it lacks."""
    present = read_settings(delivery.folder / COURSE_FILE)
    if present and not is_ours(present):
        return
    name = plan.blueprint.course or present.get("name") or plan.blueprint.title
    listed = _with_names(present.get("topics", []), [{"name": topic, "color": "blue1"} for topic in topics])
    wanted = {"name": name, "title": name, "topics": listed}
    write_settings(delivery, COURSE_FILE, wanted, force=False, edit_wins=wanted, extended=["topics"])


def write_instance_file(
    plan: Plan, place: Place, zone: ZoneInfo, labels: list[str], delivery: Delivery
) -> list[str]:
    """Create or extend the instance, unless it is the instructor's own. Returns notes for them."""
    online, path = plan.blueprint.prairielearn, place.root / place.instance_file
    present = read_settings(path)
    dates = [online.instant(date) for date in (online.opens, online.last_close, online.solutions) if date]
    if present and not is_ours(present):
        known = [label.get("name") for label in present.get("studentLabels", [])]
        for label in labels:
            if label not in known:
                cause = f'there is no student label "{label}". Add it on the Students page, then build again.'
                raise InputError(cause, "studentLabels", str(path))
        unsure = dates and place.stated_zone() is None
        return [f"The course names no time zone; its dates are taken to be in {zone.key}."] * bool(unsure)
    wanted: Settings = {"uuid": _uuid(slug(place.instance)), "longName": place.instance}
    if online.timezone or "timezone" in present:
        wanted["timezone"] = zone.key
    span = [date for date in present.get("publishing", {}).values() if date]
    if online.opens:
        span += local_date(min(dates), zone), local_date(max(dates) + _PUBLISHED_FOR, zone)
    if span:
        wanted["publishing"] = {"startDate": min(span), "endDate": max(span)}
    new = [
        {"uuid": _uuid(slug(place.instance), "", label), "name": label, "color": "gray2"} for label in labels
    ]
    if listed := _with_names(present.get("studentLabels", []), new):
        wanted["studentLabels"] = listed
    kept = write_settings(
        delivery, place.instance_file, wanted, force=False, edit_wins=wanted, extended=["studentLabels"]
    )
    if "publishing" in kept:
        return ["The instance's publishing dates were edited and are kept. Check that they cover this one."]
    return ["Publish the course instance, or students cannot enter."] * bool(
        online.access_control and not span
    )


def _with_names(present: list[Settings], needed: list[Settings]) -> list[Settings]:
    names = {item.get("name") for item in present}
    return [*present, *(item for item in needed if item["name"] not in names)]


def _uuid(*keys: object) -> str:
    return str(uuid.uuid5(_NAMESPACE, "\n".join(map(str, keys))))
