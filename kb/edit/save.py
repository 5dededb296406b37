"""Opening a person's rule file to change it, and saving it so that nothing of theirs can be lost."""

from pathlib import Path

from whydx.kb import limits
from whydx.kb.edit.merge import rewritten
from whydx.kb.errors import InputError
from whydx.kb.files import FilePath, back_up, check_output, read_text, write_text
from whydx.kb.model import KnowledgeBase
from whydx.kb.rulefile.loader import copy_hint, load, locate


def open_to_revise(path: FilePath, cases: FilePath) -> KnowledgeBase:
    if (found := locate(path)) != Path(path):
        mend = copy_hint(path) or f"`whydx init {found.stem}` makes a copy that can."
        raise InputError(f"{path}: a bundled rule file cannot be changed. {mend}")
    check_output(path, cases)
    return load(path)


def save_revision(old: KnowledgeBase, new: KnowledgeBase, backup: bool) -> tuple[bool, Path | None]:
    """Write `new` into the file that `old` came from. Gives whether it changed, and the backup.

    A file that was not in UTF-8 is always backed up, since it now will be.
    """
    path, text = Path(old.source), rewritten(old, new)
    if read_text(path, limits.RULE_FILE_BYTES) != old.text:
        raise InputError(
            f"{path}: it was saved by another program meanwhile, and is left so. Run this again."
        )
    if text == old.text:
        return False, None
    reencoded = not path.read_bytes().endswith(old.text.encode())
    copy = back_up(path) if backup or reencoded else None
    write_text(path, text)
    return True, copy
