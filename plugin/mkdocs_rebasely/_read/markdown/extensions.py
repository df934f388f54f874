"""markdown-it's rules for math, and for the ids of headings."""

import re
from itertools import pairwise

from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

# "From $5 to $10" and "$HOME/$USER" are no formulas.
_MATH = re.compile(
    r"\$\$(?P<display>(?:\\.|[^$\\`]){1,4000}?)\$\$|\$`(?P<quoted>[^`\n]{1,1000})`\$"
    r"|(?<![A-Za-z0-9$])\$(?![\s$])(?P<inline>(?:\\.|[^$\\`\n]){1,1000}?)(?<!\s)\$(?![A-Za-z0-9_{($])",
    re.DOTALL,
)
_MAX_FORMULA_LINES = 200
_CODE_SPAN = re.compile(r"`[^`]*`")
# As in MkDocs, Pandoc and kramdown, where classes may stand beside it.
_HEADING_ID = re.compile(r"(?<=\s)\{:? *(?:\.[\w-]+ +){0,9}#([\w:.-]{1,200})(?: +\.[\w-]+){0,9} *\}$")


def math_rule(state: StateInline, silent: bool) -> bool:
    if not (found := _MATH.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("math", "", 0)
        token.content, token.markup = found[found.lastgroup or 0].strip(), found.lastgroup or ""
    state.pos = found.end()
    return True


def math_block_rule(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    """The lines between `$$` and `$$`, as a fence whose language is `math`."""
    start = state.bMarks[first] + state.tShift[first]
    if not state.src.startswith("$$", start) or state.is_code_block(first):
        return False
    if silent and _closes_open_formula(state, first):
        return False
    lines: list[str] = []
    # Right below a list item, a formula need not be indented as the item's text is.
    indent = min(state.blkIndent, state.sCount[first])
    for line in range(first, min(limit, first + _MAX_FORMULA_LINES)):
        text = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()
        if text and state.sCount[line] < (indent if "" in lines[1:] else 0):
            return False
        tex, closing, rest = text[2 * (line == first) :].partition("$$")
        lines.append(tex)
        if closing:
            if not (rest or silent):
                state.line, token = line + 1, state.push("math_block", "", 0)
                token.content, token.map = "\n".join(lines).strip() + "\n", [first, line + 1]
            return not rest
    return False


def _closes_open_formula(state: StateBlock, line: int) -> bool:
    """Whether the paragraph that a line would interrupt has a `$$` that still lacks its partner."""
    if state.parentType != "paragraph" or line - state.line > _MAX_FORMULA_LINES:
        return False
    above = state.src[state.bMarks[state.line] : state.bMarks[line]]
    return _CODE_SPAN.sub(" ", above).count("$$") % 2 == 1


def heading_ids_rule(state: StateCore) -> None:
    """Takes `{#id}` off the end of each heading, whose anchor it gives."""
    if "{" in state.src:
        for opening, inline in pairwise(state.tokens):
            if opening.type == "heading_open" and (found := _HEADING_ID.search(inline.content)):
                opening.meta["id"], inline.content = found[1], inline.content[: found.start()].rstrip()
