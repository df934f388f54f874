import os

import pytest
from hypothesis import settings

from helpers import ENVIRONMENT, Repo

pytest_plugins = ["browser"]

os.environ.update(ENVIRONMENT)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path / "repo")
