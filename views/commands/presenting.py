"""What the commands that offer `--report` share."""

from collections.abc import Callable
from pathlib import Path

from whydx.kb.files import check_output
from whydx.views.document import Document
from whydx.views.render.reports import check_report_name, write_report
from whydx.views.terminal.printing import print_document


def present(
    work: Callable[[], Document], json: bool, report: Path | None, *others: Path | str | None
) -> None:
    """Refuse a report that cannot be written, or is one of the `others`; then work, write and print."""

    if report:
        check_report_name(report)
        check_output(report, *others)
    document = work()
    if report:
        write_report(document, report)
    print_document(document, json)
