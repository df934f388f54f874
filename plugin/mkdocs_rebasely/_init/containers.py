"""The services of the compose files."""

from collections import Counter

from .._model.services import folded, kind_of_image
from .draft import DraftComponent, DraftMap, kebab_case
from .inventory import RepoInventory


def add_containers(repo: RepoInventory, draft: DraftMap) -> DraftComponent | None:
    """Adds a component for each service that is no Worker. Returns the one built from the root, if any."""
    main = None
    services = [service for service in repo.services if not service.is_auxiliary]
    images = Counter(service.image for service in services)
    packages = {folded(repo.name(folder)) for folder in repo.packages}
    ids, taken = {folded(service.id) for service in services}, set(map(folded, draft.components))
    for service in services:
        owner, name = draft.claims.get(service.folder), service.id
        if folded(name) in taken or (owner and owner.kind == "worker"):
            continue
        # The package `db` keeps its name, and the service `db` goes by that of its image.
        is_image_free = images[service.image] == 1 and folded(service.image) not in ids | packages | taken
        if folded(name) in packages and not service.folder and service.image and is_image_free:
            name = service.image
        taken.add(folded(name))
        has_code = any(path in repo.code_paths for path in repo.files.below(service.folder or "/"))
        component = DraftComponent(
            kebab_case(name) or name,
            "container" if has_code else kind_of_image(service.image),
            repo.description(service.folder) if service.folder else "",
            service=service,
        )
        draft.components[component.name] = component
        draft.claim(component, service.folder)
        main = main or (component if service.folder == "." else None)
    return main
