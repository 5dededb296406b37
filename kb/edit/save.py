"""Opening a person's rule file to change it, and saving it so that nothing of theirs can be lost."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from whydx.kb import limits
from whydx.kb.edit.merge import rewritten
from whydx.kb.errors import InputError
from whydx.kb.files import FilePath, back_up, check_output, locked, read_text, write_text
from whydx.kb.model import KnowledgeBase
from whydx.kb.rulefile.loader import copy_hint, load, locate


@contextmanager
def revising(path: FilePath, cases: FilePath) -> Iterator[KnowledgeBase]:
    """The file, which no other command can change meanwhile."""
    if (found := locate(path)) != Path(path):
        mend = copy_hint(path) or f"`whydx init {found.stem}` makes a copy that can."
        raise InputError(f"{path}: a bundled rule file cannot be changed. {mend}")
    check_output(path, cases)
    with locked(path):
        yield load(path)


def save_revision(
    old: KnowledgeBase, new: KnowledgeBase, backup: bool, opened: KnowledgeBase | None = None
) -> tuple[bool, Path | None]:
    """Write `new` into the text of `old`. Gives whether the file changed, and the backup.

    `opened` is the file as it was read, if `old` has since had findings taken out: the backup lacks them too.
    A file that was not in UTF-8 is always backed up, since it now will be.
    """
    path, text, before = Path(old.source), rewritten(old, new), (opened or old).text
    if read_text(path, limits.RULE_FILE_BYTES) != before:
        raise InputError(
            f"{path}: it was saved by another program meanwhile, and is left so. Run this again."
        )
    if text == before:
        return False, None
    reencoded = not path.read_bytes().endswith(before.encode())
    copy = back_up(path, None if old.text == before else old.text.encode()) if backup or reencoded else None
    write_text(path, text)
    return True, copy
