"""Compares the connections that `check` finds with those that a language's own tools find.

Usage: python benchmarks/oracles.py ORACLE.json CLONE [ORACLE.json CLONE]...

An oracle is `{commit, components: {name: [pattern]}, required: [[from, to]], allowed: [[from, to]]}`. A
required pair must be reported while the map lacks it. An allowed pair may be, and neither is unused once it
is declared. CLONE is a repository that has the commit. It is only read.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

from running import PROGRAMS

Pairs = set[tuple[str, str]]


def reported(folder: Path, components: dict[str, list[str]], declared: Pairs, rule: str) -> Pairs:
    """The pairs that a rule reports, on a map that declares some."""
    entries = {
        name: {
            "kind": "library",
            "owns": owns,
            "talks_to": [to for source, to in sorted(declared) if source == name],
        }
        for name, owns in components.items()
    }
    system = folder / ".rebasely/architecture/system.yaml"
    system.parent.mkdir(parents=True, exist_ok=True)
    system.write_text(json.dumps({"components": entries}, indent=1))
    config = folder.parent / "mkdocs.yml"
    config.write_text(f"plugins:\n- rebasely: {{root: {folder.name}}}\n")
    command = [PROGRAMS / "mkdocs-rebasely", "arch", "check", "--format=json", "-f", config]
    findings = json.loads(subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=False).stdout)[
        "findings"
    ]
    return {tuple(finding["subject"].split(" -> ")) for finding in findings if finding["rule"] == rule}


def measure(oracle_file: Path, clone: Path) -> None:
    oracle = json.loads(oracle_file.read_text())
    required, allowed = ({tuple(pair) for pair in oracle[key]} for key in ("required", "allowed"))
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary, "work")
        subprocess.run(
            ["git", "clone", "--quiet", "--shared", "--no-checkout", clone.resolve(), folder], check=True
        )
        subprocess.run(["git", "checkout", "--quiet", oracle["commit"]], cwd=folder, check=True)
        found = reported(folder, oracle["components"], set(), "undeclared-connection")
        unused = reported(folder, oracle["components"], required | allowed, "unused-connection")
    faults = {"missed": required - found, "false": found - required - allowed, "called unused": unused}
    counts = ", ".join(f"{len(pairs)} {fault}" for fault, pairs in faults.items())
    print(f"{oracle_file.stem}: {len(required & found)} of {len(required)} found, {counts}")
    for fault, pairs in faults.items():
        for source, target in sorted(pairs):
            print(f"    {fault}: {source} -> {target}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("paths", nargs="+", type=Path, metavar="ORACLE.json CLONE")
    paths = parser.parse_args().paths
    if len(paths) % 2:
        parser.error("each oracle needs a clone")
    for oracle_file, clone in zip(paths[::2], paths[1::2], strict=True):
        measure(oracle_file, clone)


if __name__ == "__main__":
    main()
