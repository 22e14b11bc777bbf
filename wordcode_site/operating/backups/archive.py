"""The backup file: a zip of three members, whose checksums show any damage."""

import errno
import fcntl
import json
import os
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from django.core.management import CommandError

FORMAT = 1
ABOUT, KEY, DATABASE = "about.json", "secret-key", "wordcode.sqlite3"
_SCRATCH = ".wordcode-scratch-"
_LARGEST_TEXT = 64 * 1024


@dataclass(frozen=True)
class Backup:
    database: Path
    key: str
    release: str
    made_at: datetime


class Damaged(CommandError):
    def __init__(self, cause: object) -> None:
        super().__init__(
            f"That file is damaged, or is not from `wordcode backup` ({cause}). "
            "Nothing was changed."
        )


class TooNew(CommandError):
    def __init__(self, release: str) -> None:
        super().__init__(
            f"That backup is from a newer release of Word Code ({release}). "
            "Install that release or a later one, and restore again. Nothing was changed."
        )


def pack(backup: Backup, file: Path) -> None:
    about = {"format": FORMAT, "release": backup.release, "made_at": backup.made_at.isoformat()}
    backup.database.chmod(0o600)  # unzip gives a member its mode back.
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(ABOUT, json.dumps(about))
        archive.writestr(KEY, backup.key)
        archive.write(backup.database, DATABASE)


def unpack(file: Path, folder: Path) -> Backup:
    with file.open("rb") as stream:
        try:
            with zipfile.ZipFile(stream) as archive:
                return _unpack(archive, folder)
        except CommandError:
            raise
        except Exception as error:  # Each broken header or decompressor has its own kind.
            if isinstance(error, OSError) and error.errno in {errno.ENOSPC, errno.EDQUOT}:
                raise
            raise Damaged(error) from error


def _unpack(archive: zipfile.ZipFile, folder: Path) -> Backup:
    about = json.loads(_text(archive, ABOUT))
    if about["format"] > FORMAT:
        raise TooNew(about["release"])
    key, made_at = _text(archive, KEY), datetime.fromisoformat(about["made_at"])
    if archive.getinfo(DATABASE).file_size > shutil.disk_usage(folder).free:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    return Backup(Path(archive.extract(DATABASE, folder)), key, about["release"], made_at)


def _text(archive: zipfile.ZipFile, name: str) -> str:
    if not 0 < archive.getinfo(name).file_size <= _LARGEST_TEXT:
        raise Damaged(f"its {name} is empty or too long")
    return archive.read(name).decode()


@contextmanager
def scratch(parent: Path) -> Iterator[Path]:
    """A private folder for drafts. One that a killed run left behind is removed by the next."""
    for left in parent.glob(f"{_SCRATCH}*"):
        with suppress(OSError), (left / "lock").open("r+") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            shutil.rmtree(left)
    with tempfile.TemporaryDirectory(prefix=_SCRATCH, dir=parent) as name:
        folder = Path(name)
        with (folder / "claim").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            (folder / "claim").rename(folder / "lock")  # So that nobody finds it unlocked.
            yield folder


def put_in_place(draft: Path, file: Path) -> None:
    """Even after a power cut, `file` is the whole of the old or of the new."""
    draft.chmod(0o600)
    _sync(draft)
    draft.replace(file)
    _sync(file.parent)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
