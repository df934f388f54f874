"""What the files of Maven, Gradle and MSBuild say about a project."""

import re

from msgspec import Struct

from .._read.code.files.manifests import Manifests

_SERVICE_SDKS = ("Microsoft.NET.Sdk.Web", "Microsoft.NET.Sdk.Worker")
_SERVICE_PLUGINS = {"spring-boot-maven-plugin", "quarkus-maven-plugin", "micronaut-maven-plugin"}
_GRADLE_SERVICE = re.compile(
    r"""^[ \t]*id[ (]+["'](?:org\.springframework\.boot|io\.quarkus|io\.micronaut\.application"""
    r"""|io\.ktor\.plugin)["'](?!.*apply)""",
    re.MULTILINE,
)
_GRADLE_DESCRIPTION = re.compile(r"""^description\s*=\s*(["'])([^$\n]*?)\1""", re.MULTILINE)
_GRADLE_DEPENDENCY = re.compile(
    r"""^[ \t]*(?:api|implementation|runtimeOnly)[ (]+["'][\w.-]+:([\w.-]+)""", re.MULTILINE
)


class Build(Struct, frozen=True):
    description: str = ""
    dependencies: tuple[str, ...] = ()
    """The artifacts or packages that it needs in order to run, in lower case."""
    is_service: bool = False
    """Whether it builds a server or a background service."""


def read_build(manifests: Manifests, path: str) -> Build | None:
    """None if the file, whose path is from the top of the repository, is no such project's."""
    name = path.rpartition("/")[2]
    if name in ("build.gradle", "build.gradle.kts"):
        text = manifests.text(path)
        description = match[2] if (match := _GRADLE_DESCRIPTION.search(text)) else ""
        dependencies = tuple(artifact.lower() for artifact in _GRADLE_DEPENDENCY.findall(text))
        return Build(description, dependencies, bool(_GRADLE_SERVICE.search(text)))
    if not (name == "pom.xml" or name.endswith(".csproj")) or (root := manifests.xml(path)) is None:
        return None
    if name == "pom.xml":
        description = root.findtext("description", "")
        listed = (
            entry for entry in root.iterfind("dependencies/dependency") if entry.findtext("scope") != "test"
        )
        dependencies = tuple(entry.findtext("artifactId", "").lower() for entry in listed)
        plugins = {plugin.text for plugin in root.iterfind("build/plugins/plugin/artifactId")}
        is_service = not plugins.isdisjoint(_SERVICE_PLUGINS)
    else:
        description = root.findtext("PropertyGroup/Description", "")
        dependencies = tuple(package.get("Include", "").lower() for package in root.iter("PackageReference"))
        is_service = root.get("Sdk", "").startswith(_SERVICE_SDKS)
    # Only a build could fill in its properties.
    return Build("" if "$" in description else description, dependencies, is_service)
