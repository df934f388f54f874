"""What a service is made from: its image, its build context and its Dockerfile."""

import posixpath
import re
from contextlib import suppress

from msgspec import Struct

from ....._repo.problems import UnreadableError
from ....._repo.text import read_text
from ....._repo.tree import Tree
from ...files.paths import join
from .definitions import Definition
from .loader import REMOTE
from .variables import interpolate

_INSTRUCTION = re.compile(r"^[ \t]*(FROM|ARG|COPY|ADD)[ \t]+(.+)", re.IGNORECASE | re.MULTILINE)


class Build(Struct, frozen=True):
    context: str
    """Empty where it is not in the repository."""
    dockerfile: str
    base_image: str
    copied: tuple[str, ...]
    """The paths that the Dockerfile copies from the context."""

    @property
    def label(self) -> str:
        """What sets the Dockerfile's name apart: `api` of `api.Dockerfile` and of `Dockerfile.api`."""
        return re.sub(r"(?i)[._-]?(?:docker|container)file[._-]?", "", posixpath.basename(self.dockerfile))


def read_build(tree: Tree, definition: Definition) -> Build | None:
    if not (build := definition.values.get(("build",))):
        return None
    written = definition.values.get(("build", "context"), build._replace(text="."))
    if not written.text or REMOTE.match(written.text) or written.text.startswith(("/", "~")):
        return Build("", "", "", ())
    context = join(written.source.folder, written.text)
    dockerfile = join(context, definition.text("build", "dockerfile") or "Dockerfile")
    if not (text := definition.text("build", "dockerfile_inline")):
        with suppress(UnreadableError):
            text = read_text(tree, dockerfile)
    given = {name: value.text for name, value in definition.entries("build", "args").items() if value.text}
    arguments, image = dict(given), ""
    copied: list[str] = []
    stages: dict[str, str] = {}
    for keyword, rest in _INSTRUCTION.findall(re.sub(r"\\[ \t]*\n", " ", text)):
        words = re.findall(r"[^\s\[\],]+", re.sub("[\"']", "", interpolate(rest, arguments)))
        operands = [word for word in words if not word.startswith("--")]
        if keyword.upper() == "ARG":
            arguments |= {name: value for name, _, value in (word.partition("=") for word in words) if value}
            arguments |= given
        elif keyword.upper() == "FROM" and operands:
            image = stages.get(operands[0].lower(), image_name(operands[0]) if operands[0] != "AS" else "")
            if len(operands) > 1:
                stages[operands[-1].lower()] = image
        elif not any(word.startswith("--from") for word in words):
            copied += (join(context, path.lstrip("/")) for path in operands[:-1])
    image = stages.get(definition.text("build", "target").lower(), image)
    return Build(context, dockerfile, image, tuple(copied))


def image_name(image: str) -> str:
    """The name of an image, without its registry and tag."""
    *namespace, name = image.partition("@")[0].split("/")
    name = name.partition(":")[0]
    if namespace and name == "server":  # As in mcr.microsoft.com/mssql/server.
        name = namespace[-1]
    return name if re.fullmatch(r"\w[\w.-]*", name) and name != "scratch" else ""
