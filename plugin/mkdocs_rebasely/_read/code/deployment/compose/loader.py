"""Loads compose files as Compose does: it merges them, and follows `extends` and `include`."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from functools import cache

from msgspec.structs import replace

from ....._model.findings import Finding, Severity
from ....._repo.problems import Problems, UnreadableError
from ....._repo.text import read_text
from ....._repo.tree import Tree
from ....yaml.nodes import Items, Node, Table, parse_yaml
from ...files.paths import folder_of, join
from .definitions import OVERRIDE, RESET, Definition, Source, read_definition
from .variables import read_variables

MAX_CHAIN = 50
"""How many steps of `extends` or `include` are followed."""
REMOTE = re.compile(r"\w[\w+]*://|git@")


def parse_compose(text: str, problems: Problems) -> Table:
    """The top-level mapping of a compose file. Raises `UnreadableError`."""
    document = parse_yaml(text, problems, tags=(RESET, OVERRIDE))
    for node in (document, document.values.get("services") if isinstance(document, Table) else None):
        if node and not isinstance(node, Table) and (isinstance(node, Items) or node.text):
            hint = "Write `services:`, and below it each service's name as a key."
            raise UnreadableError(node.line, "a compose file needs keys with values here", hint)
    return document if isinstance(document, Table) else Table(document.span)


def definitions_in(document: Table, source: Source) -> dict[str, Definition]:
    if not isinstance(services := document.values.get("services"), Table):
        return {}
    return {
        name: read_definition(node, source, services.key_spans[name].line)
        for name, node in services.values.items()
    }


def includes_in(document: Table) -> list[Mapping[str, Node]]:
    """The entries of `include`, each in the long syntax."""
    entries = _listed(document.values.get("include"))
    return [entry.values if isinstance(entry, Table) else {"path": entry} for entry in entries]


def paths_in(node: Node | None, source: Source) -> list[str]:
    """The files that a text or a list names. A remote one keeps its address."""
    texts = map(source.text, _listed(node))
    return [text if REMOTE.match(text) else join(source.folder, text) for text in texts]


def _listed(node: Node | None) -> Sequence[Node]:
    return node.items if isinstance(node, Items) else [node] if node else []


class Loader:
    """Loads compose files, and collects their faults.

    The format of .rebasely asks nothing of these files, so a fault in one is only info.
    """

    def __init__(self, tree: Tree) -> None:
        self.findings: dict[Finding, None] = {}
        self.paths: set[str] = set()
        """The files that were read."""
        self.templates: set[tuple[str, str]] = set()
        """The file and the name of each service that another file extends."""
        self._tree = tree
        self._document = cache(self._parse)
        self._variables = cache(lambda folder: read_variables(tree, [join(folder, ".env")], {}))
        self._definitions: dict[tuple[str, str], tuple[Source, dict[str, Definition]]] = {}

    def load(self, paths: Sequence[str]) -> dict[str, Definition]:
        """The services that `docker compose -f first -f second` has."""
        return self._application([self._source(path, folder_of(paths[0])) for path in paths], (), set())

    def project_name(self, path: str) -> str:
        return self._source(path, folder_of(path)).text(self._document(path).values.get("name"))

    def _source(self, path: str, folder: str) -> Source:
        return Source(path, folder, self._variables(folder))

    def _application(
        self, sources: Sequence[Source], includers: tuple[str, ...], seen: set[tuple[str, ...]]
    ) -> dict[str, Definition]:
        services: dict[str, Definition] = {}
        for source in sources:
            document = self._document(source.path)
            if (section := document.values.get("services")) and section.tag:
                services.clear()
            if not (section and section.tag == RESET):
                for name in self._defined(source):
                    _merge(services, name, self._extended(source, name, ()))
        for source in sources:
            for entry in includes_in(self._document(source.path)):
                for name, included in self._include(entry, source, includers, seen).items():
                    # Names must not clash, but an override file may change an included service.
                    own, services[name] = services.get(name), included
                    if own:
                        _merge(services, name, own)
        return services if includers else {name: given for name, given in services.items() if given.values}

    def _include(
        self,
        entry: Mapping[str, Node],
        source: Source,
        includers: tuple[str, ...],
        seen: set[tuple[str, ...]],
    ) -> dict[str, Definition]:
        paths, includers = paths_in(entry.get("path"), source), (*includers, source.path)
        for path in paths:
            if path in includers or len(includers) > MAX_CHAIN:
                self._report(
                    source.path, entry["path"].line, "`include` goes in a circle", "Remove one entry."
                )
                return {}
        paths = [path for path in paths if self._exists(path, source, entry["path"].line, "include")]
        if not paths:
            return {}
        folder = next(iter(paths_in(entry.get("project_directory"), source)), folder_of(paths[0]))
        if (folder, *paths) in seen:
            return {}
        seen.add((folder, *paths))
        env_files = paths_in(entry.get("env_file"), source) or [join(folder, ".env")]
        variables = read_variables(self._tree, env_files, source.variables)
        return self._application([Source(path, folder, variables) for path in paths], includers, seen)

    def _extended(self, source: Source, name: str, chain: tuple[tuple[str, str], ...]) -> Definition:
        """A definition with all that it extends."""
        own, chain = self._defined(source)[name], (*chain, (source.path, name))
        if not (base := own.values.get(("extends", "service"))):
            return own
        other = source
        if file := own.text("extends", "file"):
            path = file if REMOTE.match(file) else join(source.folder, file)
            if not self._exists(path, source, base.line, "extends"):
                return own
            other = Source(path, folder_of(path), source.variables)
        if (other.path, base.text) in chain or len(chain) > MAX_CHAIN:
            self._report(source.path, base.line, "`extends` goes in a circle", "Remove one of them.")
        elif base.text not in self._defined(other):
            message = f"`extends` names the service `{base.text}`, which {other.path} does not have"
            self._report(source.path, base.line, message, "Correct the name, or the `file`.")
        else:
            if other.path != source.path:
                self.templates.add((other.path, base.text))
            merged = self._extended(other, base.text, chain).merged_with(own)
            return replace(merged, path=own.path, line=own.line)
        return own

    def _defined(self, source: Source) -> dict[str, Definition]:
        key = source.path, source.folder
        if key not in self._definitions or self._definitions[key][0].variables is not source.variables:
            self._definitions[key] = source, definitions_in(self._document(source.path), source)
        return self._definitions[key][1]

    def _exists(self, path: str, source: Source, line: int, keyword: str) -> bool:
        if path not in self._tree.files:
            # An address may hold a password.
            what = "a remote file" if REMOTE.match(path) else f"{path}, which is no file of the repository"
            hint = "Its services are not read. Files that git ignores don't count, nor does your environment."
            self._report(source.path, line, f"`{keyword}` names {what}", hint)
        return path in self._tree.files

    def _parse(self, path: str) -> Table:
        self.paths.add(path)
        problems = Problems(path, posixpath.basename(path))
        document = parse_compose("", problems)
        with problems.catching():
            document = parse_compose(read_text(self._tree, path), problems)
        self.findings |= {replace(finding, level=Severity.INFO): None for finding in problems.findings}
        return document

    def _report(self, path: str, line: int, message: str, hint: str) -> None:
        error = UnreadableError(line, message, hint)
        self.findings[error.finding(path, posixpath.basename(path), Severity.INFO)] = None


def _merge(services: dict[str, Definition], name: str, later: Definition) -> None:
    services[name] = services[name].merged_with(later) if name in services else later
