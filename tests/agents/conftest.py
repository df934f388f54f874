import shutil

import pytest

from helpers import PROJECT, Repo


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """The sample with a history of its own, in which the retry schedule has gone stale. Not to be changed."""
    repo = Repo(tmp_path_factory.mktemp("agents") / "sample")
    shutil.copytree(PROJECT / "sample_repo", repo.root, dirs_exist_ok=True)
    repo.write({".gitignore": "site/\n", "docs/index.md": "# Home\n\nStart at [[intake]].\n"})
    repo.configure(repo_url="https://github.com/example/doorknock", site_description="Webhooks.")
    repo.commit("Start", day="2026-01-01")
    policy = repo.root / "src/retry/index.ts"
    policy.write_text(policy.read_text() + "\n// Tuned.\n")
    repo.commit("Tune <the> *waits*", day="2026-12-20")
    return repo
