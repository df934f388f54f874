"""Finds the commit that a branch started from."""

from ..._model.findings import UsageError
from ..._repo.git import Git, GitError, GitMissingError

_FETCH_ALL = (
    "Run `git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'`; "
    "with actions/checkout, set `fetch-depth: 0`."
)


def find_merge_base(git: Git, revision: str) -> str:
    """The id of the commit where HEAD and a revision parted. Raises `UsageError`."""
    try:
        is_shallow = git.run("rev-parse", "--is-shallow-repository").strip() == b"true"
    except GitMissingError as error:
        raise cannot_compare(revision, str(error), "Install git, and put it on the PATH.") from error
    except GitError as error:
        raise cannot_compare(revision, f"git says: {error}", "Mend that, or use a fresh clone.") from error
    head, commit = _commit(git, "HEAD"), _commit(git, revision)
    if not head:
        raise cannot_compare(revision, "this branch has no commits", "Commit first.")
    if not commit:
        if _commit(git, f"origin/{revision}"):
            raise cannot_compare(revision, "git knows no such commit", f"Did you mean `origin/{revision}`?")
        if is_shallow:
            raise cannot_compare(revision, "this shallow clone has no such commit", _FETCH_ALL)
        fix = "Name one branch, tag or commit, such as `origin/main`; `git fetch` it if it is not here yet."
        raise cannot_compare(revision, "git knows no such commit", fix)
    # In the middle of a merge, the working tree already holds what is being merged in.
    if merge_base := git.answer("merge-base", commit, head, *filter(None, [_commit(git, "MERGE_HEAD")])):
        return merge_base
    if is_shallow:
        raise cannot_compare(revision, "this shallow clone lacks its merge base with HEAD", _FETCH_ALL)
    fix = "Name the branch that this one started from."
    raise cannot_compare(revision, "it shares no history with HEAD, so there is no merge base", fix)


def cannot_compare(revision: str, reason: str, fix: str) -> UsageError:
    return UsageError(f"Can't compare with `{revision}`: {reason}. {fix}")


def _commit(git: Git, revision: str) -> str:
    """A revision's commit, or nothing. A name that git would take for an option or a negation has none."""
    is_name = revision.isprintable() and not revision.startswith(("-", "^"))
    return git.answer("rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}") if is_name else ""
