"""Makes an SVG image safe to serve from the site's own origin."""

import base64
from html import escape
from xml.parsers import expat

_SVG = "http://www.w3.org/2000/svg"
_ACTIVE_ELEMENTS = {"script", "foreignobject", "a", "set", "animate", "handler", "listener"}


def safe_svg(content: bytes) -> bytes:
    """An SVG that could run script when opened by itself goes inside one that only shows it."""
    is_inert, attributes = _inspect(content)
    if is_inert:
        return content
    size = "".join(
        f' {name}="{escape(attributes[name])}"' for name in ("width", "height") if name in attributes
    )
    if len(box := attributes.get("viewBox", "").replace(",", " ").split()) == 4:
        size += f' viewBox="0 0 {escape(box[2])} {escape(box[3])}"'
    address = f"data:image/svg+xml;base64,{base64.b64encode(content).decode()}"
    return f'<svg xmlns="{_SVG}"{size}><image width="100%" height="100%" href="{address}"/></svg>'.encode()


def _inspect(content: bytes) -> tuple[bool, dict[str, str]]:
    """Whether it is only a drawing, and the attributes of its outer element."""
    outermost: list[dict[str, str]] = []
    oddities: list[object] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        if not outermost:
            outermost.append(attributes)
        if not (oddities or _is_inert(name, attributes)):
            oddities.append(name)

    parser = expat.ParserCreate(namespace_separator=" ")
    parser.StartElementHandler = start
    parser.ProcessingInstructionHandler = lambda *instruction: oddities.append(instruction)
    parser.StartDoctypeDeclHandler = lambda *declaration: oddities.append(declaration)
    try:
        parser.Parse(content, True)
    except (expat.ExpatError, LookupError, ValueError) as error:
        oddities.append(error)
    return not oddities, outermost[0] if outermost else {}


def _is_inert(name: str, attributes: dict[str, str]) -> bool:
    namespace, _, tag = name.rpartition(" ")
    return (
        namespace == _SVG
        and tag.lower() not in _ACTIVE_ELEMENTS
        and not any(key.rpartition(" ")[2].lower().startswith("on") for key in attributes)
        and all(value.startswith("#") for key, value in attributes.items() if key.endswith("href"))
    )
