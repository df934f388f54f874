"""A note's HTML as a tree."""

from collections import Counter
from dataclasses import dataclass, field
from html.parser import HTMLParser

from ..._model.body import CodeBlock, Html, Link, LinkEnd

_EMPTY_TAGS = ("br", "hr", "img", "input")
_EMPHASIS = ("em", "strong", "s", "del")


@dataclass(slots=True)
class Element:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Element | str"] = field(default_factory=list)
    link: Link | None = None
    block: CodeBlock | None = None

    def all(self, *tags: str) -> list["Element"]:
        """Its children with any of these tags."""
        return [each for each in self.children if isinstance(each, Element) and each.tag in tags]

    def is_a(self, class_: str) -> bool:
        return class_ in self.attributes.get("class", "").split()

    @property
    def text(self) -> str:
        return "".join(each if isinstance(each, str) else each.text for each in self.children)


def tree_of(html: Html) -> Element:
    builder = _Builder()
    for part in html:
        if isinstance(part, str):
            builder.feed(part)
            builder.close()
        elif isinstance(part, Link):
            builder.add(Element("a", link=part), is_open=part.kind == "link")
        elif isinstance(part, LinkEnd):
            builder.handle_endtag("a")
        elif isinstance(part, CodeBlock):
            builder.add(Element("pre", block=part), is_open=False)
    return builder.open[0]


class _Builder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [Element("body")]
        self._depths: Counter[str] = Counter()

    def add(self, element: Element, *, is_open: bool) -> None:
        self.open[-1].children.append(element)
        if is_open:
            self.open.append(element)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._depths[tag] += 1
        # Emphasis within its own kind adds nothing, and can nest deeper than the stack allows.
        if tag in _EMPHASIS and self._depths[tag] > 1:
            return
        self.add(Element(tag, {name: value or "" for name, value in attrs}), is_open=tag not in _EMPTY_TAGS)

    def handle_endtag(self, tag: str) -> None:
        self._depths[tag] -= 1
        if self.open[-1].tag == tag and not (tag in _EMPHASIS and self._depths[tag]):
            self.open.pop()

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)
