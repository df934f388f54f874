"""Reads one wrangler config."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator

from ....._model.architecture import CLASS_KINDS
from ....._model.code import Binding, WranglerConfig
from ....._repo.problems import UnreadableError
from ...files.paths import folder_of, join
from ...files.settings import Table, entries_of, parse_settings, table, tables, texts, without_comments

# For each list of bindings: the kind of component, the key of its name, and those of what it reaches.
_SECTIONS = {
    "durable_objects.bindings": ("durable-object", "name", ("class_name",)),
    "r2_buckets": ("r2-bucket", "binding", ("bucket_name",)),
    "d1_databases": ("d1", "binding", ("database_name", "database_id")),
    "kv_namespaces": ("kv", "binding", ("id",)),
    "queues.producers": ("queue", "binding", ("queue",)),
    "services": ("worker", "binding", ("entrypoint",)),
}
_KNOWN = {section.partition(".")[0] for section in _SECTIONS}
_NOT_BINDINGS = {"env", "containers", "migrations", "routes", "route", "build", "define", "alias", "exports"}
_NAMED_BY_KEY = ("vars", "wasm_modules", "text_blobs", "data_blobs")
_SETTING = re.compile(r"""(?<![\w-])(\w++)["']?(?:\s*+[=:]\s*+["']([^"'\n]*+))?""")


def parse_config(text: str, path: str) -> WranglerConfig:
    """Reads a config with all its environments taken together. Raises `UnreadableError`."""
    top, reader = parse_settings(text, path), _Reader(path, without_comments(text, path))
    labelled = reader.table(top.get("env"), "env")
    named = {label: reader.table(value, f"env.{label}") for label, value in labelled.items()}
    environments = [top, *named.values()]
    name = _text(top, "name")
    names = [name]
    for label, environment in named.items():
        names.append(_text(environment, "name") or (name and f"{name}-{label}"))
    declared = [
        (class_name, table(export))
        for exports in entries_of(environments, "exports")
        for class_name, export in exports.items()
        if _is_live_object(table(export))
    ]
    containers = set(_values(entries_of(environments, "containers"), "class_name"))
    containers.update(class_name for class_name, export in declared if export.get("container"))
    bindings = [
        binding for environment in environments for binding in reader.bindings(environment, containers)
    ]
    classes = {binding.resource for binding in bindings if binding.kind in CLASS_KINDS}
    # A Durable Object needs no binding, but always has a migration or an entry in `exports`.
    classes.update(name for name, _ in declared)
    for migration in entries_of(environments, "migrations"):
        classes.update(texts(migration.get("new_classes")), texts(migration.get("new_sqlite_classes")))
    consumers = [
        entry for environment in environments for entry in reader.entries(environment, "queues.consumers")
    ]
    queues = _values(consumers, "queue")
    tails = _values(entries_of(environments, "tail_consumers"), "service")
    mains = (join(folder_of(path), main) for main in _values(environments, "main"))
    return WranglerConfig(
        path=path,
        names=tuple(dict.fromkeys(filter(None, names))),
        entries=tuple(dict.fromkeys(mains)),
        bindings=tuple(dict.fromkeys(bindings)),
        classes=frozenset(classes - {""} | containers),
        containers=frozenset(containers),
        consumed_queues={queue: reader.line("queue", queue, after="consumers") for queue in queues},
        tail_workers={name: reader.line("service", name, after="tail_consumers") for name in tails},
        environments=tuple(environments),
    )


def _is_live_object(export: Table) -> bool:
    """Whether an entry of `exports` is a Durable Object that the Worker still has."""
    is_gone = export.get("state") in ("deleted", "renamed", "transferred")
    return export.get("type") == "durable-object" and not is_gone


class _Reader:
    """Takes values from a parsed config, checking their shape, and finds their lines."""

    def __init__(self, path: str, text: str) -> None:
        self._path = path
        # The parsers give no positions, so a setting is looked up by how it is written.
        self._lines: dict[tuple[str, str], list[int]] = {}
        for number, line in enumerate(text.split("\n"), 1):
            for key, value in _SETTING.findall(line):
                self._lines.setdefault((key, value), []).append(number)
                self._lines.setdefault((key, ""), [number])

    def line(self, key: str, value: str = "", after: str = "") -> int:
        lines = self._lines.get((key, value)) or self._lines.get((key, ""), [1])
        start = self.line(after) if after else 0
        return lines[min(bisect_left(lines, start), len(lines) - 1)]

    def table(self, value: object, section: str) -> Table:
        if value is not None and not isinstance(value, dict):
            raise self._wrong_shape(section, "keys with values", f"`[{section}]`", "`{ ... }`")
        return value or {}

    def entries(self, environment: Table, section: str) -> list[Table]:
        outer, _, key = section.rpartition(".")
        value = (self.table(environment.get(outer), outer) if outer else environment).get(key)
        is_list_of_tables = isinstance(value, list) and all(isinstance(entry, dict) for entry in value)
        if value is not None and not is_list_of_tables:
            raise self._wrong_shape(section, "a list of entries", f"`[[{section}]]`", "`[{ ... }]`")
        return value or []

    def bindings(self, environment: Table, containers: set[str]) -> Iterator[Binding]:
        for section, (kind, key, resource_keys) in _SECTIONS.items():
            for entry in self.entries(environment, section):
                if not (name := _text(entry, key)):
                    message = f"an entry of `{section}` has no `{key}`"
                    line = self.line(section.partition(".")[0])
                    raise UnreadableError(line, message, f"Give the name that the code uses as `{key}`.")
                resource = _text(entry, *resource_keys)
                is_container = kind == "durable-object" and resource in containers
                place = self._path, self.line(key, name)
                service = _text(entry, "service", "script_name")
                yield Binding(name, "container" if is_container else kind, section, *place, resource, service)
        for section, value in environment.items():
            if section not in _KNOWN and section not in _NOT_BINDINGS:
                for name, line in self._other_names(section, value):
                    yield Binding(name, "external", section, self._path, line)

    def _other_names(self, section: str, value: object) -> Iterator[tuple[str, int]]:
        """The bindings of any other section, known by their shape, since wrangler gains more each year."""
        if section in _NAMED_BY_KEY and isinstance(value, dict):
            yield from ((name, self.line(name)) for name in value)
            return
        if section == "secrets":
            yield from (
                (name, self.line("required", after=section)) for name in texts(table(value).get("required"))
            )
        for entry in tables(value) + tables(table(value).get("bindings")):
            key = "binding" if "binding" in entry else "name"
            if name := _text(entry, key):
                yield name, self.line(key, name)

    def _wrong_shape(self, section: str, shape: str, in_toml: str, in_json: str) -> UnreadableError:
        hint = f"Write it as {in_toml} in TOML, or as {in_json} in JSON."
        return UnreadableError(self.line(section.rpartition(".")[2]), f"`{section}` must be {shape}", hint)


def _text(table: Table, *keys: str) -> str:
    return next((value for key in keys if isinstance(value := table.get(key), str)), "")


def _values(entries: Iterable[Table], key: str) -> list[str]:
    return [value for entry in entries if (value := _text(entry, key))]
