"""Finds what the map lacks: bindings that no component has, and code that none owns."""

from collections import defaultdict

from ..._model.code import UnmappedBinding
from ..._model.patterns import is_spellable
from ..tree import Tree
from .deployment.workers import Deployment
from .files.manifests import Manifests
from .files.paths import ancestors, folder_of, nested_bases
from .index.owners import Owners
from .index.sources import Sources
from .languages import is_product_code, is_shared_settings, is_test, package_folders


def unmapped_bindings(
    deployment: Deployment, owners: Owners, sources: Sources
) -> tuple[UnmappedBinding, ...]:
    names = deployment.unclaimed_names
    found: dict[tuple[str, str, str], UnmappedBinding] = {}
    for path, (reader, *_) in owners.by_file.items():
        mentioned = [name for name in names if name in sources.text(path)]
        for read in sources.scan(path).reads if mentioned and not is_test(path) else ():
            if read.name in mentioned and (binding := deployment.unmapped(path, read.name)):
                key = binding.kind, binding.name, binding.resource
                found.setdefault(key, UnmappedBinding(binding, reader, path, read.line))
    return tuple(found.values())


def unowned_code(tree: Tree, owners: Owners) -> dict[str, list[str]]:
    """Groups the files by a package or else the outermost folder in which no code is owned."""
    files, manifests = tree.files, Manifests(tree)
    unowned = [path for path in files.paths if path not in owners.by_file and is_product_code(path)]
    if not unowned:
        return {}
    packages, bases = package_folders(files.paths), nested_bases(files.paths)
    partly_owned = {folder for path in filter(is_product_code, owners.by_file) for folder in ancestors(path)}
    groups = defaultdict(list)
    for path in (each for each in unowned if bases.isdisjoint(ancestors(each))):
        free = [each for each in ancestors(path) if each not in partly_owned and each != "."]
        outermost = free[-1] if free else folder_of(path)
        groups[next((each for each in free if each in packages), outermost)].append(path)

    def is_wanted(folder: str) -> bool:
        name = manifests.read(files.from_top(f"{folder}/package.json")).get("name", folder)
        only_marks_a_package = all(each.endswith("/__init__.py") for each in groups[folder])
        return is_spellable(folder) and not only_marks_a_package and not is_shared_settings(str(name))

    return {folder: paths for folder, paths in groups.items() if is_wanted(folder)}
