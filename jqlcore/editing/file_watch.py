"""Notices, in the background, that the open file has been deleted or overwritten."""

import os
import time
from functools import partial

from jqlcore.base.progress import Job
from jqlcore.editing.document import Document, OnDisk

_SECONDS_BETWEEN_LOOKS = 1


class FileWatch:
    def __init__(self) -> None:
        self._job: Job[OnDisk | None] | None = None
        self._subject: object = None  # what the job was started for
        self._seen: object = None
        self._next_look = 0.0

    def _look(self, document: Document, subject: object) -> OnDisk | None:
        """The file is opened only when its time or size has changed, so as not to stand in the game's way."""
        try:
            status = os.stat(document.path)
            seen = subject, status.st_mtime_ns, status.st_size
        except OSError:
            seen = subject, 0, 0
        unchanged, self._seen = seen == self._seen, seen
        return None if unchanged else document.look_at_disk()

    def poll(self, document: Document) -> bool:
        """Whether the document's `on_disk` has just changed."""
        subject = document, document.path, document.stored, document.on_disk
        if self._job and self._job.wait():
            state, self._job = self._job.result(), None
            if state and subject == self._subject and state is not document.on_disk:
                document.on_disk = state
                return True
        if not self._job and document.path and time.monotonic() > self._next_look:
            self._next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS
            self._subject, self._job = subject, Job(partial(self._look, document, subject))
        return False
