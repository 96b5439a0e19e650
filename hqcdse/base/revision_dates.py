"""A revision's date as people write it. One that can be read in two ways is an error."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache

from hqcdse.base.errors import InputError, excerpt

# The revisions of HQC. Stored rows are read without the models, so a test keeps the two in step.
REVISION_DATES = (
    "2020-10-01",
    "2021-06-06",
    "2022-10-01",
    "2023-04-30",
    "2025-02-19",
    "2025-08-22",
    "2026-02-10",
    "2026-10-12",
)

_MIDNIGHT = re.compile(r"[ T](0?0:00(:00(\.0+)?)?Z?|12:00(:00)? AM)$", re.IGNORECASE)
# These apply once a date's separators have become spaces.
_DAY_FIRST = ("%d %m %Y", "%d %m %y")
_MONTH_FIRST = ("%m %d %Y", "%m %d %y")
_OTHER_FORMATS = (
    *("%Y %m %d", "%y %m %d"),
    *("%d %b %Y", "%d %b %y", "%d %B %Y", "%b %d %Y", "%B %d %Y"),
)
_SPREADSHEET_EPOCH = date(1899, 12, 30)  # a date without a format shows as the days since this


@lru_cache(maxsize=1024)
def parse_revision(text: str) -> str | None:
    """Read a date, and return it like 2025-08-22, or return None if the text is not a date.

    Of several readings, the one that is a revision of HQC is taken, if there is just one.
    """
    readings = _readings_of_date(text)
    revisions = [reading for reading in readings if reading in REVISION_DATES]
    if len(revisions) == 1:
        return revisions[0]
    if not readings or text.isdigit():  # a plain number counts only if it is a revision's day
        return None
    if len(readings) > 1:
        raise InputError(
            f"revision must be a date like 2025-08-22; got {excerpt(text)}, which can be read in "
            f"two ways or more: {' or '.join(readings)}"
        )
    return readings[0]


def _readings_of_date(text: str) -> list[str]:
    if re.fullmatch(r"\d{5}", text):
        return [(_SPREADSHEET_EPOCH + timedelta(days=int(text))).isoformat()]
    formats = [*_DAY_FIRST, *_OTHER_FORMATS]
    if "." not in text:  # with dots, the month never comes first
        formats += _MONTH_FIRST
    if re.fullmatch(r"\d{8}", text):
        formats = ["%Y%m%d"]
    spaced = re.sub(r"[-./, ]+", " ", _MIDNIGHT.sub("", text))
    readings = set()
    for date_format in formats:
        with suppress(ValueError):
            readings.add(datetime.strptime(spaced, date_format).date().isoformat())
    return sorted(readings)
