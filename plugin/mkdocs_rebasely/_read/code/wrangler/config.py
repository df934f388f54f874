"""Reads one wrangler config."""

import posixpath
import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

from ...._model.architecture import CLASS_KINDS
from ...._model.code import Binding, WranglerConfig
from ...problems import UnreadableError
from .. import jsonc, toml
from ..paths import join

Table = dict[str, Any]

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
_NOT_BINDINGS = {"env", "containers", "migrations", "routes", "route", "build", "define", "alias"}
_NAMED_BY_KEY = ("vars", "wasm_modules", "text_blobs", "data_blobs")
_SETTING = re.compile(r"""(?<![\w-])(\w++)["']?(?:\s*+[=:]\s*+["']([^"'\n]*+))?""")


def parse_config(text: str, path: str) -> WranglerConfig:
    """Raises `UnreadableError`."""
    is_toml = ".toml" in posixpath.basename(path).lower()
    top = toml.parse_toml(text) if is_toml else jsonc.parse_jsonc(text)
    reader = _Reader(path, toml.without_comments(text) if is_toml else jsonc.without_comments(text))
    named = {
        label: reader.table(each, f"env.{label}")
        for label, each in reader.table(top.get("env"), "env").items()
    }
    environments = [top, *named.values()]
    name = _text(top, "name")
    names = [name, *(_text(each, "name") or (name and f"{name}-{label}") for label, each in named.items())]
    mains = (_text(each, "main") for each in environments)
    containers = {
        _text(entry, "class_name") for each in environments for entry in _tables(each.get("containers"))
    }
    bindings = [binding for each in environments for binding in reader.bindings(each, containers)]
    classes = {each.resource for each in bindings if each.kind in CLASS_KINDS}
    classes |= containers | {name for each in environments for name in _migrated_classes(each)}
    queues = (
        _text(entry, "queue") for each in environments for entry in reader.entries(each, "queues.consumers")
    )
    tails = (
        _text(entry, "service") for each in environments for entry in _tables(each.get("tail_consumers"))
    )
    return WranglerConfig(
        path=path,
        names=tuple(dict.fromkeys(filter(None, names))),
        entries=tuple(dict.fromkeys(join(posixpath.dirname(path), main) for main in mains if main)),
        bindings=tuple(dict.fromkeys(bindings)),
        classes=frozenset(classes - {""}),
        consumed_queues={queue: reader.line("queue", queue, after="consumers") for queue in queues if queue},
        tail_workers={name: reader.line("service", name, after="tail_consumers") for name in tails if name},
    )


class _Reader:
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
        if value is not None and not (isinstance(value, list) and all(isinstance(e, dict) for e in value)):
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
        """Wrangler gains families of bindings each year, so these are known by their shape."""
        if section in _NAMED_BY_KEY and isinstance(value, dict):
            yield from ((name, self.line(name)) for name in value)
            return
        for entry in _tables(value) + (_tables(value.get("bindings")) if isinstance(value, dict) else []):
            key = "binding" if "binding" in entry else "name"
            if name := _text(entry, key):
                yield name, self.line(key, name)

    def _wrong_shape(self, section: str, shape: str, in_toml: str, in_json: str) -> UnreadableError:
        hint = f"Write it as {in_toml} in TOML, or as {in_json} in JSON."
        return UnreadableError(self.line(section.rpartition(".")[2]), f"`{section}` must be {shape}", hint)


def _text(table: Table, *keys: str) -> str:
    return next((value for key in keys if isinstance(value := table.get(key), str)), "")


def _tables(value: object) -> list[Table]:
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)]


def _migrated_classes(environment: Table) -> Iterator[str]:
    """A Durable Object needs no binding, but always has a migration."""
    for migration in _tables(environment.get("migrations")):
        for key in ("new_classes", "new_sqlite_classes"):
            yield from jsonc.texts(migration.get(key))
