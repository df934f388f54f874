"""Matches the services of the compose files with the components of the map."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from ...._model.architecture import Architecture
from ...._model.code import Evidence, EvidenceKind
from ...._model.files import FileSet
from ...._model.services import Service, folded
from ..files.paths import ancestors
from ..index.owners import Owners
from ..languages import is_product_code, language_name, package_folders


def match_services(
    services: Sequence[Service], architecture: Architecture, owners: Owners, files: FileSet
) -> dict[Service, str]:
    """The component of each service that has one: by its name, by its code, or else by its image."""
    if not services:
        return {}
    by_name = {folded(name): name for name in architecture.components}
    with_code, packages = components_with_code(owners.by_file), package_folders(files.paths)
    main_owner = cache(lambda folder: _main_owner(folder, owners, files, packages))
    matched: dict[Service, str] = {}
    for service in services:
        named = by_name.get(folded(service.id), "")
        like_image = by_name.get(folded(service.image), "")
        # The package `db` only talks to the service `db`, if the map has `postgres` too.
        is_client = not service.folder and named in with_code and like_image and like_image not in with_code
        if not is_client and (component := named or main_owner(service.folder)):
            matched[service] = component
    # A name that several services share, such as an image's, stands for only one of them.
    taken = set(matched.values())
    for service in services:
        if service not in matched and not service.is_auxiliary:
            image = "" if by_name.get(folded(service.image)) in with_code else service.image
            names = (image, service.name, *service.aliases, service.project + service.name)
            candidates = (by_name.get(folded(name)) for name in names if name)
            if found := next((name for name in candidates if name and name not in taken), None):
                matched[service] = found
                taken.add(found)
    return matched


def _main_owner(folder: str, owners: Owners, files: FileSet, packages: set[str]) -> str:
    """The component that owns most of a folder's code, or most of its files if it has no code."""
    paths = files.below(folder) if folder else []
    if folder == ".":
        paths = [path for path in paths if packages.isdisjoint(ancestors(path))]
    counted = list(filter(is_product_code, paths)) or paths
    shares = Counter(owner for path in counted for owner in owners.by_file.get(path, ()))
    return max(shares, key=shares.__getitem__, default="")


def components_with_code(owners: Mapping[str, Sequence[str]]) -> set[str]:
    return {name for path, names in owners.items() if is_product_code(path) for name in names}


def dependencies(components: Mapping[Service, str]) -> Iterator[Evidence]:
    """The evidence that the compose files give. `components` has the component of each service."""
    for service, source in components.items():
        for other, use in service.uses.items():
            if target := components.get(other):
                kind = EvidenceKind.SERVICE
                yield Evidence(source, target, use.path, use.line, kind, use.description, use.via)


def technologies(components: Mapping[Service, str], owners: Owners) -> dict[str, str]:
    """The language of most of each component's files or, if it has no code, its image."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for path in filter(is_product_code, owners.by_file):
        for name in owners.by_file[path]:
            counts[name][language_name(path)] += 1
    images = {component: service.image for service, component in components.items() if service.image}
    return images | {name: languages.most_common(1)[0][0] for name, languages in counts.items()}
