import pytest

from simulation.browser import CHROMIUM, chromium


@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium isn't installed.")
    with chromium() as browser:
        yield browser
