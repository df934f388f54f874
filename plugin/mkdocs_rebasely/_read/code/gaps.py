"""Finds what the map lacks: bindings that no component has, and code that none owns."""

from collections import defaultdict

from ..._model.code import UnmappedBinding
from ..._model.patterns import is_spellable
from ..._repo.tree import Tree
from .deployment.workers import Deployment
from .files.manifests import Manifests
from .files.paths import ancestors, folder_of, nested_bases
from .index.owners import Owners
from .index.sources import Sources
from .languages import is_product_code, is_shared_settings, is_test, package_folders


def unmapped_bindings(
    deployment: Deployment, owners: Owners, sources: Sources
) -> tuple[UnmappedBinding, ...]:
    """The bindings that owned code reads and no component has, each with its first read."""
    names = deployment.unclaimed_names
    unmapped: dict[tuple[str, str, str], UnmappedBinding] = {}
    for path, (reader, *_) in owners.by_file.items():
        mentioned = [name for name in names if name in sources.text(path)]
        if not mentioned or is_test(path):
            continue
        for read in sources.scan(path).reads:
            if read.name in mentioned and (binding := deployment.unmapped(path, read.name)):
                key = binding.kind, binding.name, binding.resource
                unmapped.setdefault(key, UnmappedBinding(binding, reader, path, read.line))
    return tuple(unmapped.values())


def unowned_code(tree: Tree, owners: Owners) -> dict[str, list[str]]:
    """The source files with no owner, by their package or else the outermost folder with no owned code."""
    files, manifests = tree.files, Manifests(tree)
    unowned = [path for path in files.paths if path not in owners.by_file and is_product_code(path)]
    if not unowned:
        return {}
    packages, bases = package_folders(files.paths), nested_bases(files.paths)
    partly_owned = {folder for path in filter(is_product_code, owners.by_file) for folder in ancestors(path)}
    groups = defaultdict(list)
    for path in unowned:
        if not bases.isdisjoint(ancestors(path)):
            continue
        unowned_folders = [
            folder for folder in ancestors(path) if folder not in partly_owned and folder != "."
        ]
        outermost = unowned_folders[-1] if unowned_folders else folder_of(path)
        groups[next((folder for folder in unowned_folders if folder in packages), outermost)].append(path)

    def is_wanted(folder: str) -> bool:
        name = manifests.read(files.from_top(f"{folder}/package.json")).get("name", folder)
        only_marks_a_package = all(path.endswith("/__init__.py") for path in groups[folder])
        return is_spellable(folder) and not only_marks_a_package and not is_shared_settings(str(name))

    return {folder: paths for folder, paths in groups.items() if is_wanted(folder)}
