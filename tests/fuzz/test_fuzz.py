from random import Random

import pytest

from tests.fuzz.targets import TARGETS


@pytest.mark.parametrize("name", [name for name in TARGETS if name != "long_lines"])
def test_the_first_cases_raise_nothing(name):
    for number in range(15):
        given, call = TARGETS[name](Random(f"{name} {number}"))
        call(given)
