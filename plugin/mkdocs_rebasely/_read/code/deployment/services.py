"""Matches the services of the compose files with the components of the map."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from ...._model.architecture import Architecture
from ...._model.code import Evidence, EvidenceKind
from ...._model.files import FileSet
from ..index.owners import Owners
from ..languages import is_product_code, language_name
from .compose import Service


def match_services(
    services: Mapping[str, Service], architecture: Architecture, owners: Owners, files: FileSet
) -> dict[str, str]:
    """The component of each service: the one with its name, or else the one that owns most of its folder."""
    by_name, matched = {_folded(name): name for name in architecture.components}, {}
    for name, service in services.items():
        below = files.below(service.folder) if service.folder and _folded(name) not in by_name else ()
        shares = Counter(owner for path in below for owner in owners.by_file.get(path, ()))
        if component := by_name.get(_folded(name)) or max(shares, key=shares.__getitem__, default=""):
            matched[name] = component
    return matched


def dependencies(services: Mapping[str, Service], components: Mapping[str, str]) -> Iterator[Evidence]:
    """The evidence that `depends_on` gives. `components` has the component of each service."""
    for name, source in components.items():
        for other, place in services[name].depends_on.items():
            if target := components.get(other):
                description = f"depends on the service {other}"
                yield Evidence(source, target, *place, EvidenceKind.CONFIG, description, "depends_on")


def technologies(
    services: Mapping[str, Service], components: Mapping[str, str], owners: Owners
) -> dict[str, str]:
    """The language of most of each component's files or, if it has no code, its image."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for path in filter(is_product_code, owners.by_file):
        for name in owners.by_file[path]:
            counts[name][language_name(path)] += 1
    images = {
        component: services[name].image for name, component in components.items() if services[name].image
    }
    return images | {name: languages.most_common(1)[0][0] for name, languages in counts.items()}


def _folded(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())
