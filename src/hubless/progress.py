"""Progress of long jobs, as log lines with a rate and the time left."""

import logging
import time

SECONDS_BETWEEN_LINES = 5.0

logger = logging.getLogger(__name__)


class Progress:
    """Call `advance` as work gets done; a job that ends quickly logs nothing."""

    def __init__(self, task: str, total: float, unit: str) -> None:
        self.task, self.total, self.unit = task, total, unit
        self.done = 0.0
        self.started = self.logged = time.monotonic()

    def advance(self, amount: float = 1) -> None:
        self.done += amount
        now = time.monotonic()
        if now - self.logged >= SECONDS_BETWEEN_LINES:
            from tqdm import tqdm

            self.logged = now
            line = tqdm.format_meter(
                min(self.done, self.total),
                self.total,
                now - self.started,
                prefix=self.task,
                unit=f" {self.unit}",
                unit_scale=True,
                bar_format="{desc}: {percentage:.0f}%, {rate_noinv_fmt}, {remaining} left",
            )
            logger.info(line)
