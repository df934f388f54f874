"""Every observer, by the name of its file in a recording."""

from functools import partial

from released import editing, settings, surface
from released.repositories import FORMATS

OBSERVERS = {
    observer.__name__: observer
    for observer in (
        surface.sample,
        surface.changed_sample,
        surface.prefix_and_flat_urls,
        surface.several_bases,
        surface.templates,
        surface.flags,
        surface.commands,
        surface.options,
        surface.init,
        surface.mcp_tools,
        surface.packaging,
        editing.editing_flags,
        editing.review,
        editing.new,
        editing.new_in_a_base,
        editing.mv,
        editing.fix,
        settings.staleness_options,
        settings.embeds_and_theme_search,
        settings.mcp_arguments,
        settings.skill,
    )
} | {f"format_{name}": partial(surface.other_format, name) for name in FORMATS}
