"""Looks up the names of Java and Kotlin, which share their packages."""

import posixpath
import re
from collections.abc import Iterator
from functools import cache

from ...files.manifests import Manifests
from ..language import Import, Resolved, Scanner
from ..names.index import Match, Reach
from ..names.records import Declaration, Kind, Mention, Role
from ..names.resolver import Level, NameResolver
from .projects import JvmProjects

_ANY = (Kind.TYPE, Kind.STATIC, Kind.EXTENSION)
_PROTO_PACKAGES = (r'^[ \t]*option\s+java_package\s*=\s*"([\w.]+)', r"^[ \t]*package\s+([\w.]+)")
_PROTO_NAME = re.compile(
    r'^(?:message|enum|(service))\s+(\w+)|java_outer_classname\s*=\s*"(\w+)', re.MULTILINE
)


class JvmResolver(NameResolver):
    suffixes = ("java", "kt")

    def __init__(self, manifests: Manifests, scan: Scanner) -> None:
        self._builds = JvmProjects(manifests)
        super().__init__(manifests, scan, self._builds)
        self._named = cache(self._find_named)

    def resolve(self, importer: str, imported: Import) -> Resolved | None:
        projects = self._projects.of(importer)
        if match := self._index.find(projects, "", imported.module.split("."), _ANY):
            return self._resolved(importer, match, is_imported=True)
        files = () if imported.name else tuple(self._index.files_in(imported.module))
        return Resolved(posixpath.dirname(files[0]) or ".", False, files) if files else None

    def _find_levels(self, importer: str, namespace: str) -> list[Level]:
        wildcards = {directive.target for directive in self._names(importer).directives}
        return [Level({namespace}), Level(wildcards, is_imported=True)]

    def _look_up(self, importer: str, mention: Mention) -> Resolved | None:
        parts, kinds = mention.parts, _kinds(importer, mention)
        if found := self._search(importer, mention.namespace, parts, kinds):
            match, is_imported = found
            # In `String.FORMAT`, a function named `String` is not what is meant.
            if match.rest and match.declaration.is_function:
                return None
            # What another module keeps to itself does not hide a type of the standard library.
            if match.is_kept_inside or self._may_be_a_member(importer, mention, match):
                return Resolved(match.files[0], False, match.files)
            return self._resolved(importer, match, is_imported)
        if len(parts) > 1 and parts[0] in self._index:
            in_full = self._index.find(self._projects.of(importer), parts[0], parts[1:], kinds)
            return self._resolved(importer, in_full, is_imported=True) if in_full else None
        return None

    def _may_be_a_member(self, importer: str, mention: Mention, match: Match) -> bool:
        """Whether what looks like a top-level name of Kotlin may be a member of an implicit receiver."""
        if match.declaration.kind is Kind.TYPE:
            return False
        inherited, named = self._inheritance.in_scope(importer, mention.within), self._named(importer)
        return any(
            Kind.MEMBER in self._index.kinds(holder, mention.parts[0])
            for holder in self._index.holders(mention.parts[0])
            if holder in inherited or holder.removesuffix(".Companion").rpartition(".")[2] in named
        )

    def _find_named(self, path: str) -> set[str]:
        """Every word of the names that a file mentions, and the last word of each import."""
        mentioned = {part for mention in self._names(path).mentions for part in mention.parts}
        return mentioned | {imported.module.rpartition(".")[2] for imported in self._scan(path).imports}

    def _resolved(self, importer: str, match: Match, is_imported: bool) -> Resolved:
        is_certain = match.reach < Reach.UNSEEN or self._needs_no_reference(importer, match, is_imported)
        return Resolved(match.files[0], is_certain, match.files)

    def _needs_no_reference(self, importer: str, match: Match, is_imported: bool) -> bool:
        """Whether an import leads to the match, and its file is Java or Kotlin source.

        Unrelated projects may share a package, or generate the same types, but seldom import by chance.
        """
        return is_imported and match.files[0].endswith((".java", ".kt"))

    def _declarations(self) -> Iterator[tuple[str, Declaration]]:
        """The declarations in the code, and the types that the build generates, each with its source file."""
        yield from super()._declarations()
        for path in self._files:
            stem, suffix = posixpath.splitext(posixpath.basename(path))
            if suffix == ".kt":
                facade = f"{stem[:1].upper()}{stem[1:]}Kt"
                yield path, Declaration(self._names(path).namespace, facade, Kind.TYPE)
        for path, package in self._builds.android_namespaces():
            yield path, Declaration(package, "R", Kind.TYPE)
            yield path, Declaration(package, "BuildConfig", Kind.TYPE)
        for path in self._manifests.below_root:
            if path.endswith(".proto"):
                for declaration in _proto_types(self._manifests.text(path)):
                    yield path, declaration


def _kinds(importer: str, mention: Mention) -> tuple[Kind, ...]:
    if mention.role is Role.TYPE:
        return (Kind.TYPE,)
    if importer.endswith(".kt"):
        return _ANY
    is_bare_value = mention.role is Role.VALUE and len(mention.parts) == 1
    return () if is_bare_value else (Kind.TYPE,)


def _proto_types(text: str) -> Iterator[Declaration]:
    packages = (name for pattern in _PROTO_PACKAGES for name in re.findall(pattern, text, re.MULTILINE))
    package = next(packages, "")
    for is_service, name, outer_class in _PROTO_NAME.findall(text):
        yield Declaration(package, f"{name}Grpc" if is_service else name or outer_class, Kind.TYPE)
