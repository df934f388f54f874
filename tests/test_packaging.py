"""Real Hatchling builds of a copy of the project. A stand-in npm keeps them quick and offline."""

import base64
import hashlib
import io
import json
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
VENDOR = "theme_overrides/assets/rebasely/vendor"
PACKAGE_FILES = {"dist/lib.js": b"draw()", "LICENSE": b"Do as you like."}
SHIPPED = {"chart.js": b"draw()", "chart.LICENSE.txt": b"Do as you like."}
WORKING_NPM = "shutil.copy(Path(__file__).with_name('package.tgz'), '.')"
BROKEN_NPMS = {
    "missing": (None, "npm is not on PATH"),
    "failing": ("sys.exit('E404 no such package')", "E404 no such package"),
    "hanging": ("time.sleep(600)", "npm took too long"),
    "silent": ("pass", "npm wrote no archive"),
    "garbling": ("Path('a.tgz').write_text('<html>')", "damaged archive"),
}


def integrity(content):
    return "sha384-" + base64.b64encode(hashlib.sha384(content).digest()).decode()


class Project:
    def __init__(self, folder):
        self.root = folder / "project"
        self.tools = folder / "tools"
        self.tools.mkdir()
        for part in ("plugin", "theme_overrides"):
            shutil.copytree(ROOT / part, self.root / part, ignore=shutil.ignore_patterns("__pycache__"))
        for part in ("pyproject.toml", "hatch_build.py", "README.md", "LICENSE", ".gitignore"):
            shutil.copy(ROOT / part, self.root)

    def pin(self, **changes):
        chart = {
            "package": "chart",
            "version": "1.0.0",
            "file": "dist/lib.js",
            "integrity": integrity(b"draw()"),
            "licence": "LICENSE",
        }
        pins = {"chart": chart | changes, "audit": chart | {"tests_only": True}}
        (self.root / "theme_overrides/libraries.json").write_text(json.dumps(pins))

    def set_npm(self, code):
        npm = self.tools / "npm"
        npm.unlink(missing_ok=True)
        if code is None:
            return
        script = self.tools / "npm.py"
        script.write_text(f"import shutil, sys, time\nfrom pathlib import Path\n{code}\n")
        npm.write_text(f'#!/bin/sh\nexec "{sys.executable}" "{script}"\n')
        npm.chmod(0o755)
        with tarfile.open(self.tools / "package.tgz", "w:gz") as archive:
            for name, content in PACKAGE_FILES.items():
                member = tarfile.TarInfo(f"package/{name}")
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))

    def python(self, *arguments, **variables):
        inherited = {name: value for name, value in os.environ.items() if "REBASELY" not in name}
        return subprocess.run(
            [sys.executable, *arguments],
            cwd=self.root,
            env=inherited | {"PATH": str(self.tools)} | variables,
            capture_output=True,
            text=True,
        )

    def build(self, target="wheel", **variables):
        return self.python("-m", "hatchling", "build", "--target", target, **variables)

    def shipped(self):
        [path] = self.root.glob("dist/*.whl")
        prefix = f"mkdocs_rebasely/{VENDOR}/"
        with zipfile.ZipFile(path) as wheel:
            names = wheel.namelist()
            assert "mkdocs_rebasely/theme_overrides/libraries.json" in names
            return {name.removeprefix(prefix): wheel.read(name) for name in names if name.startswith(prefix)}


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path)
    project.pin()
    project.set_npm(WORKING_NPM)
    return project


def test_release_wheel_holds_the_real_libraries_but_not_the_tests_own(tmp_path):
    project = Project(tmp_path)
    result = project.build(MKDOCS_REBASELY_RELEASE="1", PATH=os.environ["PATH"])
    assert result.returncode == 0, result.stderr
    shipped = project.shipped()
    pins = json.loads((ROOT / "theme_overrides/libraries.json").read_text())
    for_sites = {name: pin for name, pin in pins.items() if not pin.get("tests_only")}
    assert "mermaid" in for_sites
    assert "axe-core" not in for_sites
    files = {name + Path(pin["file"]).suffix: pin["integrity"] for name, pin in for_sites.items()}
    assert set(shipped) == {*files, *(f"{name}.LICENSE.txt" for name in for_sites)}
    assert {name: integrity(shipped[name]) for name in files} == files
    assert b"MIT" in shipped["mermaid.LICENSE.txt"]


def test_the_wheel_holds_the_skill(project):
    assert project.build().returncode == 0
    [path] = project.root.glob("dist/*.whl")
    skill = "mkdocs_rebasely/skills/rebasely/SKILL.md"
    with zipfile.ZipFile(path) as wheel:
        assert wheel.read(skill) == (ROOT / "plugin" / skill).read_bytes()


def test_sdist_builds_the_wheel(project, tmp_path):
    assert project.build("sdist").returncode == 0
    [sdist] = project.root.glob("dist/*.tar.gz")
    subprocess.run(["tar", "-xzf", sdist, "-C", tmp_path], check=True)
    project.root = tmp_path / sdist.name.removesuffix(".tar.gz")
    assert not (project.root / VENDOR).exists()
    assert project.build(MKDOCS_REBASELY_RELEASE="1").returncode == 0
    assert project.shipped() == SHIPPED


@pytest.mark.parametrize(("npm", "reason"), BROKEN_NPMS.values(), ids=BROKEN_NPMS)
def test_broken_npm_fails_a_release_but_not_an_install(project, npm, reason):
    project.set_npm(npm)
    wait = {"MKDOCS_REBASELY_NPM_TIMEOUT": "0.2"} if reason == "npm took too long" else {}

    release = project.build(MKDOCS_REBASELY_RELEASE="1", **wait)
    assert release.returncode == 1
    assert reason in release.stderr
    assert "Traceback" not in release.stderr
    assert not list(project.root.glob("dist/*"))

    install = project.build(**wait)
    assert install.returncode == 0
    assert reason in install.stderr
    assert project.shipped() == {}


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"integrity": integrity(b"other()")}, "not the one in libraries.json"),
        ({"integrity": integrity(b"other()"), "file": "gone.js"}, "has no file gone.js"),
    ],
)
def test_file_that_does_not_match_its_pin_is_never_shipped(project, change, reason):
    assert project.python("hatch_build.py").returncode == 0
    project.pin(**change)
    assert reason in project.build().stderr
    assert project.shipped() == {}


def test_altered_file_is_fetched_again(project):
    assert project.python("hatch_build.py").returncode == 0
    (project.root / VENDOR / "chart.js").write_text("altered()")
    assert project.build().returncode == 0
    assert project.shipped() == SHIPPED


def test_matching_file_needs_no_npm(project):
    assert project.python("hatch_build.py").returncode == 0
    project.set_npm(None)
    assert project.build(MKDOCS_REBASELY_RELEASE="1").returncode == 0
    assert project.shipped() == SHIPPED


def test_script_runs_without_hatchling_and_fails_when_a_library_is_missing(project):
    project.set_npm(None)
    result = project.python("-S", "hatch_build.py")
    assert result.returncode == 1
    assert result.stderr == "could not fetch chart@1.0.0: npm is not on PATH; install Node.js\n"
