"""A reader of the drafts, who notes every revision that it sees."""

import json
import threading
from contextlib import contextmanager, suppress

import redis

from stream.store.connection import connect


class Watcher(threading.Thread):
    def __init__(self, deployment):
        super().__init__(daemon=True)
        self.texts = {}
        self.violations = []
        self._keys, self._redis = deployment.keys, connect(deployment.settings)
        self._highest = {}
        self._looking = threading.Lock()
        self._done = threading.Event()

    def run(self):
        while not self._done.wait(0.05):
            with suppress(redis.RedisError), self._redis.pubsub(ignore_subscribe_messages=True) as changes:
                changes.subscribe(self._keys.changes)
                while not self._done.is_set():
                    if change := changes.get_message(timeout=0.2):
                        self._look(change["data"].decode())

    def stop(self):
        self._done.set()
        self.join()

    @contextmanager
    def looking_away(self):
        with self._looking:
            yield

    def note(self, article):
        """One number must never name two texts, wherever it is seen."""
        name, text = (
            (article["match_id"], article["revision"]),
            (article["headline"], article["body"], article["status"]),
        )
        if self.texts.setdefault(name, text) != text:
            self.violations.append(f"{name} names two texts: {self.texts[name]} and {text}")

    def _look(self, match_id):
        with self._looking:
            stored = self._redis.hget(self._keys.match(match_id), "article")
        if stored:
            self.note(article := json.loads(stored))
            if article["revision"] < self._highest.get(match_id, 0):
                self.violations.append(f"{match_id} went back from {self._highest[match_id]} to {article['revision']}")
            self._highest[match_id] = article["revision"]
