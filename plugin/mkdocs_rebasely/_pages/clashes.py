"""Finds the user's own files that would land where one of ours does."""

from collections.abc import Iterator, Mapping

from .._model.findings import Finding, Severity
from .addresses import UrlStyle
from .outline import Outline


def find_clashes(outline: Outline, style: UrlStyle, others: Mapping[str, str]) -> Iterator[Finding]:
    """A finding for each clash. `others` has the path of each of the user's files by its destination."""
    ours = {address.casefold(): "our file for programs" for address in outline.machine_readable_addresses()}
    for page in outline.pages:
        source = page.base.reported_path(page.source) if page.base and page.source else ""
        ours[style.file(page.address).casefold()] = (
            f"the page for {source}" if source else f'our page "{page.title}"'
        )
    for destination, path in others.items():
        if ours_there := ours.get(destination.casefold()):
            message = f"{path} and {ours_there} would both be published as {destination}"
            hint = "Rename your file, or move our pages with the plugin's `prefix`, like `prefix: handbook`."
            # A site's own llms.txt is a choice, not an accident.
            level = Severity.INFO if destination.endswith(".txt") else None
            yield Finding("url-clash", path, 1, destination, message, hint, level=level)
