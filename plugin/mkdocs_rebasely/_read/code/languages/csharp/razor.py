"""Scans .razor and .cshtml files, by turning the code and the tags in them into C# with the same lines."""

import re
from collections.abc import Iterator

from ..language import Scan
from ..names.records import Directive
from .scanner import read_names

_COMMENT = re.compile(r"@\*.*?(?:\*@|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)
_USING = re.compile(
    r"^[ \t]*@using[ \t]+(?:static[ \t]+)?(?:(\w+)[ \t]*=[ \t]*)?(?:global::)?(\w[\w.]*)", re.MULTILINE
)
_NAMESPACE = re.compile(r"^[ \t]*@namespace[ \t]+([\w.]+)", re.MULTILINE)
_PIECE = re.compile(
    r"""^[ \t]*@(?:using[ \t]+\w|namespace\b|page\b|addTagHelper\b).*
      | ^[ \t]*@(?P<directive>inject|model|inherits|implements|layout|attribute)[ \t]+(?P<value>.*)
      | @(?P<members>code|functions)\s*\{
      | (?<![\w@])@(?:(?P<statements>\{)|(?:(?:if|for|foreach|while|switch|using)[ \t]*)?(?P<group>\())
      | (?<![\w@])@(?:await[ ])?(?P<expression>[^\W\d][\w.]*)(?P<arguments>\()?
      | <(?P<tag>[A-Z][\w.]*)
      | \bnew[ ](?P<created>[A-Z][\w.]*)(?=\()""",
    re.MULTILINE | re.VERBOSE,
)
_BRACKET = re.compile(r""""(?:[^"\\\n]|\\.)*+"|'\\?.'|//.*|([({])|([)}])""")
_MARKUP_LINE = re.compile(r"^[ \t]*(?:<|@:).*", re.MULTILINE)
_TAG = re.compile(r"<([A-Z][\w.]*)")


def scan_razor(text: str) -> Scan:
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    names = read_names(f"partial class _ {{ {''.join(_as_members(text))} }}")
    names.declarations = []
    names.namespace = "".join(_NAMESPACE.findall(text)[:1])
    line, position = 1, 0
    for using in _USING.finditer(text):
        line, position = line + text.count("\n", position, using.start()), using.start()
        names.directives.append(Directive(using[2].rstrip("."), line, alias=using[1] or ""))
    return Scan(names=names)


def _as_members(text: str) -> Iterator[str]:
    position = 0
    while piece := _PIECE.search(text, position):
        is_open = piece["members"] or piece["statements"] or piece["group"] or piece["arguments"]
        end = _closing_bracket(text, piece.end()) if is_open else piece.end()
        yield "\n" * text.count("\n", position, piece.end())
        yield _as_member(piece, text[piece.end() : end])
        position = end


def _as_member(piece: re.Match[str], inner: str) -> str:
    """One piece as a member of a class. `inner` is what stands between its brackets."""
    if piece["members"] or piece["statements"]:
        code = _MARKUP_LINE.sub(lambda line: "".join(f"{tag} _;" for tag in _TAG.findall(line[0])), inner)
        return code if piece["members"] else f"void _() {{ {code} }}"
    if piece["group"] and "foreach" in piece[0]:
        return f"void _() {{ foreach ({inner}) {{}} }}"
    if piece["group"] or piece["expression"]:
        return f"void _() {{ {(piece['expression'] or '_').rstrip('.')}({inner}); }}"
    value = (piece["value"] or "").strip().removesuffix(";")
    if piece["directive"] in ("inject", "attribute"):
        return f"{value};" if piece["directive"] == "inject" else f"{value} int _;"
    named = value or piece["tag"] or piece["created"]
    return f"{named.rstrip('.')} _;" if named else ""


def _closing_bracket(text: str, start: int) -> int:
    depth = 1
    for bracket in _BRACKET.finditer(text, start):
        depth += bool(bracket[1]) - bool(bracket[2])
        if not depth:
            return bracket.start()
    return len(text)
