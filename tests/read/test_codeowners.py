import pytest

from helpers import Repo
from mkdocs_rebasely._repo.codeowners import code_owner
from mkdocs_rebasely._repo.tree import WorkTree

GITHUB = r"""
    * @all
    /src/Pay\ Roll/ @pay # @acme/not-this
    tools/* @tools
    /app/[id]/ @id
    /free
    *.go docs@example.com
    **/logs @logs
    apps/ @someone @acme/apps
    lib/a.ts @anchored
    !README.md
"""
GITLAB = r"""
    /README.md @all
    [Data base][2] @db
    model/db/
    model/db/setup.md @docs
    !/model/db/free.rb
    ^[Ruby] @@developer
    /model/**/a.rb @acme/ruby
    /path\ with\ spaces/ @spaces
    [DATA BASE]
    /model/db/free.rb @too-late
"""


@pytest.mark.parametrize(
    ("text", "owners"),
    [
        (
            GITHUB,
            {
                "src/Pay Roll/a/b.ts": "pay",
                "tools/a": "tools",
                "tools/a/b": "all",
                "app/[id]/page.tsx": "id",
                "app/i/page.tsx": "all",
                "free/a.ts": "",
                "a/b.go": "docs@example.com",
                "a/logs/b/c": "logs",
                "a/apps/b": "acme/apps",
                "a/apps": "all",
                "lib/a.ts": "anchored",
                "a/lib/a.ts": "all",
                "README.md": "all",
            },
        ),
        (
            GITLAB,
            {
                "README.md": "all",
                "a/README.md": None,
                "a/model/db/b/c.rb": "db",
                "model/db/setup.md": "docs",
                "model/db/free.rb": "",
                "model/db/a.rb": "acme/ruby",
                "path with spaces/a": "spaces",
            },
        ),
    ],
    ids=["GitHub", "GitLab"],
)
def test_each_forge_has_its_own_rules(tmp_path, text, owners):
    tree = WorkTree(Repo(tmp_path, git=False).write({"CODEOWNERS": text}).root)
    assert {path: code_owner(tree, path) for path in owners} == owners


def test_the_remote_says_whose_rules_apply(repo):
    repo.write({"CODEOWNERS": "lib/a.ts @root", ".github/CODEOWNERS": "* @github"})
    assert code_owner(WorkTree(repo.root), "x/lib/a.ts") == "github"
    repo.git("remote", "add", "origin", "git@gitlab.com:a/b.git")
    assert code_owner(WorkTree(repo.root), "x/lib/a.ts") == "root"
