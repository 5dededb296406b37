"""`whydx profile`."""

from whydx.kb.tables.reading import DEFAULT_READING, Reading
from whydx.miner.select.profile import profile_of
from whydx.views.commands import options
from whydx.views.commands.presenting import present
from whydx.views.commands.reading_options import with_reading_options
from whydx.views.document import Document
from whydx.views.documents.table_profile import profile_document
from whydx.views.terminal.console import progress


@with_reading_options
def profile(
    cases: options.CasesFile,
    target: options.Target,
    reading: Reading = DEFAULT_READING,
    report: options.Report = None,
    json: options.Json = False,
) -> None:
    """Say whether a table can support a diagnosis."""

    def work() -> Document:
        table = reading.read(cases, target)
        with progress("Comparing the cases") as advance:
            return profile_document(table, profile_of(table, advance))

    present(work, json, report, cases)
