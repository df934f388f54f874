"""GitHub's Markdown with `[[links]]`: what markdown-it needs added for it."""

import re
from bisect import bisect_left
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt, rules_inline
from markdown_it.ruler import RuleOptionsType
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.gfm import gfm_plugin

from ..._model.format import Syntax
from . import extensions, html, vault_rules
from .tables import table_rule

# `[[1]](url)` is a Markdown link whose label has brackets.
WIKI_LINK = re.compile(r"\[\[([^\[\]|`\n]{1,400})(?:\|([^\[\]]{0,400}))?\]\](?!\([^\s()]{1,2000}\))")
# In a vault it is that only before an address, and `[[T]](A2)` is a link with a remark.
_VAULT_LINK = re.compile(
    WIKI_LINK.pattern.partition("(?!")[0]
    + r"(?!\((?=[a-z]+:|[#/]|\.\.?/|[^\s()#]{1,2000}\.[a-zA-Z]{2,8}[#)])[^\s()]{1,2000}\))"
)
MAX_NESTING = 100
# Each opening bracket costs as many steps as brackets may nest within a label.
_MAX_LABEL_DEPTH = 6
_FOOTNOTE_REFERENCE = re.compile(r"\[\^([^ \n\]]{1,400})\]")
_BRACKET_RUN = re.compile(r"\[{32,}")

# Text runs on through a plain line end, and through a `w` that starts no address. Stopping there, as
# markdown-it does, more than doubles the time that prose takes.
_NO_STOP = r"(?<![^ ]\n(?![ \t]))(?<!w(?!ww\.))"


@cache
def parser(syntax: Syntax) -> MarkdownIt:
    # markdown-it drops what lies too deep in silence, so its limit must lie beyond ours.
    options = {"html": syntax.is_site_page, "xhtmlOut": False, "maxNesting": MAX_NESTING + 3}
    md = MarkdownIt("commonmark", options)
    md.use(gfm_plugin)
    md.options["inline_definitions"] = True
    md.options["wiki_link"] = _VAULT_LINK if syntax.is_vault else WIKI_LINK
    md.core.ruler.disable("footnote_tail")
    md.core.ruler.after("block", "block_facts", _block_facts)
    if not syntax.breaks_lines:
        md.inline.terminator_re = re.compile(md.inline.terminator_re.pattern + _NO_STOP)
    md.block.ruler.at("table", table_rule, {"alt": ["paragraph", "reference"]})
    md.block.ruler.before("table", "block_start", _block_start)
    md.block.ruler.before("table", "prose", _prose)
    md.block.ruler.before("html_block", "comment", _block_comment, {"alt": ["paragraph", "reference"]})
    md.inline.ruler.before("autolink", "comment", _inline_comment)
    md.inline.ruler.before("link", "brackets", _brackets)
    md.inline.ruler.before("link", "wiki_link", _wiki_link)
    md.inline.ruler.at("link", _locating(rules_inline.link, "link_open"))
    md.inline.ruler.at("image", _locating(rules_inline.image, "image"))
    md.inline.ruler.at("backticks", _code_span)
    md.inline.ruler.at("footnote_ref", _footnote_reference)
    interrupts: RuleOptionsType = {"alt": ["paragraph", "reference", "blockquote", "list"]}
    if syntax.is_mdx:
        md.disable("code")
    if syntax.is_site_page or syntax.has_admonitions:
        md.use(admon_plugin)
    if not syntax.is_site_page:
        md.inline.ruler.before("comment", "math", extensions.math_rule)
        md.block.ruler.before("fence", "math_block", extensions.math_block_rule, interrupts)
    if syntax.has_html:
        md.core.ruler.after("block", "heading_ids", extensions.heading_ids_rule)
        md.inline.ruler.after("autolink", "tag", html.tag_rule)
        md.block.ruler.before("html_block", "html_start", html.block_start_rule, interrupts)
    if syntax.is_vault:
        # A callout has more kinds than an alert, and a title. `paragraphs.callout` finds them in the tree.
        md.options["alerts"] = False
        md.inline.ruler.before("link", "transclusion", _transclusion)
        md.inline.ruler.push("highlight", vault_rules.highlight_rule)
        md.inline.ruler.push("caret", vault_rules.caret_rule)
        md.core.ruler.after("block", "task_marks", vault_rules.task_marks_rule)
    return md


def split_wiki_link(match: re.Match[str]) -> tuple[str, str, str]:
    """The target, the heading and the label. Outside a table too, the pipe may be escaped."""
    target, _, fragment = match[1].removesuffix("\\").partition("#")
    return target.strip(), fragment.strip(), " ".join((match[2] or "").split())


def _block_start(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    """Matches nothing. It is asked before each block, and notes where that starts."""
    state.env.setdefault("starts", {})[len(state.tokens)] = state.bMarks[first] + state.tShift[first]
    return False


def _block_facts(state: StateCore) -> None:
    """Notes each block's start and each list's tightness, and lists the footnotes for the inline rules."""
    for index, start in state.env.get("starts", {}).items():
        if index < len(state.tokens):
            state.tokens[index].meta["start"] = start
    lists: dict[int, Token] = {}
    state.env["footnote_labels"] = set()
    for token in state.tokens:
        if token.type.endswith("list_open"):
            lists[token.level] = token
        elif token.hidden and token.level - 2 in lists:
            lists[token.level - 2].meta["is_tight"] = True
        elif token.type == "footnote_reference_open":
            state.env["footnote_labels"].add(token.meta["label"].casefold())


def _footnote_reference(state: StateInline, silent: bool) -> bool:
    """As on GitHub, its label matches that of the footnote in any letter case."""
    match = _FOOTNOTE_REFERENCE.match(state.src, state.pos, state.posMax)
    if not match or match[1].casefold() not in state.env["footnote_labels"]:
        return False
    if not silent:
        state.push("footnote_reference", "", 0).content = match[1].casefold()
    state.pos = match.end()
    return True


def _code_span(state: StateInline, silent: bool) -> bool:
    """markdown-it's rule, with the position noted."""
    start, count = state.pos, len(state.tokens)
    is_match = rules_inline.backtick(state, silent)
    if len(state.tokens) > count:
        state.tokens[-1].meta = {"start": start, "end": state.pos}
    return is_match


def _brackets(state: StateInline, silent: bool) -> bool:
    """Passes over a long run of opening brackets as text, since only its last few can start a link."""
    if silent or not (run := _BRACKET_RUN.match(state.src, state.pos, state.posMax)):
        return False
    state.pending += state.src[state.pos : run.end() - _MAX_LABEL_DEPTH]
    state.pos = run.end() - _MAX_LABEL_DEPTH
    return True


def _wiki_link(state: StateInline, silent: bool) -> bool:
    # Links don't nest, so within the label of another this is text.
    if silent or state.linkLevel or state.src[state.pos] != "[":
        return False
    if not (match := state.md.options["wiki_link"].match(state.src, state.pos, state.posMax)):
        return False
    target, fragment, label = split_wiki_link(match)
    if not target and not fragment:
        return False
    token = state.push("wiki_link", "", 0)
    token.meta = {"parts": (target, fragment, label), "start": state.pos, "end": match.end()}
    state.pos = match.end()
    return True


def _transclusion(state: StateInline, silent: bool) -> bool:
    """`![[name]]`."""
    if not state.src.startswith("![[", state.pos):
        return False
    state.pos += 1
    if is_match := _wiki_link(state, silent):
        state.tokens[-1].meta["start"] -= 1
        state.tokens[-1].markup = "!"
    else:
        state.pos -= 1
    return is_match


def _locating(rule: Callable[[StateInline, bool], bool], kind: str) -> Callable[[StateInline, bool], bool]:
    """Wraps markdown-it's rule for links or images, to note their positions, which it does not keep."""
    opening = "![" if kind == "image" else "["

    def located(state: StateInline, silent: bool) -> bool:
        start, first_new = state.pos, len(state.tokens)
        if not state.src.startswith(opening, start) or not _closes(state, "]"):
            return False
        if silent and state.level > _MAX_LABEL_DEPTH:
            state.pos = state.posMax
            return True
        if not rule(state, silent):
            return False
        if not silent:
            label_end = state.md.helpers.parseLinkLabel(state, start + len(opening) - 1)
            token = next(added for added in state.tokens[first_new:] if added.type == kind)
            token.meta |= {"start": start, "label_end": label_end, "end": state.pos}
        return True

    return located


def _closes(state: StateInline | StateBlock, closer: str, start: int | None = None) -> int:
    """The end of the next `closer`, or 0. It is remembered, or a run of openers would be quadratic."""
    start = getattr(state, "pos", 0) if start is None else start
    searched_from, found = vars(state).get(closer, (len(state.src) + 1, -1))
    if start < searched_from or 0 <= found < start:
        found = state.src.find(closer, start)
        vars(state)[closer] = (start, found)
    return found + len(closer) if found >= 0 else 0


def _inline_comment(state: StateInline, silent: bool) -> bool:
    if not state.src.startswith("<!--", state.pos):
        return False
    end = _closes(state, "-->", state.pos + 2)
    if not 0 < end <= state.posMax:
        return False
    if not silent:
        state.push("comment", "", 0).meta = {"start": state.pos, "end": end}
    state.pos = end
    return True


def _block_comment(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    start = state.bMarks[first] + state.tShift[first]
    if not state.src.startswith("<!--", start) or state.is_code_block(first):
        return False
    end = _closes(state, "-->", start + 2)
    last = bisect_left(state.eMarks, end)
    if not end or last >= limit or state.sCount[last] < state.blkIndent:
        return False
    rest = state.src[end : state.eMarks[last]].strip()
    if rest and last == first:
        return False  # The start of a paragraph, whose inline rules drop the comment.
    if not silent:
        state.line = last + 1
        state.push("comment", "", 0).meta = {"start": start, "end": end}
        if rest:
            _push_paragraph(state, rest, last)
    return True


def _prose(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    """Takes lines that all start with a letter as a paragraph. Skipping the other rules saves a quarter."""
    last = first
    while last < state.lineMax and not state.isEmpty(last):
        if (
            state.sCount[last] != state.blkIndent
            or not state.src[state.bMarks[last] + state.tShift[last]].isalpha()
        ):
            return False
        last += 1
    state.line = last
    _push_paragraph(state, state.getLines(first, last, state.blkIndent, False).strip(" \t\n"), first)
    return True


def _push_paragraph(state: StateBlock, text: str, first: int) -> None:
    state.push("paragraph_open", "p", 1).map = [first, state.line]
    inline = state.push("inline", "", 0)
    inline.content, inline.map, inline.children = text, [first, state.line], []
    state.push("paragraph_close", "p", -1)
