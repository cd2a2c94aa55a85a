"""Keep the data folder's Redis running, and say why when it can't run."""

import logging
import time

from workers.supervisor.children import Child
from workers.supervisor.data_folder import DataFolder

log = logging.getLogger(__name__)

REPEAT_SECONDS = 60  # A trouble is logged, and a damaged file tried, this often.
NOTE_SECONDS = 1  # The files' sizes are noted this often.


class RedisWatch:
    def __init__(self, folder: DataFolder, redis: Child) -> None:
        self._folder, self._redis = folder, redis
        self._loading, self._quiet_until, self._next_try = False, 0.0, 0.0
        self._next_note, self._was_whole = 0.0, True

    def is_up(self) -> bool:
        """Say whether Redis runs. If not, start it again, unless it would only stop at once."""
        if self._redis.running:
            if self._loading and self._folder.answers():
                self._loading, self._quiet_until = False, 0.0
                self._folder.report_truncation()
            if not self._loading and time.monotonic() >= self._next_note:
                self._next_note = time.monotonic() + NOTE_SECONDS
                self._check_files()
            return not self._loading
        if full := self._folder.full_disk():
            self._complain(f"{full} Redis is started again when there is.")
        elif loss := self._folder.files.loss():
            self._complain(loss)
        elif self._loading and (damage := self._folder.damage()):
            self._loading, self._next_try = False, time.monotonic() + REPEAT_SECONDS
            self._complain(damage)
        elif time.monotonic() >= self._next_try:
            self._loading |= self._redis.revive()
        return False

    def _check_files(self) -> None:
        """Mend a loss while Redis has the data in memory. A rewrite can look like one briefly."""
        whole = self._folder.files.note_sizes()
        if not whole and not self._was_whole:
            self._complain(f"A file has gone from {self._folder.path}. Redis is writing it again.")
            self._folder.write_files_again()
        self._was_whole = whole

    def _complain(self, trouble: str) -> None:
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + REPEAT_SECONDS
            log.error(trouble)
