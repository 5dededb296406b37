"""A saved consultation: its explanation as it stood, which holds the answers and the rule file's digest."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from whydx.inference.explain.explanation import Explanation
from whydx.kb import limits
from whydx.kb.errors import InputError
from whydx.kb.files import FilePath, read_text, write_text
from whydx.kb.text import worded

FORMAT = 1
_MARK = "whydx_consultation"


@dataclass(frozen=True)
class SavedConsultation:
    explanation: Explanation
    date: str
    patient: str = ""
    note: str = ""

    @classmethod
    def now(cls, explanation: Explanation, patient: str = "", note: str = "") -> "SavedConsultation":
        date = datetime.now().astimezone().isoformat(sep=" ", timespec="minutes")
        return cls(explanation, date, patient, note)

    @property
    def answers(self) -> dict[str, object]:
        return {answer.finding: answer.value for answer in self.explanation.answers}

    def to_dict(self) -> dict[str, Any]:
        return {
            _MARK: FORMAT,
            "date": self.date,
            "patient": self.patient,
            "note": self.note,
            **self.explanation.to_dict(),
        }

    def save(self, path: FilePath) -> None:
        write_text(path, json.dumps(self.to_dict(), ensure_ascii=False, indent=1) + "\n")

    @classmethod
    def load(cls, path: FilePath) -> "SavedConsultation":
        return cls.loads(read_text(path, limits.SAVED_CONSULTATION_BYTES), path)

    @classmethod
    def loads(cls, text: str, path: FilePath) -> "SavedConsultation":
        """`path` is what messages call the text."""
        from pydantic import TypeAdapter, ValidationError
        from pydantic_core import from_json

        try:
            data = from_json(text, allow_inf_nan=False)
        except ValueError as error:
            said = "{path}: not a saved consultation, or a damaged one: {why}."
            raise InputError(worded(said, path=path, why=error)) from error
        if not isinstance(data, dict) or _MARK not in data:
            raise InputError(
                worded("{path}: not a saved consultation. `whydx consult --save` writes them.", path=path)
            )
        if str(data[_MARK]) != str(FORMAT):
            raise InputError(
                f"{path}: saved in format {data[_MARK]}; this whydx reads {FORMAT}. Upgrade whydx."
            )
        try:
            return TypeAdapter(cls).validate_python({**data, "explanation": data})
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"])).removeprefix("explanation.")
            raise InputError(
                f"{path}: this saved consultation is damaged at '{place}': {first['msg']}."
            ) from error
