"""Reads the services of Docker Compose files. Paths are relative to the root."""

import io
import posixpath
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from dotenv import dotenv_values
from msgspec import Struct

from ...._model.findings import Finding, Severity
from ...._repo.problems import Problems, UnreadableError
from ...._repo.text import read_text
from ...._repo.tree import Tree
from ...yaml.nodes import Items, Node, Scalar, Table, parse_yaml
from ..files.paths import folder_of, is_installed, join
from ..languages import is_auxiliary_code, is_test

_NAME = re.compile(r"(?:^|/)(?:docker-)?compose(?:[._-][^/]*)?\.ya?ml$", re.IGNORECASE)
_FOR_TESTS = re.compile(r"[._-](?:tests?|e2e|ci)(?:[._-][^/]*)?\.ya?ml$", re.IGNORECASE)
_VARIABLE = re.compile(r"\$(\w+)|\$\{(\w+)(?::?-([^{}]*)|:?\?[^{}]*)?\}")
_BASE_IMAGE = re.compile(r"^FROM\s+(?:--\S+\s+)*(\S+)", re.IGNORECASE | re.MULTILINE)


class Service(Struct):
    """All that the compose files say about one name."""

    name: str
    image: str = ""
    """The image's name, without its registry and tag. For a service that is built, it is the base image."""
    context: str = ""
    dockerfile: str = ""
    depends_on: dict[str, tuple[str, int]] = {}
    """Each other service, with the file and the line that name it."""
    folder: str = ""
    """Where its code is. It is empty for a service that is not built."""


def read_services(tree: Tree) -> tuple[dict[str, Service], list[Finding]]:
    """The services by name. The format asks nothing of compose files, so a fault in one is only info."""
    services: dict[str, Service] = {}
    findings = []
    paths = (path for path in tree.files.paths if "ompose" in path and _NAME.search(path))
    # The main file has the shortest name, and the others add to it.
    for path in sorted(paths, key=lambda path: (path.count("/"), len(path))):
        if not (is_test(path) or is_auxiliary_code(path) or is_installed(path) or _FOR_TESTS.search(path)):
            try:
                _read_file(tree, path, services)
            except UnreadableError as error:
                findings.append(error.finding(path, posixpath.basename(path), Severity.INFO))
    built = [service for service in services.values() if service.context]
    for service in built:
        # Services that share one context keep their own code beside their Dockerfiles.
        is_shared = any(
            other.context == service.context and other.dockerfile != service.dockerfile for other in built
        )
        service.folder = folder_of(service.dockerfile) if is_shared else service.context
        service.image = ""
        with suppress(UnreadableError):
            base_images = _BASE_IMAGE.findall(read_text(tree, service.dockerfile))
            service.image = _image_name(base_images[-1]) if base_images else ""
    return services, findings


def _read_file(tree: Tree, path: str, services: dict[str, Service]) -> None:
    folder, variables = folder_of(path), _variables(tree, join(folder_of(path), ".env"))

    def text(node: Node | None) -> str:
        written = node.text if isinstance(node, Scalar) else ""
        return _VARIABLE.sub(
            lambda match: variables.get(match[1] or match[2]) or match[3] or match[0], written
        )

    document = parse_yaml(read_text(tree, path), Problems(path, ""))
    for name, node in _values(_values(document).get("services")).items():
        service, given = services.setdefault(name, Service(name)), _values(node)
        service.image = service.image or _image_name(text(given.get("image")))
        if (build := given.get("build")) and not service.context:
            service.context = join(folder, text(build) or text(_values(build).get("context")) or ".")
            service.dockerfile = join(service.context, text(_values(build).get("dockerfile")) or "Dockerfile")
        for other, line in _names(given.get("depends_on")):
            service.depends_on.setdefault(other, (path, line))


def _variables(tree: Tree, path: str) -> Mapping[str, str | None]:
    """The variables of a .env file that git does not ignore. The build's environment plays no part."""
    with suppress(UnreadableError):
        return dotenv_values(stream=io.StringIO(read_text(tree, path)), interpolate=False)
    return {}


def _values(node: Node | None) -> Mapping[str, Node]:
    return node.values if isinstance(node, Table) else {}


def _names(node: Node | None) -> Iterator[tuple[str, int]]:
    """The entries of a list or the keys of a mapping, with their lines."""
    if isinstance(node, Table):
        yield from ((name, span.line) for name, span in node.key_spans.items())
    elif isinstance(node, Items):
        yield from ((item.text, item.line) for item in node.items if isinstance(item, Scalar))


def _image_name(image: str) -> str:
    name = re.split("[:@]", image.rpartition("/")[2])[0]
    return name if re.fullmatch(r"[\w.-]+", name) and name != "scratch" else ""
