"""The projects of MSBuild, each of which is given by its .csproj file.

Every condition is taken to hold, as the files for every platform count.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from xml.etree.ElementTree import Element

from msgspec import Struct

from ....._model.patterns import Pattern
from ...files.manifests import Manifests
from ...files.paths import ancestors, folder_of, join, nearest
from ..names.index import Projects
from ..names.records import Directive

MAX_VALUE_LENGTH = 1000
MAX_FILES = 50
"""How many files the settings of one project are read from."""

_TEST_RUNNERS = ("microsoft.net.test.sdk", "xunit.v3", "tunit")
_PROPERTY = re.compile(r"\$\((\w+)\)")


class Project(Struct):
    """What a project's own file says, with those that it imports."""

    path: str
    files: list[str] = []
    properties: dict[str, str] = {}
    """By their names in lower case."""
    items: dict[str, list[str]] = {}
    """What the items of each type include."""
    usings: list[Directive] = []

    @property
    def name(self) -> str:
        return posixpath.basename(self.path).removesuffix(".csproj")

    @property
    def root_namespace(self) -> str:
        return self.properties.get("rootnamespace") or re.sub(r"[^\w.]", "_", self.name)

    def expand(self, value: str) -> str:
        """A value with its properties filled in. One that is not known stays as it is."""
        filled = _PROPERTY.sub(
            lambda name: self.properties.get(name[1].lower(), name[0]), value[:MAX_VALUE_LENGTH]
        )
        return filled.strip()[:MAX_VALUE_LENGTH]

    def locate(self, value: str, folder: str = "") -> str:
        """The path that a value names. In the properties, `/` stands for the top of the repository."""
        return join(f"/{folder or folder_of(self.path)}", value).lstrip("/")


class DotnetProjects(Projects):
    def __init__(self, manifests: Manifests) -> None:
        super().__init__()
        self._manifests = manifests
        self.settings, self._of = cache(self._read), cache(self._find_projects)
        self._references = cache(self._find_references)
        self._by_folder: dict[str, list[str]] = defaultdict(list)
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in manifests.below_root:
            if path.endswith(".csproj"):
                self._by_folder[folder_of(path)].append(path)
                self._by_name[Project(path).name.lower()].append(path)

    def of(self, path: str) -> tuple[str, ...]:
        return self._of(path)

    def references(self, project: str) -> list[str]:
        return self._references(project)

    def manifests(self, project: str) -> list[str]:
        return self.settings(project).files

    def around(self, path: str) -> tuple[str, ...]:
        folders = (folder for folder in ancestors(path) if folder in self._by_folder)
        return tuple(self._by_folder.get(next(folders, ""), ()))

    def is_for_tests(self, project: str) -> bool:
        # The files that it imports may set these under a condition, for other projects.
        if (root := self._manifests.xml(project)) is None:
            return False
        packages = {package.get("Include", "").lower() for package in root.iter("PackageReference")}
        is_marked = root.findtext("PropertyGroup/IsTestProject", "").strip().lower() == "true"
        has_runner = root.get("Sdk", "").startswith("MSTest.Sdk") or not packages.isdisjoint(_TEST_RUNNERS)
        return is_marked or has_runner

    def linked(self, project: str, item_type: str) -> Iterator[str]:
        """The files that a project lists in items of one type, such as `Compile`."""
        settings = self.settings(project)
        for value in settings.items.get(item_type, ()):
            path = settings.locate(value)
            if path in self._manifests.files:
                yield path
            elif "*" in path:
                yield from self._manifests.matching(Pattern(path))

    def _find_projects(self, path: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.around(path), *self._linking.get(path, ()))))

    @cached_property
    def _linking(self) -> dict[str, list[str]]:
        linking = defaultdict(list)
        for projects in self._by_folder.values():
            for project in projects:
                for path in self.linked(project, "Compile"):
                    linking[path].append(project)
        return linking

    def _find_references(self, project: str) -> list[str]:
        settings = self.settings(project)
        found = [path for path in self.linked(project, "ProjectReference") if path.endswith(".csproj")]
        # A path may be in other letter case, or start with a property that only a build knows.
        known = {posixpath.basename(path) for path in found}
        files = (
            posixpath.basename(settings.locate(value)) for value in settings.items.get("ProjectReference", ())
        )
        names = [re.sub(r".*\)", "", file).removesuffix(".csproj") for file in files if file not in known]
        names += [assembly.partition(",")[0] for assembly in settings.items.get("Reference", ())]
        found += [nearest(self._by_name.get(name.lower(), ()), project) for name in names]
        return [other for other in dict.fromkeys(found) if other and other != project]

    def _read(self, path: str) -> Project:
        project = Project(path)
        project.properties = {
            "msbuildprojectdirectory": f"/{folder_of(path)}",
            "msbuildprojectname": project.name,
        }
        for file in (
            self._above(path, "Directory.Build.props"),
            path,
            self._above(path, "Directory.Build.targets"),
        ):
            self._import(project, file)
        return project

    def _above(self, path: str, name: str) -> str:
        candidates = (join(folder, name) for folder in ancestors(path))
        return next(filter(self._manifests.files.__contains__, candidates), "")

    def _import(self, project: Project, path: str) -> None:
        if path in project.files or path not in self._manifests.files or len(project.files) >= MAX_FILES:
            return
        project.files.append(path)
        if (root := self._manifests.xml(path)) is None:
            return
        folder, name = folder_of(path), posixpath.basename(path)
        for element in root.iter():
            project.properties["msbuildthisfiledirectory"] = f"/{folder}/"
            if element.tag == "PropertyGroup":
                for setting in element:
                    project.properties[setting.tag.lower()] = project.expand(setting.text or "")
            elif element.tag == "ItemGroup":
                for item in element:
                    _add_item(project, item)
            elif element.tag == "Import":
                imported = project.expand(element.get("Project", ""))
                is_above = "OfFileAbove" in imported and name in imported
                self._import(
                    project, self._above(folder, name) if is_above else project.locate(imported, folder)
                )


def _add_item(project: Project, item: Element) -> None:
    values = [value.strip() for value in project.expand(item.get("Include", "")).split(";") if value.strip()]
    project.items.setdefault(item.tag, []).extend(values)
    if item.tag == "Using":
        removed = project.expand(item.get("Remove", "")).split(";")
        project.usings = [using for using in project.usings if using.target not in removed]
        project.usings += [Directive(value, 1, alias=item.get("Alias", "")) for value in values]
