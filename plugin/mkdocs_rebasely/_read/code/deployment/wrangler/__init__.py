"""Finds the wrangler configs of a base."""

import posixpath
import re
from collections.abc import Sequence

from ....._model.code import WranglerConfig
from ....._model.files import FileSet
from ....._model.findings import Finding, Severity
from ....._model.suggestions import Vocabulary
from ....._repo.problems import UnreadableError
from ....._repo.text import is_editor_litter, read_text
from ....._repo.tree import Tree
from ...files.paths import ancestors, is_installed, nested_bases
from ...languages import is_test
from .config import parse_config

_NAME = re.compile(
    r"(?P<stem>(?:.*[._-])?wrangler(?:[._-].*)?)\.(?P<format>json|jsonc|toml)"
    r"(?P<example>\.(?:example|sample|template|dist))?"
)
_PRECEDENCE = ("json", "jsonc", "toml")
_SAMPLE = re.compile(r"(?i)(?<![a-z])(?:example|sample|template|dist|fixture)s?(?![a-z])|[_-]test\.\w+$")


def read_configs(
    tree: Tree, named: Sequence[str] = (), map_path: str = ""
) -> tuple[list[WranglerConfig], list[Finding]]:
    """Reads the named configs, or else all that are found. A missing one is reported at `map_path`."""
    configs: list[WranglerConfig] = []
    findings: list[Finding] = []
    files = tree.files
    paths = [files.from_root(files.from_top(path.replace("\\", "/"))) for path in named] or _search(files)
    for path in dict.fromkeys(paths):
        if path not in files:
            findings.append(_missing(files, path, map_path))
            continue
        try:
            configs.append(parse_config(read_text(tree, path), path))
        except UnreadableError as error:
            level = None if named or not is_sample(path) else Severity.INFO
            findings.append(error.finding(path, posixpath.basename(path), level))
    return configs, findings


def is_sample(path: str) -> bool:
    """Whether a config is a template, an example or a test's, which deploys nothing."""
    return is_test(path) or bool(_SAMPLE.search(path))


def _search(files: FileSet) -> list[str]:
    """The paths of the base's own configs, the outermost first."""
    other_bases = nested_bases(files.paths)
    chosen: dict[tuple[str, str, str | None], tuple[int, str]] = {}
    for path in files.paths:
        folder, _, name = path.rpartition("/")
        if "wrangler" not in name.lower() or not (match := _NAME.fullmatch(name.lower())):
            continue
        is_litter = is_editor_litter(name) or ".wrangler/" in path or is_installed(path)
        if not is_litter and other_bases.isdisjoint(ancestors(path)):
            # Wrangler reads only one of the files that differ in nothing but their format.
            key = folder, match["stem"], match["example"]
            candidate = _PRECEDENCE.index(match["format"]), path
            chosen[key] = min(chosen.get(key, candidate), candidate)
    paths = (path for _, path in chosen.values())
    return sorted(paths, key=lambda path: (path.count("/"), posixpath.dirname(path), len(path), path))


def _missing(files: FileSet, path: str, map_path: str) -> Finding:
    message = f"the `wrangler` option names `{path}`, which is not a file of the repository"
    fallback = "Correct the path in mkdocs.yml. A file that git ignores is not read."
    return Finding("unreadable", map_path, 1, path, message, Vocabulary(_search(files)).hint(path, fallback))
