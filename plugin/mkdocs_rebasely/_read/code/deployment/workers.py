"""Matches the Workers and bindings of the wrangler configs with the components of the map."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property

from ...._model.architecture import CLASS_KINDS, Architecture, Component
from ...._model.code import Binding, Evidence, EvidenceKind, WranglerConfig
from ..files.paths import ancestors, folder_of
from ..index.owners import Owners
from ..index.sources import Sources
from ..languages import is_test
from .wrangler import is_sample

# The components that a binding may lead to, each with what that requires (see `Evidence.requires`).
Targets = dict[str, tuple[str, ...]]


class Deployment:
    """Tells which component each Worker, binding and class of the wrangler configs stands for."""

    def __init__(
        self, architecture: Architecture, configs: Sequence[WranglerConfig], owners: Owners, sources: Sources
    ) -> None:
        self._components, self._configs = architecture.components, configs
        self._owners, self._sources = owners, sources
        self.classes = {name for config in configs for name in config.classes}
        self.exporters = cache(self._exporters)
        self._folders = {folder_of(config.path) for config in configs}
        self._bindings: dict[str, dict[str, list[Binding]]] = defaultdict(lambda: defaultdict(list))
        """The bindings by name, then by the folder of their config."""
        for config in configs:
            for binding in config.bindings:
                self._bindings[binding.name][folder_of(config.path)].append(binding)
        self._by_binding: dict[str, list[Component]] = defaultdict(list)
        for component in self._components.values():
            if component.binding:
                self._by_binding[component.binding].append(component)
        self.names = sorted(self._bindings.keys() | self._by_binding.keys())
        """The names of the bindings in the configs and on the map."""

    def reached(self, source: str, path: str, name: str) -> Targets:
        """What a component reaches by reading a binding in one of its files."""
        if name not in self._bindings:
            return _choose(source, self._by_binding.get(name, []), "")
        targets: Targets = {}
        for binding in self._meant(path, name):
            for target, requires in self._behind(source, binding).items():
                targets[target] = targets.get(target) or requires
        # Shared code runs in several Workers, and each may mean something else by the name.
        return targets if sum(map(bool, targets.values())) < 2 else dict.fromkeys(targets, ())

    @property
    def unclaimed_names(self) -> list[str]:
        """The names of the bindings that no component has."""
        return [name for name in self._bindings if name not in self._by_binding]

    def unmapped(self, path: str, name: str) -> Binding | None:
        """The store, queue, class or service that a file reads by an unclaimed name, if the map lacks it."""
        bindings = [binding for binding in self._meant(path, name) if not binding.is_setting]
        return bindings[0] if bindings and not self.reached("", path, name) else None

    def _exporters(self, name: str) -> tuple[str, ...]:
        """The components that a class stands for, or whose code exports it."""
        files = (path for path in self._owners.by_file if name in self._sources.text(path))
        owners = (self._owners.of(path) for path in files if name in self._sources.scan(path).exports)
        return (*self._by_resource.get(("class", name), ()), *(owner for names in owners for owner in names))

    def _meant(self, path: str, name: str) -> list[Binding]:
        """The bindings of a name in the config nearest to a file, or else in any."""
        by_folder = self._bindings[name]
        nearest = next((by_folder[folder] for folder in ancestors(path) if folder in by_folder), None)
        return nearest or [binding for bindings in by_folder.values() for binding in bindings]

    def evidence(self) -> Iterator[Evidence]:
        """What the configs show by themselves."""
        for config in self._configs:
            if worker := self._workers[config.path]:
                yield from self._service_bindings(worker, config)
                yield from self._consumers(worker, config)
                yield from self._hosted_classes(worker, config)

    def _service_bindings(self, worker: str, config: WranglerConfig) -> Iterator[Evidence]:
        is_deployed = not is_sample(config.path) and not any(map(is_test, config.entries))
        for binding in config.bindings:
            if binding.kind != "worker":
                continue
            description = f"has the service binding {binding.name}"
            details = config.path, binding.line, EvidenceKind.CONFIG, description
            for target, requires in self._behind(worker, binding).items():
                yield Evidence(worker, target, *details, "service", requires if is_deployed else ())

    def _consumers(self, worker: str, config: WranglerConfig) -> Iterator[Evidence]:
        for service, line in config.tail_workers.items():
            if name := self._services.get(service):
                description = f"sends its logs to {service}"
                yield Evidence(worker, name, config.path, line, EvidenceKind.CONFIG, description, "tail")
        # Maps draw this arrow either way.
        for queue, line in config.consumed_queues.items():
            details = config.path, line, EvidenceKind.QUEUE_CONSUMER
            for name in self._by_resource.get(("queue", queue), ()):
                yield Evidence(worker, name, *details, f"consumes the queue {queue}", "queue")
                yield Evidence(name, worker, *details, f"delivers the queue {queue}", "queue")

    def _hosted_classes(self, worker: str, config: WranglerConfig) -> Iterator[Evidence]:
        """The evidence of each class that a Worker's entry exports, even if its component owns no file."""
        for entry in filter(self._owners.of, config.entries):
            scan = self._sources.scan(entry)
            exported = {**scan.exports, **{imported.exported_as: imported.line for imported in scan.imports}}
            for name in sorted(config.classes & exported.keys()):
                details = entry, exported[name], EvidenceKind.CONFIG, f"exports the class {name}"
                for target in self._by_resource.get(("class", name), ()):
                    yield Evidence(worker, target, *details, "rpc")

    def _behind(self, source: str, binding: Binding) -> Targets:
        """The components that one binding of a config stands for."""
        worker = self._services.get(binding.service)
        named = [
            component for component in self._by_binding.get(binding.name, ()) if binding.suits(component.kind)
        ]
        targets: Targets = dict.fromkeys(self._by_resource.get(_resource(binding), ()), ())
        targets |= _choose(source, named, binding.resource or binding.service)
        if worker and binding.kind == "worker" and not (binding.resource and named):
            return {**dict.fromkeys(targets, ()), worker: (worker,)}
        return {worker: (), **targets} if worker else targets

    @cached_property
    def _by_resource(self) -> dict[tuple[str, str], list[str]]:
        """The components that a bucket, queue or class stands for, under whatever name it is bound."""
        components: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
        for config in self._configs:
            for binding in config.bindings:
                for component in self._by_binding.get(binding.name, ()):
                    if binding.resource and binding.suits(component.kind):
                        components[_resource(binding)][component.name] = None
        for component in self._components.values():
            if component.kind == "queue":
                components["queue", component.name][component.name] = None
        for path, owners in self._owners.by_file.items():
            if hosts := [name for name in owners if self._components[name].kind in CLASS_KINDS]:
                for name in self._sources.scan(path).exports.keys() & self.classes:
                    components["class", name] |= dict.fromkeys(hosts)
        return {resource: list(names) for resource, names in components.items()}

    @cached_property
    def _services(self) -> dict[str, str]:
        """The component of each Worker's name."""
        services = {name: name for name, component in self._components.items() if component.kind == "worker"}
        for config in reversed(self._configs):
            if worker := self._workers[config.path]:
                services |= dict.fromkeys(config.names, worker)
        return services

    @cached_property
    def _workers(self) -> dict[str, str | None]:
        """The component that each config deploys."""
        nearby: dict[str | None, set[str]] = defaultdict(set)
        for path, owners in self._owners.by_file.items():
            folder = next((ancestor for ancestor in ancestors(path) if ancestor in self._folders), None)
            nearby[folder].update(filter(self._is_worker, owners))
        return {config.path: self._worker(config, nearby[folder_of(config.path)]) for config in self._configs}

    def _worker(self, config: WranglerConfig, nearby: set[str]) -> str | None:
        by_entry = {name for entry in config.entries for name in self._owners.by_file.get(entry, ())}
        by_name = set(filter(self._is_worker, config.names))
        # An entry that is there, but that the map leaves out, is a Worker that the map leaves out.
        is_built = not any(self._owners.is_file(entry) for entry in config.entries)
        candidates = (
            set(filter(self._is_worker, by_entry)),
            by_name,
            by_entry,
            nearby if is_built else set(),
        )
        return next((min(names) for names in candidates if len(names) == 1), None)

    def _is_worker(self, name: str) -> bool:
        return name in self._components and self._components[name].kind == "worker"


def _choose(source: str, components: list[Component], resource: str) -> Targets:
    """Chooses among components with the same binding, such as each Worker's `DB`. Any may be declared."""
    names = tuple(component.name for component in components)
    likeliest = max(names, key=lambda name: (name == resource, name in resource), default=None)
    return {name: names if name == likeliest and source not in names else () for name in names}


def _resource(binding: Binding) -> tuple[str, str]:
    """The kind and the name of what is behind a binding."""
    if binding.kind == "worker":
        return f"entrypoint of {binding.service}", binding.resource
    return "class" if binding.kind in CLASS_KINDS else binding.kind, binding.resource
