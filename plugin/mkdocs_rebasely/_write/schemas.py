"""The JSON Schemas that a site carries, so that editors can complete the map's files."""

import posixpath
from pathlib import Path

_FOLDER = Path(__file__).parent.parent / "schemas"


def schema_files(folder: str) -> dict[str, Path]:
    """Each file by its destination. `folder` is that of our pages, and may be empty."""
    return {posixpath.join(folder, "schemas", file.name): file for file in sorted(_FOLDER.glob("*.json"))}
