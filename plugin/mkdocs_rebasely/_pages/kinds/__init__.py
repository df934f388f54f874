"""One function for each kind of page. The templates and the Markdown writer both take its result."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from ..elements import Page
from ..outline import PageEntry
from ..site import Site
from . import architecture, changes, health, home, lists, notes, workflows
from .pieces import problems_banner

# Each takes the site, and the base and subject of the page's entry in the outline.
_KINDS: dict[str, Callable[[Site, Any, Any], Page]] = {
    "note": notes.note_page,
    "backlinks": notes.backlinks_page,
    "notebook": home.notebook_page,
    "group": lists.group_page,
    "note-map": lists.note_map_page,
    "bases": lists.bases_page,
    "health": health.health_page,
    "architecture": architecture.system_page,
    "component": architecture.component_page,
    "view": architecture.view_page,
    "flow": architecture.flow_page,
    "components": architecture.components_page,
    "views": architecture.views_page,
    "flows": architecture.flows_page,
    "workflows": workflows.workflows_page,
    "changes": changes.changes_page,
}


def make_page(site: Site, entry: PageEntry) -> Page:
    page = _KINDS[entry.kind](site, entry.base, entry.subject)
    if site.is_first(entry):
        summary = [home.attention(site, entry.base)] if entry.base else []
        page = replace(page, summary=summary, is_home=not (entry.base and entry.base.name))
    return replace(page, title=entry.title, problems=problems_banner(site.problems_on(entry), entry.base))
