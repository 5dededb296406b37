"""`whydx init`, and what it says."""

import shlex
from pathlib import Path

from whydx.kb.rulefile.starter import STARTER, start
from whydx.views.document import Document, Paragraph, Section


def start_rule_file(name: str | None, output: Path | None, *, schema: bool, force: bool) -> Document:
    copied, written = start(name, output, schema, force)
    what = "a rule file to start from" if copied == STARTER else f"a copy of the bundled '{copied}'"
    path = shlex.quote(str(written[0]))
    blocks = [
        Paragraph(f"Wrote {written[0]}, {what}.", "verdict"),
        *(Paragraph(f"Wrote {file}, for editors that check YAML as you type.") for file in written[1:]),
        Paragraph(f"Change it in any text editor, then run `whydx check {path}` and `whydx consult {path}`."),
    ]
    return Document(copied, [Section("", blocks)], data={"from": copied, "written": list(map(str, written))})
