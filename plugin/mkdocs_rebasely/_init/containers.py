"""The services of the compose files."""

from .draft import DraftComponent, DraftMap, component_name
from .inventory import RepoInventory


def add_containers(repo: RepoInventory, draft: DraftMap) -> DraftComponent | None:
    """Adds a container for each service that is no Worker. Returns the one built from the root, if any."""
    main = None
    for service in repo.services.values():
        owner = draft.claims.get(service.folder)
        if component_name(service.name) in draft.components or (owner and owner.kind == "worker"):
            continue
        component = draft.add(
            "container", service.name, description=service.folder and repo.description(service.folder)
        )
        draft.claim(component, service.folder)
        main = main or (component if service.folder == "." else None)
    return main
