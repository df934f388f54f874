"""Finds the folder that holds the code of a service."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Sequence

from ....._model.files import FileSet
from ....._model.services import folded, kind_of_image
from ...files.paths import ancestors, folder_of, join
from ...languages import is_product_code, package_folders
from .builds import Build, image_name
from .definitions import Definition
from .layout import is_deployment_folder


class CodeFolders:
    def __init__(self, files: FileSet, builds: Sequence[Build]) -> None:
        self._files = files
        holders = {folder_of(path) for path in files.paths if is_product_code(path)}
        self._with_code = holders.union(*map(ancestors, holders))
        self._packages = package_folders(files.paths) & self._with_code
        self._by_name = defaultdict(list)
        for folder in sorted(self._with_code, key=lambda folder: (folder.count("/"), folder)):
            for outer in ancestors(folder):
                self._by_name[outer, folded(posixpath.basename(folder))].append(folder)
        self._dockerfiles = defaultdict(set)
        for build in builds:
            self._dockerfiles[build.context].add(build.dockerfile)

    def of(self, name: str, definition: Definition, build: Build | None, home: str) -> str:
        """The folder, or nothing for a service whose code is not in the repository.

        A folder is found by its name only within `home`, which the compose project is about, or the context.
        """
        if not build:
            return self._of_image(name, definition, home)
        if not (context := build.context):
            return ""
        beside = folder_of(build.dockerfile)
        is_shared = len(self._dockerfiles[context]) > 1
        is_wide = is_shared or context == "."
        has_own_folder = beside != context and not is_deployment_folder(beside)
        if not is_wide and context in self._with_code:
            return context
        if is_wide and has_own_folder and beside in self._with_code:
            return beside
        is_store = kind_of_image(build.base_image) != "container"
        if not is_store:
            # Where several Dockerfiles divide one context, a folder need not be a package to be a service's.
            allowed = self._with_code if is_shared or folded(build.label) == folded(name) else self._packages
            copied = {path for path in build.copied if path in allowed and path != context}
            names = (name, build.label, posixpath.basename(beside), definition.text("build", "target"))
            named = self._named(names, allowed, context if is_wide and context in self._with_code else home)
            likeliest = [folder for folder in named if folder in copied] or named
            if found := next(iter(likeliest), "") or _only(copied) or self._mounted(definition):
                return found
        if is_wide and has_own_folder and context not in build.copied:
            return beside
        return "" if is_deployment_folder(context) or (is_store and is_wide) else context

    def _of_image(self, name: str, definition: Definition, home: str) -> str:
        """The package that a published image is built from, or that a runtime's image has mounted."""
        written = definition.text("image")
        if kind_of_image(image := image_name(written)) != "container":
            return ""
        publisher = folded(posixpath.basename(posixpath.dirname(written)))
        for folder in self._named((image, name), self._packages, home):
            package = folded(posixpath.basename(folder))
            # `keycloak/keycloak` and `nginx` are others' images, which a package may be named after.
            is_app = posixpath.basename(folder_of(folder)) in ("apps", "services")
            is_ours = (
                "/" in written and package not in publisher and (is_app or folded(image).endswith(package))
            )
            if is_ours or f"{folder}/Dockerfile" in self._files:
                return folder
        return self._mounted(definition)

    def _mounted(self, definition: Definition) -> str:
        volumes = definition.entries("volumes").items()
        folders = {
            join(value.source.folder, text.partition(":")[0]) for text, value in volumes if text[:1] == "."
        }
        return _only(folders & self._packages)

    def _named(self, names: Iterable[str], allowed: set[str], within: str) -> list[str]:
        keys = ((within, name) for name in map(folded, names) if name)
        return [folder for key in keys for folder in self._by_name.get(key, ()) if folder in allowed]


def _only(folders: set[str]) -> str:
    return min(folders) if len(folders) == 1 else ""
