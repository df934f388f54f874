import pytest

CRATES = {name: {"kind": "library", "owns": [f"{name}/**"]} for name in ("app", "lib")}
WORKSPACE = {
    "Cargo.toml": '[workspace]\nmembers = ["*"]\n[workspace.dependencies]\nshared = { path = "lib", package = "my-lib" }',
    "lib/Cargo.toml": '[package]\nname = "my-lib"',
    "lib/src/lib.rs": "pub fn f() {}",
}
DEPENDS = '[dependencies]\nmy-lib = { path = "../lib" }'


@pytest.mark.parametrize(
    ("manifest", "code", "verdict"),
    [
        (DEPENDS, "use my_lib::f;", "requires"),
        (DEPENDS, "use {std::fmt, ::my_lib::{self as l}};", "requires"),
        (DEPENDS, "extern crate my_lib;", "requires"),
        (DEPENDS, 'fn main() { println!("{}", my_lib::f()); }', "requires"),
        (DEPENDS, "#[derive(my_lib::Thing)] struct A;", "requires"),
        ('[dependencies]\nother = { path = "../lib", package = "my-lib" }', "use other::f;", "requires"),
        ("[dependencies]\nshared.workspace = true", "use shared::f;", "requires"),
        ("[target.'cfg(unix)'.dependencies]\nmy-lib.path = \"../lib\"", "use my_lib::f;", "requires"),
        (DEPENDS, "#[cfg(not(test))] use my_lib::f;", "requires"),
        (DEPENDS, "#[cfg(test)] mod tests { use my_lib::f; }\nfn a() { my_lib::f() }", "requires"),
        (DEPENDS, "#[cfg(test)]\n// Why.\nmod tests { use my_lib::f; }", "supports"),
        (DEPENDS, "#[tokio::test] async fn a() { my_lib::f() }", "supports"),
        (DEPENDS, '// my_lib::f\nconst A: &str = "use my_lib::f;";', "supports"),
        (DEPENDS, "mod my_lib {}\nuse my_lib::f;", "supports"),
        (DEPENDS.replace("[dep", "[dev-dep"), "use my_lib::f;", "supports"),
        ('[dependencies]\nmy-lib = "1"', "use my_lib::f;", "nothing"),
    ],
)
def test_between_crates(mapped, manifest, code, verdict):
    files = {"app/Cargo.toml": f'[package]\nname = "app"\n{manifest}', "app/src/main.rs": code}
    assert mapped.write(WORKSPACE | files).verdict(CRATES, "app", "lib") == verdict


MODULES = {name: {"kind": "library", "owns": [f"src/{name}/**"]} for name in ("api", "db")}
CRATE = {
    "Cargo.toml": '[package]\nname = "shop"',
    "src/lib.rs": 'pub mod api;\npub mod store;\n#[path = "db/old.rs"]\nmod legacy;',
    "src/store.rs": '#[path = "db/mod.rs"]\npub mod db;',
    "src/db/mod.rs": "pub mod pool;",
    "src/db/pool.rs": "",
    "src/db/old.rs": "",
    "src/api/mod.rs": "mod routes;\n#[cfg(test)]\nmod support;",
    "src/api/routes.rs": "",
    "src/api/support.rs": "",
}


@pytest.mark.parametrize(
    ("path", "code", "verdict"),
    [
        ("routes.rs", "use crate::store::db::pool::Pool;", "requires"),
        ("routes.rs", "use crate::{api, store::{db::*}};", "requires"),
        ("routes.rs", "fn a() { super::super::legacy::f() }", "requires"),
        ("routes.rs", "mod inner { use super::super::super::legacy; }", "requires"),
        ("routes.rs", "use crate::store as s;\nfn a() { s::db::open() }", "requires"),
        ("support.rs", "use crate::store::db;", "supports"),
        ("routes.rs", "use crate::store::Thing; use std::db;", "supports"),
        ("routes.rs", "use super::support;", "nothing"),
    ],
)
def test_between_the_modules_of_a_crate(mapped, path, code, verdict):
    assert mapped.write(CRATE | {f"src/api/{path}": code}).verdict(MODULES, "api", "db") == verdict


@pytest.mark.parametrize(
    ("edition", "code", "verdict"),
    [
        ("", "use db::Pool;", "requires"),
        ('edition = "2015"', "fn a() { ::db::open() }", "requires"),
        ("", "mod db {}\nfn a() { db::open() }", "nothing"),
        ('edition = "2021"', "use db::Pool;", "nothing"),
        ('edition.workspace = true\n[workspace.package]\nedition = "2018"', "use db::Pool;", "nothing"),
    ],
)
def test_paths_start_at_the_root_in_the_2015_edition(mapped, edition, code, verdict):
    files = {"Cargo.toml": f'[package]\nname = "shop"\n{edition}', "src/lib.rs": "mod api;\nmod db;"}
    mapped.write(files | {"src/db/mod.rs": "", "src/api/mod.rs": code})
    assert mapped.verdict(MODULES, "api", "db") == verdict


@pytest.mark.parametrize("name", ["unix", "windows", "sys"])
def test_a_module_has_a_file_for_each_platform(mapped, name):
    declaration = '#[cfg_attr(unix, path = "unix.rs")]\n#[cfg_attr(any(windows, a = "b"), path = "windows.rs")]\nmod sys;'
    files = {f"src/api/{platform}.rs": "" for platform in ("unix", "windows", "sys")}
    files |= {"src/lib.rs": "mod api;\nmod db;", "src/api/mod.rs": declaration, "src/db/mod.rs": ""}
    mapped.write(files | {"Cargo.toml": CRATE["Cargo.toml"], f"src/api/{name}.rs": "use crate::db;"})
    assert mapped.verdict(MODULES, "api", "db") == "requires"
    mapped.write({f"src/api/{name}.rs": "", "src/db/mod.rs": "use crate::api::sys::Handle;"})
    assert mapped.verdict(MODULES, "db", "api") == "requires"


@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        ('fn a(env: Env) { env.kv("CACHE")?; }', "requires"),
        ('fn a() { router.get(|_, ctx| ctx\n  .kv(\n"CACHE")); }', "requires"),
        ('const NAME: &str = "CACHE";\nfn a(env: Env) { env.kv(NAME); }', "supports"),
        ('// env.kv("CACHE")\n#[test] fn a() { env.kv("CACHE"); }', "nothing"),
    ],
)
def test_a_workers_bindings(mapped, code, verdict):
    config = 'main = "build/worker/shim.mjs"\n[[kv_namespaces]]\nbinding = "CACHE"\nid = "1"'
    mapped.write({"Cargo.toml": '[package]\nname = "w"', "src/lib.rs": code, "wrangler.toml": config})
    components = {"w": {"kind": "worker", "owns": ["src"]}, "cache": {"kind": "kv", "binding": "CACHE"}}
    assert mapped.verdict(components, "w", "cache") == verdict
