"""The first notes."""

from .._repo.codeowners import code_owner
from .._repo.tree import WorkTree
from .rendering import render

_DEFAULT_OWNER = "maintainers"
_DECISION_ID = "0001-keep-knowledge-with-the-code"
_GUIDE_ID = "adding-a-note"


def first_notes(tree: WorkTree, folder: str) -> dict[str, str]:
    """The path and the text of the index, the first decision and a guide, which link to each other."""
    decision = f"{folder}/decisions/{_DECISION_ID}.md"
    owner = code_owner(tree, decision) or _DEFAULT_OWNER
    templates = {
        f"{folder}/index.md": "index.md",
        decision: "decision.md",
        f"{folder}/guides/{_GUIDE_ID}.md": "guide.md",
    }
    values = {"owner": owner, "decision_id": _DECISION_ID, "guide_id": _GUIDE_ID}
    return {path: render(template, **values) for path, template in templates.items()}
