"""Looks up the names of C#: in each enclosing namespace from the innermost, and then in its `using` lines."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property

from ...files.manifests import Manifests
from ...files.paths import ancestors, extension, folder_of, join
from ..language import ImplicitUse, Import, Resolved, Scanner, Use
from ..names.index import Match, Reach, enclosing
from ..names.records import Declaration, Directive, Kind, Mention, Role, qualified
from ..names.resolver import Level, NameResolver
from .projects import DotnetProjects

_RAZOR_IMPORTS = {"razor": "_Imports.razor", "cshtml": "_ViewImports.cshtml"}
_FRIENDS = "InternalsVisibleTo"
_FRAMEWORK = ("System", "Microsoft")
# What `ImplicitUsings` adds in one SDK or another. Code often puts its extensions in these.
_IMPLICIT = [
    "System",
    *(f"System.{name}" for name in ("Collections.Generic", "IO", "Linq", "Net.Http", "Net.Http.Json")),
    *("System.Threading", "System.Threading.Tasks"),
    *(f"Microsoft.AspNetCore.{name}" for name in ("Builder", "Hosting", "Http", "Routing")),
    *(
        f"Microsoft.Extensions.{name}"
        for name in ("Configuration", "DependencyInjection", "Hosting", "Logging")
    ),
]


class CSharpResolver(NameResolver):
    suffixes = ("cs", *_RAZOR_IMPORTS)

    def __init__(self, manifests: Manifests, scan: Scanner) -> None:
        self._builds = DotnetProjects(manifests)
        super().__init__(manifests, scan, self._builds)
        self._directives, self._aliases = cache(self._find_directives), cache(self._find_aliases)

    def resolve(self, importer: str, imported: Import) -> Resolved | None:
        """The folders that the namespace of a `using` is in, as far as the file can see them."""
        projects, declaring = self._projects.of(importer), self._index.files_in(imported.module)
        files = tuple(path for path in declaring if self._projects.reach(projects, path) < Reach.UNSEEN)
        return Resolved(folder_of(files[0]), False, files) if files else None

    def named_uses(self, importer: str) -> Iterator[tuple[Import, Resolved]]:
        yield from super().named_uses(importer)
        for using in self._names(importer).directives:
            imported = Import(self._target(using), using.line, Use.POSSIBLE)
            is_framework = imported.module.partition(".")[0] in _FRAMEWORK
            if not is_framework and (resolved := self.resolve(importer, imported)):
                yield imported, resolved

    def implicit_uses(self, importer: str, text: str) -> Iterator[ImplicitUse]:
        yield from super().implicit_uses(importer, text)
        for project in self._projects.of(importer):
            if self._samples.get(project, {}).get(folder_of(importer)) == importer:
                for item_type in ("Compile", "Protobuf"):
                    for path in self._builds.linked(project, item_type):
                        if not path.startswith(f"{folder_of(project)}/".removeprefix("./")):
                            yield ImplicitUse(Resolved(path, False), 1, "which its project links to")

    def _declarations(self) -> Iterator[tuple[str, Declaration]]:
        yield from super()._declarations()
        # An Aspire host gets a generated type for each project that it refers to.
        for project in self._samples:
            yield (
                project,
                Declaration("Projects", re.sub(r"\W", "_", self._builds.settings(project).name), Kind.TYPE),
            )
        for path in self._files:
            if path.endswith(".razor"):
                name = posixpath.basename(path).removesuffix(".razor")
                yield path, Declaration(self._razor_namespace(path), name, Kind.TYPE)

    def _look_up(self, importer: str, mention: Mention) -> Resolved | None:
        first, *rest = mention.parts
        if alias := self._aliases(importer).get(first):
            parts = (*alias.split("."), *rest)
            match = self._index.find(self._projects.of(importer), "", parts, (Kind.TYPE,))
            return self._resolved(importer, match, mention.role) if match else None
        parts, is_bare_value = mention.parts, mention.role is Role.VALUE and not rest
        spellings = [parts]
        if mention.role is Role.ATTRIBUTE:
            spellings.append((*parts[:-1], re.sub(r"(?=`)|$", "Attribute", parts[-1], count=1)))
        kinds = (Kind.STATIC,) if is_bare_value else (Kind.TYPE,)
        for spelling in reversed(spellings):
            if found := self._search(importer, mention.namespace, spelling, kinds):
                return self._resolved(importer, found[0], mention.role)
        return None

    def _resolved(self, importer: str, match: Match, role: Role) -> Resolved | None:
        holder, name = match.declaration.holder, match.declaration.name
        if match.reach >= Reach.INTERNAL and holder.partition(".")[0] in _FRAMEWORK:
            # Projects carry their own copies of the types that older frameworks lack.
            return None
        if match.reach is Reach.UNSEEN and not self._home_of_namespace(match):
            return None
        is_certain = match.reach < Reach.UNSEEN or self._needs_no_reference(importer, match, is_imported=True)
        if match.is_kept_inside and (homes := self._projects.of(match.files[0])):
            # Otherwise the name is that of a package's type, which the internal one does not hide.
            is_certain = is_certain and not self._with_friends.isdisjoint(homes)
        if role is Role.VALUE and match.rest:
            # `Logger.Write()` may start with an inherited property that has the name of a type.
            kinds = self._index.kinds(qualified(holder, name), match.rest[0].partition("`")[0])
            is_static = kinds - {Kind.MEMBER} or not (kinds or self._names(importer).may_inherit)
            is_certain = is_certain and bool(is_static)
        return Resolved(match.files[0], is_certain, match.files)

    @cached_property
    def _with_friends(self) -> set[str]:
        """The projects that let some other one see their internal types."""
        projects: set[str] = set()
        for path in self._files:
            if any(_FRIENDS in mention.parts[-1] for mention in self._names(path).mentions):
                projects.update(self._projects.of(path))
        for project in self._samples:
            items = self._builds.settings(project).items
            if any(_FRIENDS in name for name in (*items, *items.get("AssemblyAttribute", ()))):
                projects.add(project)
        return projects

    def _needs_no_reference(self, importer: str, match: Match, is_imported: bool) -> bool:
        """Whether the match's namespace is named after its project, and no package of that name is used."""
        home = self._home_of_namespace(match)
        packages = (self._builds.settings(project).items for project in self._projects.of(importer))
        return bool(home) and not any(home in items.get("PackageReference", ()) for items in packages)

    def _home_of_namespace(self, match: Match) -> str:
        """The name of a match's project, if that is part of the name of its namespace."""
        projects = map(self._builds.settings, self._projects.of(match.files[0]))
        namespace = f".{match.declaration.holder}."
        return next((project.name for project in projects if f".{project.name}." in namespace), "")

    def _find_levels(self, importer: str, namespace: str) -> list[Level]:
        if extension(importer) in _RAZOR_IMPORTS:
            namespace = self._razor_namespace(importer)
        opened = defaultdict(set)
        for using in self._directives(importer):
            if not using.alias:
                opened[using.namespace].add(self._target(using))
        levels = []
        for name in enclosing(namespace):
            levels.append(Level({name}, has_namespaces=True))
            if name in opened:
                levels.append(Level(opened[name], is_imported=True))
        return levels

    def _find_aliases(self, importer: str) -> dict[str, str]:
        return {using.alias: self._target(using) for using in self._directives(importer) if using.alias}

    def _target(self, using: Directive) -> str:
        """The full name of what a `using` names, which may be relative to a namespace around it."""
        candidates = (qualified(namespace, using.target) for namespace in enclosing(using.namespace))
        return next(filter(self._index.__contains__, candidates), using.target)

    def _find_directives(self, importer: str) -> list[Directive]:
        """All the `using` lines that hold in a file, its own last."""
        usings = [using for project in self._projects.of(importer) or [""] for using in self._global[project]]
        for path in (*reversed(self._razor_imports(importer)), importer):
            usings += self._names(path).directives
        return usings

    @cached_property
    def _global(self) -> dict[str, list[Directive]]:
        """The global `using` lines of each project. Those of the files that have none are under no name."""
        usings: dict[str, list[Directive]] = defaultdict(list)
        for project in {project for path in self._files for project in self._projects.of(path)}:
            settings = self._builds.settings(project)
            usings[project] += settings.usings
            if settings.properties.get("implicitusings", "").lower() in ("enable", "true"):
                usings[project] += (Directive(namespace, 1) for namespace in _IMPLICIT)
        for path in self._files:
            for project in self._projects.of(path) or [""]:
                usings[project] += (using for using in self._names(path).directives if using.is_global)
        return usings

    def _razor_imports(self, path: str) -> list[str]:
        """The files whose directives a Razor file inherits, the nearest first."""
        if not (name := _RAZOR_IMPORTS.get(extension(path))):
            return []
        return [file for folder in ancestors(path) if (file := join(folder, name)) in self._manifests.files]

    def _razor_namespace(self, path: str) -> str:
        """The namespace of a Razor file.

        Unless the file declares one, it is that of its imports or its project, plus the folders in between.
        """
        if own := self._names(path).namespace:
            return own
        starts = [(file, self._names(file).namespace) for file in self._razor_imports(path)]
        starts += [(file, self._builds.settings(file).root_namespace) for file in self._projects.of(path)]
        file, namespace = next((start for start in starts if start[1]), (path, ""))
        folders = posixpath.relpath(f"/{folder_of(path)}", f"/{folder_of(file)}").split("/")
        return ".".join([namespace, *(re.sub(r"[^\w.]", "_", name) for name in folders if name.strip("."))])
