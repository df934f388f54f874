import pytest

MAP = {name: {"kind": "library", "owns": [f"{name}/**"]} for name in ("app", "lib")}
APP, LIB = "app/src/main/java/", "lib/src/main/java/"
LIBRARY = {
    f"{LIB}shop/db/Store.java": "package shop.db;\npublic class Store { public static final int MAX = 1; public static class Row {} }\nclass Queue {}",
    f"{LIB}shop/db/helpers.kt": "package shop.db\nfun connect() = 1\nfun String.quoted() = this\noperator fun Store.plus(a: Int) = 1\nprivate fun hidden() = 1\ninternal class Result\n",
    f"{LIB}shop/db/Names.kt": '@file:JvmName("Naming")\npackage shop.db\n@Retention(SOURCE)\nannotation class Primary\n@Suppress("a")\nfun name() = 1\n',
}


def pom(name, *needs, parent=""):
    dependencies = "".join(f"<dependency><artifactId>{need}</artifactId></dependency>" for need in needs)
    return f'<?xml version="1.0"?>\n<project xmlns="http://maven.apache.org/POM/4.0.0"><parent><artifactId>{parent}</artifactId></parent><artifactId>{name}</artifactId><dependencies>{dependencies}</dependencies></project>'


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("import shop.db.Store; class A { Store store; }", "requires"),
        ("import shop.db.Store.Row; class A { List<Row> rows; }", "requires"),
        ("import shop.db.*; class A extends Store {}", "requires"),
        ("import shop.db.*; class A { Object a = Store::new; }", "requires"),
        ("import shop.db.*; @Primary class A {}", "requires"),
        ("import static shop.db.Store.MAX; class A { int a = MAX; }", "requires"),
        ("import static shop.db.Store.*; class A { int a = MAX; }", "requires"),
        ("class A { shop.db.Store store; }", "requires"),
        ("class A {\n// Why.\nint a = shop.db.Store.MAX; }", "requires"),
        ("import shop.db.HelpersKt; class A { int a = HelpersKt.connect(); }", "requires"),
        ("class A { int a = shop.db.Naming.name(); }", "requires"),
        ("import shop.db.Store; /** {@link Store} */ class A {}", "supports"),
        ("import shop.db.*; class A { class B { class Store {} } Store store; }", "requires"),
        ("import shop.db.*; class A { <Store> void b(Store a) {} Store c; }", "requires"),
        ("import shop.db.*; class A { enum B { Store } int c = Store.MAX; }", "requires"),
        ("import shop.db.*; class A { boolean b = c instanceof Store(int d); }", "requires"),
        ("class A { void b(int shop) {} int c = shop.db.Store.MAX; }", "requires"),
        ("import shop.db.*; class A { void b(String Store) { if (c) { Store.length(); } } }", "supports"),
        ("import shop.db.*; class A extends B { Store a; } class B { class Store {} }", "supports"),
        ("import shop.db.*; import java.util.*; class A { Queue<A> a; }", "supports"),
        ("import shop.db.*; class A {}", "supports"),
        ("import shop.db.*; import other.Store; class A { Store store; }", "supports"),
        ("import shop.db.*; class A<Store> { Store store; }", "supports"),
        ("import shop.db.*; class A { class Store {} Store store; }", "supports"),
        ('class A { Store store; String a = "shop.db.Store"; } // shop.db.Store', "nothing"),
        ("import shop.db.generated.Query; class A { Query query; }", "nothing"),
        ("class A { Shop shop; int a = shop.db.Store.MAX; }", "nothing"),
    ],
)
def test_names_in_java(mapped, text, verdict):
    mapped.write(LIBRARY | {f"{APP}A.java": f"package shop.app;\n{text}"})
    assert mapped.verdict(MAP, "app", "lib") == verdict


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("import shop.db.Store\nclass A { val store = Store() }", "requires"),
        ("import shop.db.Store as Db\nfun a(db: Db) {}", "requires"),
        ('import shop.db.quoted\nval a = "a".quoted()', "requires"),
        ('import shop.db.connect\nval a = "$connect"', "requires"),
        ("import shop.db.plus\nval a = b + 1", "requires"),
        ("import shop.db.Primary\n@Primary fun a() {}", "requires"),
        ("import shop.db.*\nval a = connect()", "requires"),
        ("import shop.db.*\nval a = ::connect", "requires"),
        ("import shop.db.*\nval a = b?.quoted()", "requires"),
        ("import shop.db.*\nclass A(val a: Any = Store)", "requires"),
        ("val a = shop.db.connect()", "requires"),
        ("import shop.db.*\nfun a() { val connect = 1 }\nval b = connect()", "requires"),
        ("import shop.db.*\nclass A {\nobject Store\n}\nval b = Store()", "requires"),
        ('import shop.db.*\nval a = "to $connect now"', "requires"),
        ('import shop.db.*\nval a = "\\$connect"', "supports"),
        ("import shop.db.*\nfun a() {\nval (b, connect) = c\nd(connect)\n}", "supports"),
        ("import shop.db.*\nclass A(connect: Int) {\nval b = connect\n}", "supports"),
        (
            "import shop.db.*\nclass A {\nval b = connect\nprivate companion object {\nval connect = 1\n}\n}",
            "supports",
        ),
        ("import shop.db.*\nfun a(): Result<Int> = b()", "supports"),
        ("import shop.db.*\nval a = hidden()", "supports"),
        ("import shop.db.*\nval a = b(connect = 1).connect()", "supports"),
        ("import shop.db.*\nfun a(connect: () -> Int) = connect()", "supports"),
        ("import shop.db.Store\n/** Like [Store]. */\nclass A", "supports"),
        ("val a = connect()", "nothing"),
        (
            "import shop.db.*\n@Timed(30)\n@Uses(Store::class)\nopen class A {\n    val a = 1\n}\n@B\nconst val C = 1",
            "requires",
        ),
    ],
)
def test_names_in_kotlin(mapped, text, verdict):
    mapped.write(LIBRARY | {f"{APP}A.kt": f"package shop.app\n{text}\n"})
    assert mapped.verdict(MAP, "app", "lib") == verdict


@pytest.mark.parametrize(
    ("files", "verdict"),
    [
        ({"app/pom.xml": pom("app", "db"), "lib/pom.xml": pom("db")}, "requires"),
        (
            {"pom.xml": pom("all", "db"), "app/pom.xml": pom("app", parent="all"), "lib/pom.xml": pom("db")},
            "requires",
        ),
        (
            {"app/pom.xml": pom("app", "mid"), "mid/pom.xml": pom("mid", "db"), "lib/pom.xml": pom("db")},
            "requires",
        ),
        ({"app/build.gradle": "dependencies { api project(path: ':lib') }"}, "requires"),
        ({"app/build.gradle.kts": "dependencies { api(projects.lib) }"}, "requires"),
        (
            {
                "app/build.gradle.kts": 'plugins { id("shop.feature") }',
                "buildSrc/src/main/kotlin/shop.feature.gradle.kts": 'dependencies { api(project(":lib")) }',
            },
            "requires",
        ),
        ({"app/build.gradle": "testImplementation project(':lib')"}, "supports"),
        ({"app/build.gradle": "jvmTest {\n dependencies {\n api(projects.lib)\n}\n}"}, "supports"),
        ({"app/build.gradle": "jvmTest {\n}\ntestApi project(':a')\napi project(':lib')"}, "requires"),
        ({"app/build.gradle": "// api project(':lib')"}, "supports"),
    ],
)
def test_a_package_is_shared_only_with_the_projects_that_one_depends_on(mapped, files, verdict):
    mapped.write(LIBRARY | files | {f"{APP}A.java": "package shop.db; class A { Store store; }"})
    assert mapped.verdict(MAP, "app", "lib") == verdict


def test_the_build_decides_between_equal_names(mapped):
    store = "package shop.db; public class Store {}"
    mapped.write({f"{name}/src/main/java/Store.java": store for name in ("lib", "other")})
    mapped.write({f"{APP}A.java": "import shop.db.Store; class A { Store store; }"})
    components = MAP | {"other": {"kind": "library", "owns": ["other/**"]}}
    assert mapped.verdict(components, "app", "lib") == "supports"
    assert (
        mapped.write({"app/build.gradle": "api project(':lib')"}).verdict(components, "app", "lib")
        == "requires"
    )
    assert mapped.write({f"{APP}Store.java": store}).verdict(components, "app", "other") == "nothing"


@pytest.mark.parametrize(
    ("path", "verdict"),
    [
        ("src/test/java/A.java", "supports"),
        ("src/androidTest/java/A.java", "supports"),
        ("src/testFixtures/java/A.java", "supports"),
        ("src/stress/java/ATest.java", "supports"),
        ("src/main/java/com/example/test/LabTest.java", "requires"),
        ("src/latest/java/A.java", "requires"),
    ],
)
def test_a_source_set_says_what_is_a_test(mapped, path, verdict):
    mapped.write(LIBRARY | {f"app/{path}": "class A { shop.db.Store store; }"})
    assert mapped.verdict(MAP, "app", "lib") == verdict


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("shop.ui.R", {"lib/build.gradle": "android { namespace 'shop.ui' }"}),
        (
            "shop.api.Order",
            {"lib/src/main/proto/a.proto": 'package a;\noption java_package = "shop.api";\nmessage Order {}'},
        ),
    ],
)
def test_a_generated_type_leads_to_what_it_is_made_from(mapped, name, files):
    mapped.write(LIBRARY | files | {"app/build.gradle": "api project(':lib')"})
    assert mapped.write({f"{APP}A.java": f"class A {{ {name} a; }}"}).verdict(MAP, "app", "lib") == "requires"


@pytest.mark.parametrize(("call", "verdict"), [("open().save()", "supports"), ("close()", "nothing")])
def test_a_type_that_is_never_named_supports_a_connection(mapped, call, verdict):
    files = {
        "lib/Store.java": "package db; public class Store { public void save() {} }",
        "pool/Pool.java": "package pool; import db.Store; public class Pool { public static Store open() {} public static void close() {} }",
        "app/A.java": f"import pool.Pool; class A {{ void a() {{ Pool.{call}; }} }}",
    }
    components = MAP | {
        "app": {"kind": "library", "owns": ["app/**"]},
        "pool": {"kind": "library", "owns": ["pool/**"], "talks_to": ["lib"]},
    }
    components["app"]["talks_to"] = ["pool", "lib"]
    expected = [] if verdict == "supports" else ["error unused-connection app -> lib"]
    assert mapped.write(files).map(components).summary() == expected


def test_a_finding_is_at_the_import(mapped):
    mapped.write(
        LIBRARY | {f"{APP}A.java": "package a;\n\nimport shop.db.Store;\n\nclass A { Store store; }"}
    )
    (finding,) = mapped.map(MAP).findings()
    assert (finding.path, finding.line) == (f"{APP}A.java", 3)


@pytest.mark.parametrize(
    ("content", "summary"),
    [
        (pom("app").replace("<parent>", "<name>J\xf8rn &oslash;</name><parent>").encode("latin-1"), []),
        (pom("app").encode("utf-16"), []),
        ("<project>\n<a></project>", ["warning unreadable pom.xml"]),
    ],
    ids=["latin-1", "utf-16", "broken"],
)
def test_a_pom_as_people_save_it(mapped, content, summary):
    assert (
        mapped.write({"app/pom.xml": content, f"{APP}A.java": "class A {}"} | LIBRARY).map(MAP).summary()
        == summary
    )


@pytest.mark.parametrize(
    ("name", "text", "verdict"),
    [
        ("A.java", "class A extends Middle<A> { Store a; }", "supports"),
        ("A.java", "class A implements shop.app.Middle { class B extends Store {} }", "supports"),
        ("A.java", "class A { Object a = new Middle() { Store b; }; }", "supports"),
        (
            "A.java",
            "class A { private class B { class Store {} } private class C extends B { Store d; } }",
            "supports",
        ),
        ("A.kt", "class A {\ncompanion object {\nclass Store\n}\nval a = Store()\n}", "supports"),
        ("A.java", "class A extends Middle {} class B { Store a; }", "requires"),
        ("A.java", "class A extends Other<Middle> { Store a; }", "requires"),
        ("A.java", "class A extends B { Store a; } class B extends A {}", "requires"),
        ("A.kt", "class A : Middle() {\nval a = Store()\n}", "supports"),
        ("A.kt", "class A : Middle() {\nval a = connect()\n}", "supports"),
        ("A.kt", "fun Base.a() = connect()", "supports"),
        ("A.kt", "fun a() = connect()", "requires"),
    ],
)
def test_what_is_inherited_hides_what_is_imported(mapped, name, text, verdict):
    files = {
        f"{APP}Base.java": "package shop.app; class Base { static class Store {} void connect() {} }",
        f"{APP}Middle.java": "package shop.app; class Middle extends Base {}",
        f"{APP}{name}": f"package shop.app;\nimport shop.db.*;\n{text}\n",
    }
    assert mapped.write(LIBRARY | files).verdict(MAP, "app", "lib") == verdict


def test_an_inherited_type_is_a_use_of_the_file_that_declares_it(mapped):
    files = {
        "other/Middle.java": "package other; public class Middle extends shop.db.Store {}",
        f"{APP}A.java": "package shop.app; import other.Middle; class A extends Middle { Row row; }",
    }
    assert mapped.write(LIBRARY | files).verdict(MAP, "app", "lib") == "requires"
