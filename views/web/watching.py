"""The rule file that is being served, which follows the edits made to it."""

import os
from pathlib import Path

from whydx.inference.consultation import Consultation
from whydx.kb import limits
from whydx.kb.errors import InputError
from whydx.kb.rulefile.loader import load, locate


class WatchedRules:
    """One consultation serves every request, since restarting it is far quicker than making another.

    So whoever takes it must restart it, and be done with it before awaiting anything.
    """

    def __init__(self, rule_file: str | Path) -> None:
        self.path = locate(rule_file).absolute()
        self._content = self._read()
        self.consultation = self._load()
        """On the last sound version of the file."""
        self.problems: list[str] = []
        """Why the present version cannot be used."""

    def refresh(self) -> None:
        """The file's bytes are compared, since two saves can share a size and a time."""
        content = self._read()
        if content != self._content:
            try:
                self.consultation, self.problems = self._load(), []
            except InputError as error:  # whoever reads the page need not learn the server's folders
                self.problems = str(error).replace(f"{self.path.parent}{os.sep}", "").splitlines()
            self._content = content

    def _read(self) -> bytes | None:
        try:
            with self.path.open("rb") as file:
                return file.read(min(self.path.stat().st_size, limits.RULE_FILE_BYTES) + 1)
        except OSError:
            return None  # loading says why

    def _load(self) -> Consultation:
        consultation = Consultation(load(self.path))
        consultation.explain(brief=True)  # builds the engine, so that no answer waits for it
        return consultation
