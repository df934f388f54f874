"""Lists the files that a site or an export is made of."""

from collections.abc import Callable, Collection
from functools import partial

from msgspec import Struct

from .._model.resolver import FileTarget
from .._pages.addresses import UrlStyle
from .._pages.outline import PageEntry
from .._pages.site import Site
from .machine_readable import machine_readable_files
from .markdown.export import home_text, page_text
from .markdown.syntax import encoded
from .svg import safe_svg

HOME = "index.md"

Writers = dict[str, Callable[[], bytes]]
"""The function that makes each file's content, by the file's destination."""


class SiteFiles(Struct, frozen=True):
    """Our files. Where a clash of addresses was let through, the user's file stands and ours is left out."""

    site: Site
    name: str
    description: str
    taken: Collection[str]
    """The destinations of the user's own files, casefolded."""
    read_image: Callable[[FileTarget], bytes]

    def for_export(self) -> Writers:
        """The pages as Markdown, and their images."""

        def page(entry: PageEntry) -> bytes:
            return encoded(page_text(self.site, entry))

        pages = {entry.address: partial(page, entry) for entry in self.site.outline.pages}
        return self._with_images(
            {HOME: lambda: encoded(home_text(self.site, self.name, self.description)), **pages}
        )

    def for_html_site(self, url: str, style: UrlStyle) -> Writers:
        """The files for programs, and the images. The theme writes the pages."""
        return self._with_images(
            machine_readable_files(
                self.site, name=self.name, description=self.description, url=url, style=style
            )
        )

    def _with_images(self, writers: Writers) -> Writers:
        writers |= {address: partial(self._image, image) for image, address in self.site.images.items()}
        return {address: write for address, write in writers.items() if address.casefold() not in self.taken}

    def _image(self, image: FileTarget) -> bytes:
        content = self.read_image(image)
        return safe_svg(content) if content and image.path.lower().endswith(".svg") else content
