"""The consultations that the server holds, in memory alone.

A browser writes its storage, its history and the forms in it to disk. So it is given only random keys:
a cookie for itself, and an address for each consultation.
"""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from starlette.exceptions import HTTPException

from whydx.inference.explain.explanation import GivenAnswer
from whydx.kb.complaint import Complaint
from whydx.kb.conditions import Value
from whydx.views.document import Paragraph

MOST_RECORDS = 1000
KEPT_FOR = timedelta(hours=24)
"""Since a consultation was last looked at."""
MOST_ENTRIES = 2000
"""Answers and changes of answers, in one consultation."""
MOST_SEARCHES = 20
LABEL_CHARACTERS = 100
TEXT_CHARACTERS = 2000
"""Of a note, a complaint or a search."""


@dataclass
class Record:
    key: str = field(default_factory=lambda: secrets.token_hex(8))
    browser: str = ""
    """Its owner's cookie. It has none until a form is sent."""
    started: datetime = field(default_factory=datetime.now)
    seen: datetime = field(default_factory=datetime.now)
    patient: str = ""
    note: str = ""
    history: list[tuple[str, Value | None]] = field(default_factory=list)
    """Every answer and change in the order given, whether or not the rule file can take it now."""
    saved_aside: list[GivenAnswer] = field(default_factory=list)
    """What was set aside in the file that it was opened from."""
    complaint: Complaint | None = None
    """None until the opening question has been answered or passed over."""
    to_ask: list[str] = field(default_factory=list)
    """Findings that the complaint named without an answer."""
    thorough: bool = False
    digest: str = ""
    """Of the rule file that the last page was made from."""
    outcome: list[Paragraph] = field(default_factory=list)
    """The alerts and the verdict that were last shown, if nothing has changed since."""
    refused: dict[str, str] = field(default_factory=dict)
    """What was typed for each finding in a form that was refused, until that form is shown again."""
    notices: list[str] = field(default_factory=list)
    """For the next page."""
    searches: dict[str, dict[str, str]] = field(default_factory=dict)
    """The latest searches of the rules, by the keys that stand for them in addresses."""
    secret: bytes = field(default_factory=secrets.token_bytes)

    @property
    def blank(self) -> bool:
        return not (self.history or self.patient or self.note)

    def give(self, answers: Mapping[str, Value | None]) -> None:
        if len(self.history) + len(answers) > MOST_ENTRIES:
            raise HTTPException(409)
        self.history += answers.items()
        self.outcome = []

    def forget(self, name: str) -> None:
        self.history = [entry for entry in self.history if entry[0] != name]
        self.outcome = []

    def remember_search(self, search: dict[str, str]) -> str:
        key = secrets.token_hex(4)
        self.searches = dict([*self.searches.items(), (key, search)][-MOST_SEARCHES:])
        return key


class Records:
    def __init__(self) -> None:
        self._records: dict[str, Record] = {}

    def start(self) -> Record:
        """Merely opening a page starts one, so these are counted apart, and never push out another."""
        blank = [record for record in self._records.values() if record.blank]
        if len(blank) >= MOST_RECORDS:
            self.remove(blank[0])
        record = Record()
        self._records[record.key] = record
        return record

    def find(self, key: str, browser: str) -> Record:
        """Another browser's consultation is refused exactly as one that never was."""
        record = self._records.get(key)
        if record is None or record.browser not in ("", browser):
            raise HTTPException(410)
        record.seen = datetime.now()
        return record

    def claim(self, record: Record, browser: str) -> None:
        """Make it this browser's own, before anything is entered."""
        if record.blank and sum(not other.blank for other in self._records.values()) >= MOST_RECORDS:
            raise HTTPException(507)
        record.browser = browser

    def of(self, browser: str) -> list[Record]:
        """The newest first."""
        return [r for r in reversed(self._records.values()) if r.browser == browser and not r.blank]

    def remove(self, record: Record) -> None:
        del self._records[record.key]

    def expire(self) -> None:
        oldest = datetime.now() - KEPT_FOR
        self._records = {key: record for key, record in self._records.items() if record.seen > oldest}
