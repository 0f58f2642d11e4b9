from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from processors.press import Press

pytest_plugins = ["tests.services"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The corpus and raw feeds, which lie beside the checkout for those who have them."""
    folder = Path(__file__).parents[2] / "shared"
    if not (folder / "corpus").is_dir():
        pytest.skip("needs the corpus in ../shared")
    return folder


@pytest.fixture(scope="session")
def press():
    return Press()
