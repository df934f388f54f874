"""The projects of Maven and Gradle, each of which is given by its folder.

A Gradle build is a program, so only the references that are written out are seen: in a project's own script,
or in a convention plugin that it applies.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from ...files.manifests import Manifests
from ...files.paths import ancestors, folder_of, join, nearest
from ..names.index import Projects
from . import MANIFESTS

_SOURCE_SET = re.compile(r"(?:(.*?)/)??src/[^/]+/(?:java|kotlin|proto)/")
_COMMENT = re.compile(r"""("[^"\n]*"|'[^'\n]*')|//.*|/\*(?s:.*?)(?:\*/|\Z)""")
_TOKEN = re.compile(
    r"""\bproject\s*\(\s*(?:path\s*[:=]\s*)?["']([^"'\n]+)|\bprojects\.([\w.]+)|(\btest|Test)|[{}\n;]"""
)
_PLUGIN = re.compile(r"""\b(?:id[ (]+["']|plugin[:= (]+["']|libs\.plugins\.)([\w.-]+)""")
_CONVENTION = re.compile(
    r"(?:^|/)(?:buildSrc|build-logic)/.*/([^/]+?)(?:(?:Convention)?Plugin\.kt|\.gradle(?:\.kts)?)$"
)
_ANDROID_NAMESPACE = re.compile(r"""\bnamespace[ =(]+["']([\w.]+)["']""")


class _Reference(NamedTuple):
    project: str
    is_for_tests: bool


class JvmProjects(Projects):
    def __init__(self, manifests: Manifests) -> None:
        super().__init__()
        self._manifests = manifests
        self._of, self._references = cache(self._find_project), cache(self._find_references)
        self._code = cache(self._read_code)
        self._scripts: dict[str, list[str]] = defaultdict(list)
        for path in manifests.below_root:
            folder, name = folder_of(path), posixpath.basename(path)
            # Some builds name each script after its folder.
            if name in MANIFESTS or name.removesuffix(".kts") == f"{posixpath.basename(folder)}.gradle":
                self._scripts[folder].append(path)

    def of(self, path: str) -> tuple[str, ...]:
        return self._of(path)

    def references(self, project: str) -> list[str]:
        return list(dict.fromkeys(other for other, _ in self._references(project)))

    def product_references(self, project: str) -> list[str]:
        return [other for other, is_for_tests in self._references(project) if not is_for_tests]

    def manifests(self, project: str) -> list[str]:
        self.references(project)  # Reading them records any error.
        return self._scripts.get(project, [])

    def android_namespaces(self) -> Iterator[tuple[str, str]]:
        """Each script that sets the package of its project's generated `R`, with that package."""
        for project in self._scripts:
            for path, text in self._gradle_scripts(project):
                for namespace in _ANDROID_NAMESPACE.findall(text):
                    yield path, namespace

    def _find_project(self, path: str) -> tuple[str, ...]:
        """The nearest folder that has a script or, as a project may be set up by its parent, a source set."""
        source_set = _SOURCE_SET.match(path)
        home = source_set and (source_set[1] or ".")
        folders = (folder for folder in ancestors(path) if folder in self._scripts or folder == home)
        return (folder,) if (folder := next(folders, None)) else ()

    def _find_references(self, project: str) -> list[_Reference]:
        found = [*self._gradle_references(project), *self._maven_references(project)]
        return [reference for reference in found if reference.project not in ("", project)]

    def _gradle_scripts(self, project: str) -> Iterator[tuple[str, str]]:
        for path in self._scripts.get(project, ()):
            if not path.endswith(".xml"):
                yield path, self._code(path)

    def _read_code(self, path: str) -> str:
        return _COMMENT.sub(lambda match: match[1] or "", self._manifests.text(path))

    def _gradle_references(self, project: str) -> Iterator[_Reference]:
        scripts = [text for _, text in self._gradle_scripts(project)]
        plugins = [_plain(plugin) for text in scripts for plugin in _PLUGIN.findall(text)]
        for name, convention in self._conventions.items():
            if any(plugin.endswith(name) for plugin in plugins):
                scripts.append(self._code(convention))
        for text in scripts:
            for parts, is_for_tests in _named_projects(text):
                # The settings may put a project in any folder, which is then most often named after it.
                endings = (self._by_ending.get(_plain("".join(parts[start:]))) for start in range(len(parts)))
                yield _Reference(nearest(next(filter(None, endings), []), project), is_for_tests)

    def _maven_references(self, project: str) -> Iterator[_Reference]:
        """Its dependencies, with those of its parents."""
        seen = set()
        while project not in seen and (pom := self._manifests.xml(join(project, "pom.xml"))) is not None:
            seen.add(project)
            for path in ("dependencies/dependency", "profiles/profile/dependencies/dependency"):
                for entry in pom.iterfind(path):
                    folders = self._by_artifact.get(entry.findtext("artifactId", "").strip(), [])
                    yield _Reference(nearest(folders, project), entry.findtext("scope") == "test")
            parents = self._by_artifact.get(pom.findtext("parent/artifactId", "").strip(), [])
            project = nearest(parents, project) or project

    @cached_property
    def _conventions(self) -> dict[str, str]:
        """The build's own plugins, by what their ids end in."""
        matches = map(_CONVENTION.search, self._manifests.below_root)
        return {_plain(match[1]): match.string for match in matches if match}

    @cached_property
    def _by_ending(self) -> dict[str, list[str]]:
        """The projects, by the last one or more folders of their paths."""
        folders = {
            *self._scripts,
            *(folder for path in self._manifests.below_root for folder in self.of(path)),
        }
        by_ending = defaultdict(list)
        for folder in sorted(folders, key=lambda folder: (len(folder), folder)):
            parts = folder.split("/")
            for start in range(len(parts)):
                by_ending[_plain("".join(parts[start:]))].append(folder)
        return by_ending

    @cached_property
    def _by_artifact(self) -> dict[str, list[str]]:
        by_artifact = defaultdict(list)
        for folder in self._scripts:
            if (pom := self._manifests.xml(join(folder, "pom.xml"))) is not None:
                by_artifact[pom.findtext("artifactId", "").strip()].append(folder)
        by_artifact.pop("", None)
        return by_artifact


def _named_projects(script: str) -> Iterator[tuple[list[str], bool]]:
    """The parts of each project's path in a script, and whether its line or its block is for tests."""
    in_tests, is_test_line = [False], False
    for token in _TOKEN.finditer(script):
        path, accessor, word = token.groups()
        if path or accessor:
            yield path.split(":") if path else accessor.split("."), is_test_line or in_tests[-1]
        elif token[0] == "{":
            in_tests.append(is_test_line or in_tests[-1])
        elif token[0] == "}" and len(in_tests) > 1:
            in_tests.pop()
        is_test_line = bool(word) or (is_test_line and token[0] not in "{}\n;")


def _plain(name: str) -> str:
    """What `:core:data-test`, `core.dataTest` and `core/data-test` have in common."""
    return re.sub(r"[\W_]", "", name).lower()
