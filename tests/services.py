"""Fixtures for the real Kafka and Redis. Each test has its own topics, consumer group and key prefix."""

import os
import socket

import pytest

from tests.deployment import Deployment


@pytest.fixture(autouse=True)
def _no_outside_settings(monkeypatch):
    for name in [name for name in os.environ if name.startswith("PRESSBOX_")]:
        monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def services():
    for name, port in (("Kafka", 9092), ("Redis", 6379)):
        try:
            socket.create_connection(("127.0.0.1", port), timeout=5).close()
        except OSError:
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up(f"needs {name} on 127.0.0.1:{port}; `make services` starts it")


@pytest.fixture
def deployment(services, tmp_path):
    with Deployment(tmp_path) as deployment:
        yield deployment
