import pytest

MAP = {name: {"kind": "library", "owns": [f"{name}/**"]} for name in ("app", "lib")}
ONE_MODULE = {"go.mod": 'module "example.com/shop" // Ours.\n\ngo 1.24\n', "lib/a.go": "package lib\n"}
TWO_MODULES = {
    "app/go.mod": "module example.com/app\n",
    "lib/go.mod": "module example.com/lib/v2\n",
    "lib/db/a.go": "package db\n",
}


@pytest.mark.parametrize(
    ("path", "text", "verdict"),
    [
        ("a.go", 'package app\nimport "example.com/shop/lib"', "requires"),
        ("a.go", 'package app\nimport (\n\t"fmt"\n\t// Why.\n\t_ `example.com/shop/lib`\n)', "requires"),
        ("a_windows.go", '//go:build windows\n\npackage app\nimport l "example.com/shop/lib"', "requires"),
        ("a_test.go", 'package app\nimport "example.com/shop/lib"', "supports"),
        ("job_spec.go", 'package app\nimport "example.com/shop/lib"', "requires"),
        ("vendor/a.go", 'package vendor\nimport "example.com/shop/lib"', "requires"),
        ("gen.go", '//go:build ignore\n\npackage main\nimport "example.com/shop/lib"', "supports"),
        ("a.go", 'package app\nimport "example.com/shopping/lib"', "nothing"),
        ("a.go", 'package app\n// import "example.com/shop/lib"\nvar a = "example.com/shop/lib"', "nothing"),
    ],
)
def test_imports_within_a_module(mapped, path, text, verdict):
    assert mapped.write(ONE_MODULE | {f"app/{path}": text}).verdict(MAP, "app", "lib") == verdict


@pytest.mark.parametrize(
    ("module", "files", "verdict"),
    [
        ("example.com/lib/v2", {"go.work": "go 1.24\nuse (\n\t./app\n\t./lib // Shared.\n)\n"}, "requires"),
        ("other.org/x", {"app/go.mod": "module a\nreplace other.org/x v1.0.0 => ../lib\n"}, "requires"),
        ("other.org/x", {"go.work": "use ./app\nreplace (\n\tother.org/x => ./lib\n)\n"}, "requires"),
        ("example.com/lib/v2", {}, "supports"),
        ("other.org/x", {"app/go.mod": "module a\nreplace other.org/x => fork.org/x v1.0.0\n"}, "nothing"),
    ],
)
def test_imports_between_modules(mapped, module, files, verdict):
    mapped.write(TWO_MODULES | files | {"app/a.go": f'package app\nimport "{module}/db"'})
    assert mapped.verdict(MAP, "app", "lib") == verdict


@pytest.mark.parametrize("path", ["_old.go", ".old.go", "_examples/a.go", "vendor/x.org/y/a.go"])
def test_what_go_list_passes_over_is_no_evidence(mapped, path):
    files = {"app/a.go": "package app\n", f"app/{path}": 'package app\nimport "example.com/shop/lib"'}
    assert mapped.write(ONE_MODULE | files).verdict(MAP, "app", "lib") == "nothing"


def test_a_package_is_its_own_files_and_not_the_folders_below(mapped):
    files = {"app/a.go": 'package app\nimport "example.com/shop/lib"', "lib/db/a.go": "package db\n"}
    components = MAP | {
        "lib": {"kind": "library", "owns": ["lib/*"]},
        "db": {"kind": "library", "owns": ["lib/db"]},
    }
    assert mapped.write(ONE_MODULE | files).verdict(components, "app", "lib") == "requires"


def test_files_of_one_package_need_no_import(mapped):
    components = {name: {"kind": "library", "owns": [f"lib/{name}.go"]} for name in "ab"}
    assert (
        mapped.write(ONE_MODULE | {"lib/b.go": "package lib\n"}).verdict(components, "a", "b") == "supports"
    )


def test_an_unreadable_manifest_is_the_only_finding(mapped):
    mapped.write(ONE_MODULE | {"go.mod": b"\xff", "app/a.go": 'package app\nimport "example.com/shop/lib"'})
    assert mapped.map(MAP | {"app": MAP["app"] | {"talks_to": ["lib"]}}).summary() == [
        "warning unreadable go.mod"
    ]
