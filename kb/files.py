"""Reading and writing files so that a failure loses nothing."""

import glob
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

import chardet
import locket

from whydx.kb.errors import InputError
from whydx.kb.text import worded

FilePath = str | os.PathLike[str]


ENCODINGS = (
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "cp1250",
    "cp1251",
    "cp1252",
    "cp1258",
)


def encoding_of(data: bytes, path: FilePath) -> str:
    """The encoding of a text file, among those that editors, Excel and Windows write in our languages."""
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS, no_match_encoding=None)
    if found["encoding"] is None:
        raise InputError(worded("{path}: not a text file in a known encoding. Save it as UTF-8.", path=path))
    return "utf-8" if found["encoding"] == "ascii" else found["encoding"]  # `data` may be only the start


def read_text(path: FilePath, limit: int) -> str:
    """A whole text file of at most `limit` bytes, with its line ends as they are."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(worded("{path}: cannot be read: {why}.", path=path, why=error.strerror)) from error
    if len(data) > limit:
        raise InputError(f"{path}: larger than the limit of {limit >> 20} MB for such a file.")
    return data.decode(encoding_of(data, path)).removeprefix("\ufeff")


@contextmanager
def writing(path: FilePath) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete."""
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.part")
    check_output(path)
    try:
        try:
            with draft.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}. Nothing was changed.") from error


def write_text(path: FilePath, text: str) -> None:
    with writing(path) as file:
        file.write(text.encode())


def check_output(path: FilePath, *inputs: FilePath | None) -> None:
    """Refuse, before the work is done, an output that cannot be written or would replace an input."""
    target = Path(path).resolve()
    for other in filter(None, inputs):
        if target == Path(other).resolve() or (
            target.exists() and Path(other).exists() and target.samefile(other)
        ):
            raise InputError(
                worded("{path}: this command also uses that file. Give the output another name.", path=path)
            )
    if not target.parent.is_dir():
        raise InputError(worded("{path}: cannot be written: its folder does not exist.", path=path))
    if target.exists() and not target.is_file():
        raise InputError(worded("{path}: cannot be written: it is not an ordinary file.", path=path))
    if not os.access(target.parent, os.W_OK) or (target.exists() and not os.access(target, os.W_OK)):
        raise InputError(worded("{path}: cannot be written: it or its folder is read-only.", path=path))


def check_replace(path: FilePath, force: bool, mend: str = "Choose another name") -> None:
    """Refuse to replace a file without `--force`. `mend` is the other way out."""
    if Path(path).exists() and not force:
        raise InputError(
            f"{path}: this file exists, and may hold someone's edits. {mend}, or use --force to replace it."
        )


def back_up(path: FilePath, content: bytes | None = None) -> Path | None:
    """Copy a file if it exists, or `content` in its place, to `NAME.bak`, then `NAME.2.bak` and so on."""
    original = Path(path)
    if not original.is_file():
        return None
    names = (Path(f"{path}.{number}.bak" if number > 1 else f"{path}.bak") for number in count(1))
    copy = next(name for name in names if not os.path.lexists(name))
    with writing(copy) as file:
        shutil.copymode(original, file.name)
        file.write(original.read_bytes() if content is None else content)
    return copy


def backups_of(path: Path) -> list[Path]:
    return sorted(path.parent.glob(f"{glob.escape(path.name)}.*bak"))


@contextmanager
def locked(path: FilePath) -> Iterator[None]:
    """Held by a command from reading a file to replacing it. A second command is refused."""
    check_output(path)
    target = Path(path).resolve()
    marker = target.with_name(f".{target.name[:100]}.lock")
    lock = locket.lock_file(str(marker), timeout=0)
    try:
        lock.acquire()
    except locket.LockError as error:
        raise InputError(
            f"{path}: another whydx command is changing it. Nothing was done: run this again once that ends."
        ) from error
    except OSError as error:
        raise InputError(f"{marker}: cannot be written: {error.strerror}. Nothing was changed.") from error
    try:
        yield
    finally:
        lock.release()
        with suppress(OSError):
            marker.unlink()
