import os
import shutil
import signal

import pytest
from hypothesis import settings

from helpers import ENVIRONMENT, PROJECT, Repo

pytest_plugins = ["browser"]

os.environ.update(ENVIRONMENT)
# A background job ignores Ctrl-C, and would pass that on to the programs that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

QUICK_FOLDERS = ("model", "read", "check", "write")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The tests of the inner layers are quick, unless they say otherwise."""
    for item in items:
        folder = item.path.relative_to(PROJECT / "tests").parts[0]
        if folder in QUICK_FOLDERS and not item.get_closest_marker("slow"):
            item.add_marker("quick")


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path / "repo")


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """The sample with a history of its own, in which the retry schedule has gone stale. Not to be changed."""
    repo = Repo(tmp_path_factory.mktemp("sample") / "sample")
    shutil.copytree(PROJECT / "sample_repo", repo.root, dirs_exist_ok=True)
    repo.write({".gitignore": "site/\n", "docs/index.md": "# Home\n\nStart at [[intake]].\n"})
    repo.configure(repo_url="https://github.com/example/doorknock", site_description="Webhooks.")
    repo.commit("Start", day="2026-01-01")
    policy = repo.root / "src/retry/index.ts"
    policy.write_text(policy.read_text() + "\n// Tuned.\n")
    repo.commit("Tune <the> *waits*", day="2026-12-20")
    return repo
