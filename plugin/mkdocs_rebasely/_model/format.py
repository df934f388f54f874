"""How the checks, the resolver and the pages treat a base, which depends on its folder format."""

from collections.abc import Mapping

from msgspec import Struct, field

from .findings import RULES, Severity

LENIENT_LEVELS = dict.fromkeys(RULES.keys() - {"unreadable", "limit", "url-clash"}, Severity.WARNING)
"""Notes that were written for another tool fail a build only if they can't be published."""


class Syntax(Struct, frozen=True):
    """What a format's Markdown has besides GitHub's own, `[[links]]` and math."""

    has_html: bool = False
    """The HTML that GitHub allows. Otherwise all HTML is text."""
    is_vault: bool = False
    """Obsidian's embeds, callouts, highlights, comments and block names."""
    has_vault_comments: bool = False
    """It has `%% comments %%`, though it may be no vault."""
    breaks_lines: bool = False
    """Each end of a line in a paragraph shows."""
    is_site_page: bool = False
    """One of the site's own pages, which may have any HTML, and indented admonitions."""
    has_admonitions: bool = False
    """What is indented below `!!! note` is text, as on the site's own pages."""
    is_mdx: bool = False
    """Indenting makes no code block."""


GITHUB = Syntax()


class FormatHints(Struct, frozen=True):
    """Advice in a format's own terms, so that a hint never names a key that the format doesn't have."""

    described: str = "the code that it describes"
    name_successor: str = "Add `superseded-by: <id>`."
    correct_successor: str = "Give the whole id of the decision that replaces it."
    match_status: str = "Write `status: superseded`, or remove `superseded-by`."
    end_loop: str = "Remove `superseded-by` from the decision that is in force."
    add_link: str = "Add `[[{id}]]` where a reader would want it."
    correct_link: str = "Write the note, correct the name, or put the brackets in backticks."
    add_note: str = "Add a note"


class FormatRules(Struct, frozen=True, eq=False):
    """The part of a format that outlasts reading. The defaults suit a plain folder of linked notes."""

    name: str
    hints: FormatHints = FormatHints()
    max_levels: Mapping[str, Severity] = field(default_factory=LENIENT_LEVELS.copy)
    """The most severe that each rule is, unless the user's `checks` say otherwise."""
    syntax: Syntax = Syntax(has_html=True, is_vault=True)
    has_exact_links: bool = False
    """A link gives an exact id or path. Otherwise it may differ in case, or omit `.md`."""
    has_fixed_layout: bool = False
    """The format prescribes its folder, the three types of note and their keys, and a full index."""
    has_only_decisions: bool = False
    """Its notes are decision records, and a new one may follow the style of the latest."""
    has_status_in_text: bool = True
    """A note's text may give its status and successor, in free words."""
    reviewed_key: str = "reviewed"
    archive_folder: str = ""
    """The name of a folder that is not read, and to which a decision may be moved."""
