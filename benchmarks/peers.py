"""Other ways to publish the same notes, in a virtual environment of their own."""

import sys
from pathlib import Path

from running import timed

PACKAGES = (
    "mkdocs<2",
    "mkdocs-material",
    "mkdocs-obsidian-bridge",
    "mkdocs-backlinks-section-plugin",
    "mkdocs-git-revision-date-localized-plugin",
    "mkdocs-mermaid2-plugin",
    "zensical",
)

_COMMON = """\
site_name: Benchmark
docs_dir: .rebasely/kb
theme: {name: material, font: false, features: [navigation.prune]}
markdown_extensions: [tables, pymdownx.highlight, pymdownx.superfences]
"""
_STACK = """\
# With a script of this name listed, mermaid2 does not go looking for one on the web.
extra_javascript: [mermaid.min.js]
plugins: [search, obsidian-bridge, backlinks_section, git-revision-date-localized, mermaid2]
"""
_BARE = """\
plugins: [search]
nav: [index.md]
not_in_nav: "*"
"""

# The program and the configuration of each.
PEERS = {
    "the stack": ("mkdocs", _COMMON + _STACK),
    "Zensical": ("zensical", _COMMON),
    "bare Material": ("mkdocs", _COMMON + _BARE),
}


def install(folder: Path) -> Path:
    """Installs the peers unless they are there already, and gives the folder of their programs."""
    stamp, wanted = folder / "installed.txt", "\n".join(PACKAGES)
    if not stamp.exists() or stamp.read_text() != wanted:
        timed([sys.executable, "-m", "venv", folder], folder.parent)
        timed([folder / "bin/python", "-m", "pip", "install", *PACKAGES], folder)
        stamp.write_text(wanted)
    return folder / "bin"


def versions(folder: Path) -> str:
    names = [package.partition("<")[0].replace("-", "_") for package in PACKAGES]
    installed = (path for name in names for path in folder.glob(f"lib/*/site-packages/{name}-*.dist-info"))
    return ", ".join(path.stem.replace("-", " ").replace("_", "-") for path in installed)
