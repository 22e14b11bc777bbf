"""The size of file that the admin takes."""

from typing import Any

from django.core.files.uploadhandler import FileUploadHandler

MEGABYTE = 1024 * 1024
# An upload is kept in the database, and read again for each preview.
MOST_BYTES = 20 * MEGABYTE


class DiscardingExcess(FileUploadHandler):
    """Keeps just enough of a large file for its form to refuse it, and throws the rest away.

    The whole request is still read: a browser that is cut off shows no answer at all.
    """

    kept = 0

    def receive_data_chunk(self, raw_data: bytes, start: int) -> bytes | None:
        if self.kept > MOST_BYTES:
            return None
        self.kept += len(raw_data)
        return raw_data

    def file_complete(self, file_size: int) -> Any:
        return None
