"""Finds the files that a file's names lead to. A subclass gives its language's order of lookup."""

import re
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from collections.abc import Set as AbstractSet
from functools import cache, cached_property
from typing import ClassVar, NamedTuple

from ...files.manifests import Manifests
from ...files.paths import extension, folder_of
from ..language import ImplicitUse, Import, ImportResolver, Resolved, Scanner, Use
from .index import Match, NameIndex, Projects, Reach
from .inheritance import Inheritance
from .records import Declaration, Kind, Mention, Names, Role

MAX_INFERENCE_STEPS = 3

_TYPE_NAME = re.compile(r"\b[A-Z]\w*")
# Members of the standard libraries' strings, collections and streams, in lower case. They hide an extension
# of the same name, and only the type of the receiver could tell which is meant.
_STANDARD_MEMBERS = frozenset(
    """add addall addrange all any append apply asspan average cast clear clone close compareto concat
    contains containskey copy copyto count create dispose distinct empty endswith equals except filter find
    first firstordefault flatmap flush foreach format get gethashcode gettype getvalue getvalueordefault
    groupby indexof insert invoke isempty join key last lastordefault length let log map max message min name
    orderby parse put read readasync remove removeall replace reverse run select selectmany set single size
    skip slice sort split start startswith substring sum take toarray todictionary tohashset tolist tolower
    tostring toupper trim trimend trimstart tryadd trygetvalue type union value values where write writeasync
    writeline zip""".split()  # noqa: SIM905
)


class Level(NamedTuple):
    """One step of a lookup. A name found here hides those of later steps."""

    holders: AbstractSet[str]
    """The namespaces and types whose members are in scope."""
    has_namespaces: bool = False
    """Whether the namespaces within them are in scope too."""
    is_imported: bool = False


class NameResolver(ImportResolver):
    suffixes: ClassVar[Collection[str]]

    def __init__(self, manifests: Manifests, scan: Scanner, projects: Projects) -> None:
        self._manifests, self._scan, self._projects = manifests, scan, projects
        self._levels, self._uses = cache(self._find_levels), cache(self._find_uses)
        self._signatures = cache(self._find_signatures)

    @abstractmethod
    def _find_levels(self, importer: str, namespace: str) -> Sequence[Level]:
        """Where a name that stands in a namespace of a file is looked for, in order."""

    @abstractmethod
    def _look_up(self, importer: str, mention: Mention) -> Resolved | None:
        """Where a name that follows no dot leads."""

    @abstractmethod
    def _needs_no_reference(self, importer: str, match: Match, is_imported: bool) -> bool:
        """Whether a match must be what a file means, though no reference to its project can be seen.

        A build may add references by code that is not run here.
        """

    def _declarations(self) -> Iterator[tuple[str, Declaration]]:
        for path in self._files:
            for declaration in self._names(path).declarations:
                yield path, declaration

    def manifests_of(self, importer: str) -> list[str]:
        return [path for project in self._projects.of(importer) for path in self._projects.manifests(project)]

    def named_uses(self, importer: str) -> Iterator[tuple[Import, Resolved]]:
        seen = set()
        for imported, resolved in self._uses(importer):
            if (key := (resolved, imported.use)) not in seen:
                seen.add(key)
                yield imported, resolved

    def implicit_uses(self, importer: str, text: str) -> Iterator[ImplicitUse]:
        yield from self._inferred(importer)
        for project in self._projects.of(importer):
            # One file of each folder speaks for its project, or the work would grow with the square.
            if self._samples.get(project, {}).get(folder_of(importer)) == importer:
                for other in self._projects.references(project):
                    if files := tuple(self._samples.get(other, {}).values()):
                        target = Resolved(other, is_certain=False, files=files)
                        yield ImplicitUse(target, 1, "which its project depends on")

    @cached_property
    def _files(self) -> list[str]:
        return [path for path in self._manifests.below_root if extension(path) in self.suffixes]

    @cached_property
    def _index(self) -> NameIndex:
        return NameIndex(self._projects, self._declarations())

    @cached_property
    def _inheritance(self) -> Inheritance:
        return Inheritance(self._index, self._projects, self._names, self._files_of_supertype)

    @cached_property
    def _samples(self) -> dict[str, dict[str, str]]:
        """For each project, one of its files in each folder."""
        samples: dict[str, dict[str, str]] = defaultdict(dict)
        for path in self._files:
            for project in self._projects.around(path):
                samples[project].setdefault(folder_of(path), path)
        return samples

    def _names(self, path: str) -> Names:
        return self._scan(path).names or Names()

    def _find_uses(self, importer: str) -> list[tuple[Import, Resolved]]:
        uses = []
        projects = self._projects.of(importer)
        in_code = Use.TESTS if projects and all(map(self._projects.is_for_tests, projects)) else Use.NAMED
        for mention, line in self._names(importer).mentions.items():
            if mention.role in (Role.METHOD, Role.PROPERTY):
                resolved = self._extension(importer, mention)
            else:
                resolved = self._inherited(importer, mention) or self._look_up(importer, mention)
            if resolved and importer not in resolved.files:
                use = Use.POSSIBLE if mention.role is Role.REMARK else in_code
                name = ".".join(part.partition("`")[0] for part in mention.parts)
                uses.append((Import(name, line, use), resolved))
        return uses

    def _inherited(self, importer: str, mention: Mention) -> Resolved | None:
        """The nested type that a name means in a subtype, or in another part of a partial type."""
        if not (mention.within and (holders := self._index.holders(mention.parts[0]))):
            return None
        for holder in filter(holders.__contains__, self._inheritance.in_scope(importer, mention.within)):
            match = self._index.find(self._projects.of(importer), holder, mention.parts[:1], (Kind.TYPE,))
            if match and match.reach is not Reach.INTERNAL:
                return Resolved(match.files[0], mention.role is Role.TYPE, match.files)
        return None

    def _files_of_supertype(self, importer: str, mention: Mention) -> tuple[str, ...]:
        imports = (imported for imported in self._scan(importer).imports if imported.name == mention.parts[0])
        imported = next(imports, None)
        target = self.resolve(importer, imported) if imported else self._look_up(importer, mention)
        return target.files if target and target.is_certain else ()

    def _search(
        self, importer: str, namespace: str, parts: Sequence[str], kinds: tuple[Kind, ...]
    ) -> tuple[Match, bool] | None:
        """The first match that a file can see, or else the nearest, and whether an import leads to it."""
        projects, holders = self._projects.of(importer), self._index.holders(parts[0])
        if not holders and len(parts) == 1:
            return None
        hidden = []
        for level in self._levels(importer, namespace):
            candidates = level.holders if level.has_namespaces else holders & level.holders
            found = (self._index.find(projects, holder, parts, kinds) for holder in sorted(candidates))
            matches = [match for match in found if match]
            if level.is_imported:
                matches = [match for match in matches if not match.declaration.is_package_private]
            if not matches:
                continue
            best = min(matches, key=lambda match: match.reach)
            if best.reach >= Reach.INTERNAL:
                hidden.append((best, level.is_imported))
                continue
            files = (path for match in matches if match.reach < Reach.INTERNAL for path in match.files)
            return best._replace(files=tuple(dict.fromkeys(files))), level.is_imported
        return min(hidden, key=lambda found: found[0].reach, default=None)

    def _extension(self, importer: str, mention: Mention) -> Resolved | None:
        """The extension that a member's name may refer to.

        The receiver's type is not known, so the result is uncertain if some type has a member of that name.
        """
        found = self._search(importer, mention.namespace, mention.parts, (Kind.EXTENSION,))
        if not found:
            return None
        match, is_imported = found
        if match.reach is Reach.UNSEEN and not self._needs_no_reference(importer, match, is_imported):
            return None
        name, is_called = mention.parts[0], mention.role is Role.METHOD
        is_certain = (
            match.reach is not Reach.INTERNAL
            and match.declaration.is_function == is_called
            and name.lower() not in _STANDARD_MEMBERS
            and not self._index.has_member(self._projects.of(importer), name, is_called)
        )
        return Resolved(match.files[0], is_certain, match.files)

    def _inferred(self, importer: str) -> Iterator[ImplicitUse]:
        """The types that a file may use without naming them, as `a.b().c()` uses the one that `b` returns."""
        members = {
            mention.parts[0]: line
            for mention, line in self._names(importer).mentions.items()
            if len(mention.parts) == 1 and mention.parts[0].lower() not in _STANDARD_MEMBERS
        }
        used = {path for paths in self._files_by_name(importer).values() for path in paths}
        seen, waiting = set(used), used
        for _ in range(MAX_INFERENCE_STEPS):
            reached: set[str] = set()
            for path in sorted(waiting):
                signatures = self._signatures(path)
                if not (names := members.keys() & signatures.keys()) and "" not in signatures:
                    continue
                if names and path not in used:
                    name = min(names)
                    yield ImplicitUse(Resolved(path, False), members[name], f"which has a member {name}")
                reached.update(*(signatures.get(name, ()) for name in ("", *names)))
            waiting = reached - seen
            seen |= reached

    def _files_by_name(self, path: str) -> dict[str, tuple[str, ...]]:
        """Where the short names in a file lead."""
        files = {imported.module.partition(".")[0]: target.files for imported, target in self._uses(path)}
        for imported in self._scan(path).imports:
            if imported.name and (target := self.resolve(path, imported)):
                files[imported.name] = target.files
        return files

    def _find_signatures(self, path: str) -> dict[str, set[str]]:
        """The files that the signature of each member leads to. Those of the types are under no name."""
        files, signatures = self._files_by_name(path), defaultdict[str, set[str]](set)
        for declaration in self._names(path).declarations:
            named = (files.get(word, ()) for word in _TYPE_NAME.findall(declaration.signature))
            signatures["" if declaration.kind is Kind.TYPE else declaration.name].update(*named)
        return dict(signatures)
