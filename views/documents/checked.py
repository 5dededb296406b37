"""What `whydx check` says."""

from collections.abc import Sequence
from typing import Any

from whydx.inference.check.examples import Checked
from whydx.kb.checks.subject import Notice
from whydx.views.document import Document, Paragraph, Section
from whydx.views.wording import Words


def check_document(
    checked: Checked, hint: str = "", trial: Document | None = None, with_cases: bool = False
) -> Document:
    """`trial` is what the rules did on cases. `data["ok"]` says whether the file passed."""
    words, source = Words(checked.language), checked.source
    sections = list(trial.sections) if trial else []
    if checked.notices:
        sections.append(Section("", [_line(source, notice, words) for notice in checked.notices]))
    sections.append(Section("", [_summary(checked, with_cases, words)]))
    if hint:
        sections.append(Section("", [Paragraph(words("check_bundled", hint=hint), "warning")]))
    data: dict[str, Any] = {
        "file": source,
        "ok": not checked.problems,
        "problems": [_entry(source, notice) for notice in checked.notices if notice.is_problem],
        "remarks": [_entry(source, notice) for notice in checked.notices if not notice.is_problem],
        "unexercised": checked.unexercised,
        **({"cases": trial.data} if trial else {}),
    }
    return Document(source, sections, language=words.language, data=data)


def amount(number: int, noun: str, words: Words) -> str:
    return words(f"{'one' if number == 1 else 'many'}_{noun}", count=whole(number, words))


def whole(number: int, words: Words) -> str:
    return f"{number:,}" if words("decimal_mark") == "." else str(number)


def problems_left(problems: Sequence[str], words: Words) -> list[Paragraph]:
    """What a command that has just changed the file says of its problems, such as examples that now fail."""
    heading = words("check_still_finds", problems=amount(len(problems), "problem", words))
    return [Paragraph(line, "warning") for line in (heading, *problems[:5]) if problems]


def _line(source: str, notice: Notice, words: Words) -> Paragraph:
    message = words.note(notice.message)
    if notice.is_problem:
        return Paragraph(f"{source}:{notice.line}: {message}")
    return Paragraph(f"{source}:{notice.line}: {words('check_remark')}: {message}", "muted")


def _entry(source: str, notice: Notice) -> dict[str, object]:
    return {"file": source, "line": notice.line, "kind": notice.kind, "message": notice.message}


def _summary(checked: Checked, with_cases: bool, words: Words) -> Paragraph:
    kb, counts = checked.kb, {"problem": len(checked.problems), "remark": len(checked.remarks)}
    found = words.series([amount(number, noun, words) for noun, number in counts.items() if number])
    if kb is None:
        return Paragraph(
            words("check_unloaded_cases" if with_cases else "check_unloaded", found=found), "alert"
        )
    key = "check_found" if checked.problems else "check_only_remarks" if checked.remarks else "check_clean"
    said = words(key, found=found, remarks=found, rules=amount(len(kb.rules), "rule_counted", words))
    if kb.examples:
        failed = {notice.line for notice in checked.notices if notice.kind == "example"}
        said += " " + words("check_examples", passed=len(kb.examples) - len(failed), all=len(kb.examples))
    return Paragraph(said, "alert" if checked.problems else "verdict")
