"""Work in a thread of its own, which tells how far it is and can be cancelled."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from jqlcore.base.phrase import Phrase

T = TypeVar("T")
_this_thread = threading.local()


class Cancelled(Exception):
    """The player has stopped the work. It needs no message."""


class Job(Generic[T]):
    def __init__(self, work: Callable[[], T]) -> None:
        self.progress: Phrase | None = None
        self.cancelled = False
        self._outcome: list[T] = []
        self._error: Exception | None = None
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def _run(self, work: Callable[[], T]) -> None:
        _this_thread.job = self
        try:
            self._outcome.append(work())
        except Exception as error:
            self._error = error

    def cancel(self) -> None:
        """It ends at its next checkpoint."""
        self.cancelled = True

    def wait(self, seconds: float | None = 0) -> bool:
        """Whether it has ended."""
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def result(self) -> T:
        """What the work returned; or raises what it raised."""
        self.wait(None)
        if self._error:
            raise self._error
        return self._outcome[0]


def checkpoint(progress: Phrase | None = None) -> None:
    """Slow work calls this often. It raises Cancelled once its job is cancelled, and does nothing outside a job."""
    if job := getattr(_this_thread, "job", None):
        job.progress = progress or job.progress
        if job.cancelled:
            raise Cancelled
