"""`whydx profile`."""

from whydx.kb.tables.reading import DEFAULT_READING, Reading
from whydx.views.commands import options
from whydx.views.commands.presenting import present
from whydx.views.commands.reading_options import with_reading_options
from whydx.views.documents.table_profile import profile_document


@with_reading_options
def profile(
    cases: options.CasesFile,
    target: options.Target,
    reading: Reading = DEFAULT_READING,
    report: options.Report = None,
    json: options.Json = False,
) -> None:
    """Say whether a table can support a diagnosis."""

    present(lambda: profile_document(reading.read(cases, target)), json, report, cases)
