"""Reads the services of Docker Compose files. Paths are relative to the root."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ....._model.findings import Finding
from ....._model.services import Service, folded
from ....._repo.tree import Tree
from ...files.paths import ancestors, folder_of, nested_bases
from .builds import Build, image_name, read_build
from .definitions import Definition
from .folders import CodeFolders
from .layout import (
    file_groups,
    home_of,
    is_compose_file,
    is_deployment_folder,
    is_main_file,
    is_named_for_tests,
)
from .loader import Loader
from .uses import find_uses

_JOB_NAME = re.compile(r"(?:^|[._-])(?:migrat(?:e|or|ions?)|seed|init)$")


class Compose(Struct, frozen=True):
    """What the compose files of a repository say."""

    services: Sequence[Service] = ()
    paths: frozenset[str] = frozenset()
    findings: tuple[Finding, ...] = ()
    """The faults in the files. If there are any, some services may be missing."""


class _Project(Struct, frozen=True):
    """The compose files of one folder."""

    folder: str
    home: str
    """The folder that it is about. The projects of one home are ways to run one system."""
    name: str
    definitions: dict[str, Definition] = {}


def read_compose(tree: Tree) -> Compose:
    if not (paths := list(filter(is_compose_file, tree.files.paths))):
        return Compose()
    loader, bases = Loader(tree), nested_bases(tree.files.paths)
    projects = _projects(loader, [path for path in paths if bases.isdisjoint(ancestors(path))])
    builds = [{name: read_build(tree, given) for name, given in p.definitions.items()} for p in projects]
    folders = CodeFolders(tree.files, [build for built in builds for build in built.values() if build])
    namesakes: dict[str, _Namesakes] = defaultdict(_Namesakes)
    for project, built in zip(projects, builds, strict=True):
        services = {new.name: namesakes[new.name].unify(new) for new in _services(project, built, folders)}
        _connect(project, services)
    every = [service for group in namesakes.values() for service in group.services]
    _name_apart(every)
    return Compose(every, frozenset(loader.paths), tuple(loader.findings))


def _projects(loader: Loader, paths: list[str]) -> list[_Project]:
    """One project for each folder of compose files.

    A variant such as compose.dev.yaml only adds to what the main file and its override say.
    """
    loaded = [(group[0], loader.load(group)) for group in file_groups(paths)]
    projects: dict[str, _Project] = {}
    for path, definitions in loaded:
        folder = folder_of(path)
        name = loader.project_name(path) or posixpath.basename(home_of(folder))
        known = projects.setdefault(folder, _Project(folder, home_of(folder), name)).definitions
        for service, given in definitions.items():
            if is_main_file(path) or (path, service) not in loader.templates:
                known[service] = _filled_in(known[service], given) if service in known else given
    return [replace(project, home=_home(project, projects)) for project in projects.values()]


def _home(project: _Project, projects: Mapping[str, _Project]) -> str:
    """The folder that a project is about.

    A project that mostly repeats one in a folder above it is another way to run that one, and shares its
    home.
    """
    is_deployment = any(map(is_deployment_folder, ancestors(project.folder)))
    builds = any(("build",) in given.values for given in project.definitions.values())
    for outer in filter(None, map(projects.get, ancestors(project.folder))):
        shared = len(project.definitions.keys() & outer.definitions.keys())
        # Unrelated projects often share a name or two, such as `app` and `db`.
        if 2 * shared > len(project.definitions) and (is_deployment or (shared > 2 and not builds)):
            return outer.home
    return project.home


def _filled_in(main: Definition, variant: Definition) -> Definition:
    # Half of one `build` and half of another would name no Dockerfile.
    settled = {("profiles",), ("build",)} if ("build",) in main.values else {("profiles",)}
    added = {key: value for key, value in variant.values.items() if key[:1] not in settled}
    return replace(main, values=main.values | added | main.values)


def _services(
    project: _Project, builds: Mapping[str, Build | None], folders: CodeFolders
) -> Iterator[Service]:
    definitions, home = project.definitions, project.home
    conditions = defaultdict(set)
    tests = {name for name, given in definitions.items() if _is_for_tests(name, given, builds[name])}
    test_hosts = {name: name for name in tests}
    for name in definitions.keys() - tests:
        for other in find_uses(definitions[name], test_hosts):
            conditions[other].add(definitions[name].text("depends_on", other, "condition"))
    for name, given in definitions.items():
        build = builds[name]
        is_job = "service_completed_successfully" in conditions[name] or bool(_JOB_NAME.search(name))
        is_auxiliary = is_job or (name in tests and not conditions[name])
        yield Service(
            name,
            given.path,
            given.line,
            project=project.name,
            home=home,
            image=(build and build.base_image) or image_name(given.text("image")),
            folder="" if is_auxiliary else folders.of(name, given, build, home),
            is_auxiliary=is_auxiliary,
            aliases=tuple(filter(None, (given.text("container_name"), given.text("hostname")))),
        )


def _is_for_tests(name: str, definition: Definition, build: Build | None) -> bool:
    profiles = definition.entries("profiles")
    is_in_test_profiles = bool(profiles) and all(map(is_named_for_tests, profiles))
    names = (name, build.label if build else "", definition.text("image").partition("/")[0].partition(":")[0])
    return is_in_test_profiles or any(map(is_named_for_tests, names))


class _Namesakes(Struct):
    """The different services that have one name."""

    services: list[Service] = []
    by_place: dict[tuple[str, int], Service] = {}
    by_folder: dict[str, Service] = {}
    by_home: dict[str, list[Service]] = {}

    def unify(self, new: Service) -> Service:
        """The service of an earlier project that is the same thing, or else the new one, which is added."""
        at_home = self.by_home.setdefault(new.home, [])
        known = (
            self.by_place.get((new.path, new.line))  # One project includes the other.
            or self.by_folder.get(new.folder)
            or next((other for other in at_home if not (other.folder and new.folder)), new)
        )
        if known is new:
            self.by_place[new.path, new.line] = new
            self.services.append(new)
            at_home.append(new)
        known.folder, known.image = known.folder or new.folder, known.image or new.image
        if known.folder:
            self.by_folder.setdefault(known.folder, known)
        return known


def _connect(project: _Project, services: Mapping[str, Service]) -> None:
    hosts = {host: name for name, service in services.items() for host in (*service.aliases, name)}
    for name, service in services.items():
        for other, use in find_uses(project.definitions[name], hosts).items():
            if other in services and other != name:
                service.uses.setdefault(services[other], use)


def _name_apart(services: Sequence[Service]) -> None:
    """Gives each service an id: its name, after its project's where another project has the name too."""
    names = Counter(folded(service.name) for service in services)
    qualified = Counter(folded(service.project + service.name) for service in services)
    for service in services:
        service.id = service.name
        if names[folded(service.name)] > 1:
            is_enough = qualified[folded(service.project + service.name)] == 1
            start = service.project if is_enough else folder_of(service.path).replace("/", "-")
            service.id = f"{start}-{service.name}".lstrip(".-")
