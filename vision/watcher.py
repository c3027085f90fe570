"""Runs the pipeline on a live source, off the drawing thread."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from queue import Empty, SimpleQueue

import numpy as np

from models.hand_weights import HandWeights
from vision.frames import Frame
from vision.pipeline import Pipeline, Ruling, Sight
from vision.recogniser import Post, Recogniser
from vision.sources import Source

_SILENCE_S = 0.5  # with no frame for this long after a deadline, the beat is given up


class Watcher:
    """Orders go to the worker through a queue, and come back as `latest` and rulings."""

    def __init__(self, source: Source, weights: HandWeights) -> None:
        self.source = source
        self.latest: Sight | None = None
        self.on_frame: Callable[[Frame], None] | None = None
        self._weights = weights
        self._recogniser: Recogniser | None = None
        self._pipeline: Pipeline | None = None
        self._orders: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._rulings: deque[Ruling] = deque()
        self._failure: Exception | None = None
        self._stopped = False
        self._thread = threading.Thread(target=self._run, name="watcher", daemon=True)
        self._thread.start()

    def watch(self, posts: Sequence[Post]) -> None:
        """Read hands at these posts. With none, frames pass through unread."""
        self._orders.put(lambda: self._assign(posts))

    def expect(self, beat_s: float) -> None:
        """Judge the hands on this beat."""
        self._orders.put(lambda: self._pipeline.referee.expect(beat_s) if self._pipeline else None)

    def cancel(self) -> None:
        """Forget the expected beats."""
        self._orders.put(lambda: self._pipeline.referee.cancel() if self._pipeline else None)

    def tend(self) -> None:
        """Call often from the main thread. Raises whatever stopped the worker."""
        if self._failure:
            raise self._failure
        self.source.tend()

    def next_ruling(self) -> Ruling | None:
        """The oldest ruling not yet taken."""
        return self._rulings.popleft() if self._rulings else None

    def close(self) -> None:
        """Stop the worker, and release MediaPipe and the source."""
        self._stopped = True
        self._thread.join()
        self.source.close()

    def _run(self) -> None:
        try:
            while not self._stopped:
                self._obey()
                self._step()
        except Exception as error:
            self._failure = error
        finally:
            if self._recogniser:
                self._recogniser.close()

    def _obey(self) -> None:
        try:
            while True:
                self._orders.get_nowait()()
        except Empty:
            return

    def _assign(self, posts: Sequence[Post]) -> None:
        self._pipeline = None
        if posts:
            self._recogniser = self._recogniser or Recogniser(self._weights, posts)
            self._recogniser.assign(posts)
            self._pipeline = Pipeline(self._recogniser)

    def _step(self) -> None:
        frame = self.source.next_frame()
        if frame and (on_frame := self.on_frame):
            on_frame(frame)
        if frame and self._pipeline and not self.source.trouble:
            self.latest = self._pipeline.see(frame)
            self._rulings.extend(self.latest.rulings)
            return
        if frame:
            self.latest = Sight(frame)
        if self._pipeline:
            now = self.source.now()
            overdue_s = np.inf if self.source.ended else now - _SILENCE_S
            if self.source.ended or self.source.trouble:
                for verdict in self._pipeline.referee.close_until(overdue_s, now):
                    self._rulings.append(Ruling(verdict, (None,) * len(verdict.calls)))
