"""Who may open an assessment, and when: PrairieLearn's ``accessControl`` rules."""

from collections.abc import Callable, Mapping
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo

from exactam.exam.online import Online

Rule = dict[str, Any]


def access_rules(online: Online, zone: ZoneInfo, uuid: Callable[..., str], *, exam: bool) -> list[Rule]:
    """No rule means no access. ``zone`` is that in which PrairieLearn will read the dates."""
    if online.access_control:
        first, *overrides = (_as_json(rule, online, zone) for rule in online.access_control)
        return [first, *({"uuid": uuid("rule", at), **rule} for at, rule in enumerate(overrides))]
    if online.opens is None:
        return []
    dates: Rule = {"release": {"date": online.opens}, "due": {"date": online.closes}}
    dates |= _given(durationMinutes=online.time_limit, password=online.password)
    review = {"hidden": True, **_given(visibleFromDate=online.solutions)} if exam else {"hidden": False}
    rules: list[Rule] = [{"dateControl": dates, "afterComplete": {"questions": review}}]
    # The last rule that matches wins, so a student with two labels gets the longer time.
    for label, factor in sorted(online.extra_time.items(), key=lambda extra: extra[1]):
        close = online.close_with(factor)
        longer = _given(due=close and {"date": close}, durationMinutes=online.limit_with(factor))
        rules.append({"uuid": uuid("rule", label), "labels": [label], "dateControl": longer})
    return [_as_json(rule, online, zone) for rule in rules]


def labels_in(rules: list[Rule]) -> list[str]:
    lists = (rule["labels"] for rule in rules if isinstance(rule.get("labels"), list))
    return list(dict.fromkeys(str(label) for labels in lists for label in labels))


def local_date(instant: datetime, zone: ZoneInfo) -> str:
    return f"{instant.astimezone(zone):%Y-%m-%dT%H:%M:%S}"


def _given(**values: object) -> Rule:
    return {name: value for name, value in values.items() if value is not None}


def _as_json(value: Any, online: Online, zone: ZoneInfo) -> Any:
    if isinstance(value, Mapping):
        return {key: _as_json(item, online, zone) for key, item in value.items()}
    if isinstance(value, list):
        return [_as_json(item, online, zone) for item in value]
    if isinstance(value, datetime) and (value.tzinfo or online.timezone):
        return local_date(online.instant(value), zone)
    if isinstance(value, date | time):
        return value.isoformat()
    return float(value) if isinstance(value, Decimal) else value
