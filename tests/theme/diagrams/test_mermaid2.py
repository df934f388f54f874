"""Which Mermaid the mermaid2 plugin is given."""

import pytest
from mkdocs.config import load_config
from mkdocs.exceptions import PluginError

from mkdocs_rebasely._plugin.mermaid2 import arrange_mermaid2


@pytest.mark.parametrize(
    ("engine", "settings", "scripts", "expected"),
    [
        ("mermaid2", {}, [], "assets/rebasely/vendor/mermaid.js"),
        ("mermaid2", {}, ["mermaid/other.js"], "assets/rebasely/vendor/mermaid.js"),
        ("mermaid2", {"javascript": "own.js"}, [], "own.js"),
        ("mermaid2", {"version": "11.4.0"}, [], None),
        ("mermaid2", {"version": "10.4.0"}, [], None),
        ("mermaid2", {}, ["js/Mermaid.min.js"], None),
        ("builtin", {}, [], None),
    ],
)
def test_it_gets_ours_unless_it_names_its_own(repo, engine, settings, scripts, expected):
    repo.configure(plugins=[{"mermaid2": settings}], extra_javascript=scripts)
    config = load_config(str(repo.root / "mkdocs.yml"))

    arrange_mermaid2(config, engine)

    assert config.plugins["mermaid2"].config["javascript"] == expected


def test_it_must_be_listed(repo):
    config = load_config(str(repo.configure(plugins=[]).root / "mkdocs.yml"))

    with pytest.raises(PluginError, match="Add `- mermaid2` to `plugins`"):
        arrange_mermaid2(config, "mermaid2")
