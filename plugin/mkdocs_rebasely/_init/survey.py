"""What a repository holds that belongs on a map. Paths are relative to the root, which is `.`."""

import posixpath
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from .._read.cache import BuildCache
from .._read.code.jsonc import parse_jsonc, table, texts
from .._read.code.languages import OTHER_LANGUAGES, extension, is_installed, is_readable_code, is_test
from .._read.code.paths import ancestors, folder_of, join
from .._read.code.scanning.sources import Sources
from .._read.code.toml import parse_toml
from .._read.code.wrangler import is_sample, read_configs
from .._read.problems import UnreadableError
from .._read.text import read_text
from .._read.tree import WorkTree

_MANIFESTS = ("package.json", "pyproject.toml", "Cargo.toml", "go.mod")
_ASIDE = re.compile(
    r"^(?:docs?|site|bench(?:marks?)?|patches|(?:[^/]*[-_])?(?:scripts|tools|tests?))/"
    r"|(?:^|/)(?:\.[^/]*|examples?|samples?|public|static|vendor|third[-_]party|dist|venv|migrations)/"
    r"|^(?:build|out|target|coverage)/"
    r"|(?:^|/)(?:\.[^/]*|[^/]*\.(?:config|min)\.[^/]*|setup\.py|noxfile\.py)$"
)


class Survey:
    def __init__(self, tree: WorkTree, wrangler: Sequence[str] = ()) -> None:
        self.tree, self.files, self.wrangler, self.cache = tree, tree.files, wrangler, BuildCache()
        self.sources = Sources(tree, self.cache)
        configs, self.findings = read_configs(tree, wrangler)
        configs = [each for each in configs if not any(map(is_test, (each.path, *each.entries)))]
        # Some repositories commit only a wrangler.toml.example.
        self.configs = [each for each in configs if not is_sample(each.path)] or configs
        self.code = [path for path in self.files.paths if _is_product_code(path)]
        """Less tests, tools, examples and the settings of tools."""
        self.packages = {
            folder_of(path) for path in self.files.paths if posixpath.basename(path) in _MANIFESTS
        } - {"."}

    def package_of(self, path: str) -> str:
        return next((each for each in ancestors(path) if each in self.packages), ".")

    def name(self, folder: str = ".") -> str:
        """Of a package, less its scope; or else of its folder."""
        declared = "".join(texts(self._manifest(folder).get("name"))[:1]).rpartition("/")[2].strip()
        is_telling = declared not in ("", "root", "monorepo", "workspace")
        return declared if is_telling else (self.tree.root / folder).name

    def description(self, folder: str = ".") -> str:
        return " ".join("".join(texts(self._manifest(folder).get("description"))[:1]).split())

    def settings(self, config: str, section: str) -> list[dict[str, Any]]:
        """The entries of a section in all environments, for the keys that no check needs."""
        parse = parse_toml if ".toml" in posixpath.basename(config).lower() else parse_jsonc
        top = parse(read_text(self.tree, config))
        values = (table(each).get(section) for each in (top, *table(top.get("env")).values()))
        return [table(each) for value in values for each in (value if isinstance(value, list) else [value])]

    def _manifest(self, folder: str) -> dict[str, Any]:
        with suppress(UnreadableError):
            return parse_jsonc(read_text(self.tree, join(folder, "package.json")))
        for name, section in (("pyproject.toml", "project"), ("Cargo.toml", "package")):
            with suppress(UnreadableError):
                return table(parse_toml(read_text(self.tree, join(folder, name))).get(section))
        return {}


def _is_product_code(path: str) -> bool:
    is_code = is_readable_code(path) or (extension(path) in OTHER_LANGUAGES and not is_installed(path))
    return is_code and not is_test(path) and not _ASIDE.search(path)
