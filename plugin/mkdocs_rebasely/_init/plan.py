"""Settles which files are missing, and what to say about the rest."""

import os
import re
from pathlib import Path

from msgspec import Struct

from .._model.files import relative_path
from .._model.findings import Finding, UsageError
from .._model.options import Options
from .._model.yaml_text import scalar
from .._read.code.deployment.wrangler import is_sample
from .._read.code.files.paths import ancestors
from .._read.code.languages import is_test
from .._read.formats.mage_discovery import find_mage
from .._read.formats.rebasely import FOLDER_NAMES, REBASELY
from .._read.formats.rebasely.architecture import MAX_COMPONENTS
from .._read.site.config import SiteConfig, read_site_config
from .._read.site.options import parse_options
from .._repo.text import MARKDOWN_SUFFIXES, files_ending
from .._repo.tree import WorkTree
from .docs import docs_lines, docs_remark, find_docs
from .draft import DraftMap
from .inventory import RepoInventory
from .notes import first_notes
from .other_folders import OtherFolder, other_folders
from .site import (
    docs_obstacle,
    free_folder,
    free_prefix,
    plugin_entry,
    plugin_lines,
    plugin_options,
    site_config,
)
from .system import draft_system

_SITE_FILES = ("mkdocs.yml", "mkdocs.yaml")


class InitPlan(Struct):
    files: dict[str, str] = {}
    """Each path from the root, with its text."""
    remarks: list[str] = []
    findings: list[Finding] = []
    system: DraftMap | None = None
    """The map, if it is among the files."""
    site_file: str = "mkdocs.yml"
    site_dir: str = ""
    """Set with a new mkdocs.yml."""
    prefix: str = ""
    addition: tuple[str, list[str]] | None = None
    """What an existing mkdocs.yml lacks, and where."""
    base_options: list[str] = []
    """The lines that name bases in other formats."""
    docs: dict[str, int] = {}
    """The patterns for `also_check`, each with its number of pages."""

    @property
    def options(self) -> list[str]:
        return [*self.base_options, *docs_lines(self.docs), *plugin_options(self.prefix)]


def make_plan(root: Path) -> InitPlan:
    """The files that a repository lacks, and what to tell the user. Raises `UsageError`."""
    tree, plan = WorkTree(root), InitPlan()
    site = _existing_site(tree, plan)
    options = parse_options(site.plugin or {}, site.folder, site.file.name) if site else Options(root)
    base, others = options.bases[0], list(other_folders(tree))
    plan.docs = {} if options.also_check else find_docs(tree, others)
    if plan.docs:
        plan.remarks.append(docs_remark(plan.docs))
        if site and site.plugin is not None:
            plan.addition = "among the options of `rebasely`", docs_lines(plan.docs)
    if base.name or base.root not in (None, root) or base.format not in ("", REBASELY.rules.name):
        plan.remarks.append(f"{plan.site_file} already names a knowledge base, so no other was started.")
        return plan
    repo = RepoInventory(tree, options.wrangler)
    has_new_notes = False
    is_new = not any(os.path.lexists(root / name) for name in FOLDER_NAMES)
    if is_new and find_mage([root]):
        plan.remarks.append("A .rebasely/ would hide the mage knowledge base here, so none was started.")
        folder = ""
    elif is_new and len(others) == 1 and (not repo.code or _is_mostly_records(repo, others[0])):
        # The repository is there for these notes, so the site is theirs.
        found = f"{others[0].content} in {others[0].path}/ and {'little' if repo.code else 'no'} code"
        plan.remarks.append(f"There are {found}, so no .rebasely/ was started.")
        where = relative_path(root / others[0].path, (root / plan.site_file).parent)
        folder, plan.base_options = "", [f"format: {others[0].format}", f"root: {scalar(where)}"]
    else:
        if kb := _empty_folder(tree, "kb", r".*\.md"):
            has_new_notes = _add(root, plan, first_notes(tree, kb))
        _add_map(repo, plan)
        folders = (n for n in FOLDER_NAMES if (root / n).is_dir() or any(p.startswith(n) for p in plan.files))
        if not (folder := next(folders, "")):
            raise UsageError(f"{root / FOLDER_NAMES[0]} is not a folder. Move it away, then run this again.")
    docs = relative_path(site.docs_dir, root) if site else "docs"
    vault = next((other for other in others if other.format == "notes" and other.overlaps(docs)), None)
    if not site:
        _add_site(repo, plan, folder, vault)
    elif vault and not plan.base_options:
        plan.remarks.append(
            f"MkDocs publishes all of {docs}/, private notes too, until `bases` lists {vault.path}/."
        )
        if site.plugin is None:
            plan.base_options = _bases(others, root, plan)
    if site and site.plugin is None:
        plan.prefix = free_prefix(site.docs_dir)
        plan.addition = plugin_lines(site, plan.options)
    if (has_new_notes or vault) and others and not plan.base_options:
        found = " and ".join(f"{other.content} in {other.path}/" for other in others)
        advice = f"To publish them too, give the plugin's entry in {plan.site_file} these options:"
        entry = plugin_entry([*plan.options, *_bases(others, root, plan)])
        plan.remarks += [f"There are {found}. {advice}", "", *entry]
    return plan


def _is_mostly_records(repo: RepoInventory, other: OtherFolder) -> bool:
    """Whether records fill the repository, which has only a few scripts or experiments besides."""
    pages = files_ending(repo.tree.files, ".", MARKDOWN_SUFFIXES)
    return (other.format, other.path) == ("adr", ".") and len(pages) > 3 * len(repo.code)


def _existing_site(tree: WorkTree, plan: InitPlan) -> SiteConfig | None:
    """The mkdocs.yml in the root, or else one in a folder such as website/ that has no base of its own."""
    nested = (
        path
        for path in tree.files.paths
        if path.partition("/")[2] in _SITE_FILES
        and not (is_test(path) or is_sample(path))
        and not any((tree.root / path).with_name(name).exists() for name in FOLDER_NAMES)
    )
    for path in (*_SITE_FILES, *nested):
        if os.path.lexists(tree.root / path):
            plan.site_file = path
            return read_site_config(tree.root / path)
    return None


def _bases(others: list[OtherFolder], root: Path, plan: InitPlan) -> list[str]:
    """The option that publishes them. It replaces the default base, so it must list that too."""
    start = (root / plan.site_file).parent
    lines = ["bases:", f"  - {{ root: {scalar(relative_path(root, start))}, name: project }}"]
    for other in others:
        path = scalar(relative_path(root / other.path, start))
        lines.append(f"  - {{ root: {path}, name: {other.name}, format: {other.format} }}")
    return lines


def _add_map(repo: RepoInventory, plan: InitPlan) -> None:
    if not (folder := _empty_folder(repo.tree, "architecture", r"system\.ya?ml")):
        return
    system, plan.findings = draft_system(repo)
    if not system.components:
        plan.remarks.append(
            "There is no code or wrangler config to draw a map from. Run this again when there is."
        )
    elif len(system.components) > MAX_COMPONENTS:
        plan.remarks.append(f"A map holds {MAX_COMPONENTS:,} components at most. Use `--root` for a part.")
    elif _add(repo.tree.root, plan, {f"{folder}/system.yaml": system.text()}):
        plan.system = system


def _empty_folder(tree: WorkTree, part: str, content: str) -> str:
    """The folder for `kb` or `architecture`, unless a file that matches `content` is there already."""
    folders = [f"{name}/{part}" for name in FOLDER_NAMES]
    names = (name for folder in folders for _, _, files in os.walk(tree.root / folder) for name in files)
    if any(re.fullmatch(content, name, re.IGNORECASE) for name in names):
        return ""
    return next((folder for folder in folders if tree.files.is_folder(tree.follow(folder))), folders[0])


def _add_site(repo: RepoInventory, plan: InitPlan, folder: str, vault: OtherFolder | None) -> None:
    """Plans a mkdocs.yml. `folder` may stand in for docs/, if it is not empty. `vault` overlaps docs/."""
    root = repo.tree.root
    if vault:
        if not plan.base_options and (root / "docs").is_dir():
            reason = f"MkDocs would publish the private notes of {vault.path}/"
            plan.remarks.append(f"docs/ is not part of the site: {reason}, unless `bases` lists it.")
    elif (obstacle := docs_obstacle(root)) is None:
        folder, plan.prefix = "docs", free_prefix(root / "docs")
    elif obstacle:
        plan.remarks.append(f"docs/ is not part of the site, as {obstacle}. Set `docs_dir: docs` to add it.")
    if not folder:
        # MkDocs needs a folder of pages, and in mage's own it would publish what mage keeps private.
        folder = free_folder(root, "docs", "docs-site")
        plan.files[f"{folder}/.gitkeep"] = ""
    # A build empties its folder, so that must not be one that holds anything else.
    plan.site_dir = free_folder(root, "site", "site-docs")
    plan.files["mkdocs.yml"] = site_config(repo, folder, plan.site_dir, plan.options)


def _add(root: Path, plan: InitPlan, files: dict[str, str]) -> bool:
    """Plans all of the files or none, as they may link to each other, and says which it did."""
    for place in dict.fromkeys(step for path in files for step in (*reversed(list(ancestors(path))), path)):
        is_in_the_way = os.path.lexists(root / place) and (place in files or not (root / place).is_dir())
        if (root / place).is_symlink() or is_in_the_way:
            what = "a symbolic link" if (root / place).is_symlink() else "in the way"
            plan.remarks.append(f"{next(iter(files))} was not written, as {place} is {what}.")
            return False
    plan.files |= files
    return True
