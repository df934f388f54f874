import pytest

MAP = {name: {"kind": "library", "owns": [f"{name}/**"]} for name in ("app", "lib")}
LIBRARY = {
    "lib/Store.cs": """namespace Shop.Db;
public class Store { public static Store Open() => new(); public void Save() {} public const int Max = 1; }
public class Page<T> {}
public class AuditedAttribute {}
public static class Extensions {
    public static void AddStore(this IServices services) {}
    public static bool Contains(this string text, int a) => true;
    public static void Save(this object a) {}
}""",
    "lib/Clock.cs": "namespace Shop { public class Clock {} }",
}


def project(*items, properties=""):
    return f'<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>{properties}</PropertyGroup><ItemGroup>{"".join(items)}</ItemGroup></Project>'


REFERENCE = '<ProjectReference Include="..\\lib\\Data.csproj" />'


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("using Shop.Db; class A { Store store; }", "requires"),
        ("using Shop.Db; Store.Open();", "requires"),
        ("using Shop.Db; class A : Page<int> {}", "requires"),
        ("using Shop.Db; [Audited] class A {}", "requires"),
        ("using Shop.Db; services?.AddStore();", "requires"),
        ("using Shop.Db; var a = b is Store;", "requires"),
        ("using Shop.Db; class A { List<Store?[]> a; }", "requires"),
        ("using Shop.Db; class A { Store Store { get; } }", "requires"),
        ("using static Shop.Db.Store; var a = Max;", "requires"),
        ("using Db = Shop.Db; class A { Db.Store store; }", "requires"),
        ("class A { global::Shop.Db.Store store; }", "requires"),
        ("var a = Shop.Db.Store.Open();", "requires"),
        ("namespace Shop.App.Web; class A { Clock clock; }", "requires"),
        ("namespace Shop { namespace App { class A { Db.Store store; } } }", "requires"),
        ("namespace Shop.App { using Db; class A { Store store; } }", "requires"),
        ("using Shop.Db;\nclass A {\n#if OLD\nint a;\n#else\nStore a;\n#endif\n}", "requires"),
        ("using Shop.Db;\n#if OLD\nclass A {\n#else\nclass A : Store {\n#endif\n}", "requires"),
        ("using Shop.Db; enum B { Store } class A { int a = Store.Max; }", "requires"),
        ("using Shop.Db; class B { class Store {} } class A { Store a; }", "requires"),
        ("using Shop.Db; class B { public class Store {} } class A : B { Store a; }", "supports"),
        ("using Shop.Db; var a = B(Store => Store.Max);", "supports"),
        ("using Shop.Db; var a = b is { Store.Max: 1 };", "supports"),
        ("using Shop.Db; class A {}", "supports"),
        ("using Shop.Db; string.AddStore(a); Path.AddStore(a);", "supports"),
        ("using Shop.Db; class A { Page page; }", "supports"),
        ("using Shop.Db; var a = new B { Store = 1 }.Store + C(Store: 1);", "supports"),
        ("using Shop.Db; class A : B { void C() => Store.Save(); }", "supports"),
        ('using Shop.Db; "a".Contains("b"); a.Save();', "supports"),
        ("using Shop.Db; using Store = Other.Store; class A { Store store; }", "supports"),
        ('namespace Shop; /// <see cref="Clock"/>\nclass A {}', "supports"),
        ('class A { Store store; string a = "Shop.Db.Store"; } // Shop.Db.Store', "nothing"),
        ("namespace Shop.App; class A<Clock> { Clock clock; }", "nothing"),
        ("namespace Other; class A { Clock clock; void B() => services.AddStore(); }", "nothing"),
    ],
)
def test_names(mapped, text, verdict):
    assert mapped.write(LIBRARY | {"app/A.cs": text}).verdict(MAP, "app", "lib") == verdict


def test_an_inner_namespace_hides_an_outer_one_and_its_usings(mapped):
    files = {
        "app/A.cs": "using Shop.Db; namespace Shop.App; class A { Store a; Clock b; }",
        "app/B.cs": "namespace Shop.App; class Store {} class Clock {}",
    }
    assert mapped.write(LIBRARY | files).verdict(MAP, "app", "lib") == "supports"


@pytest.mark.parametrize(
    ("files", "verdict"),
    [
        ({"app/App.csproj": project(REFERENCE), "app/Usings.cs": "global using Shop.Db;"}, "requires"),
        (
            {"app/App.csproj": project(REFERENCE), "app/Usings.cs": "global using Store = Shop.Db.Store;"},
            "requires",
        ),
        ({"app/App.csproj": project(REFERENCE, '<Using Include="Shop.Db" />')}, "requires"),
        (
            {
                "app/App.csproj": project(REFERENCE),
                "Directory.Build.props": project('<Using Include="Shop.Db" />'),
            },
            "requires",
        ),
        (
            {
                "app/App.csproj": project(
                    '<Compile Include="../lib/**/*.cs" />', '<Using Include="Shop.Db" />'
                )
            },
            "requires",
        ),
        (
            {
                "app/App.csproj": project(
                    '<ProjectReference Include="$(Root)data.csproj" />', '<Using Include="Shop.Db" />'
                )
            },
            "requires",
        ),
        (
            {
                "app/App.csproj": project(
                    '<ProjectReference Include="../mid/Mid.csproj" />', '<Using Include="Shop.Db" />'
                ),
                "mid/Mid.csproj": project(REFERENCE),
            },
            "requires",
        ),
        (
            {
                "app/App.csproj": project(
                    REFERENCE, '<Using Include="Shop.Db" />', properties="<IsTestProject>true</IsTestProject>"
                )
            },
            "supports",
        ),
        ({"app/App.csproj": project(REFERENCE), "lib/Usings.cs": "global using Shop.Db;"}, "supports"),
        ({"app/App.csproj": project('<Using Include="Shop.Db" />')}, "nothing"),
    ],
)
def test_projects(mapped, files, verdict):
    mapped.write(LIBRARY | {"lib/Data.csproj": project(), "app/A.cs": "class A { Store store; }"} | files)
    assert mapped.verdict(MAP, "app", "lib") == verdict


@pytest.mark.parametrize(
    ("items", "verdict"), [("", "requires"), ('<PackageReference Include="Shop.Db" />', "supports")]
)
def test_a_namespace_that_is_named_after_its_project_needs_no_reference(mapped, items, verdict):
    files = {
        "lib/Shop.Db.csproj": project(),
        "app/App.csproj": project(items),
        "app/A.cs": "Shop.Db.Store.Open();",
    }
    assert mapped.write(LIBRARY | files).verdict(MAP, "app", "lib") == verdict


@pytest.mark.parametrize(("items", "verdict"), [(REFERENCE, "requires"), ("", "nothing")])
def test_an_extension_in_a_namespace_of_the_framework(mapped, items, verdict):
    files = {
        "lib/Data.csproj": project(),
        "lib/A.cs": "namespace Microsoft.Extensions.Hosting; public static class A { public static void AddDefaults(this B b) {} }",
        "app/App.csproj": project(items, properties="<ImplicitUsings>enable</ImplicitUsings>"),
        "app/A.cs": "builder.AddDefaults();",
    }
    assert mapped.write(files).verdict(MAP, "app", "lib") == verdict


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("<h1>A</h1>\n<Card Size=@size />", 2),
        ('@page "/"\n@inject Store store', 2),
        ("<p>\n@Store.Max.\n</p>", 2),
        ('@* <Card /> *@\n@code {\n string a = "}";\n Store store;\n}', 4),
        ("@{\n<p>Store a;</p>\nvar a = new Store();\n}", 3),
        ("@foreach (Store a in b) {\n}", 1),
        ("<p>Our Store is open. Write to a@Store.Max.</p>\n<!-- <Card /> -->", None),
    ],
)
def test_razor(mapped, text, line):
    files = {
        "lib/Data.csproj": project(properties="<RootNamespace>Shop.Ui</RootNamespace>"),
        "lib/Parts/Card.razor": "<div></div>",
        "app/App.csproj": project(REFERENCE),
        "app/_Imports.razor": "@using Shop.Db\n@using Shop.Ui.Parts",
        "app/Pages/Home.razor": text,
    }
    findings = mapped.write(LIBRARY | files).map(MAP).findings()
    assert [(finding.path, finding.line) for finding in findings] == (
        [("app/Pages/Home.razor", line)] if line else []
    )


@pytest.mark.parametrize(
    "other_part",
    [
        "partial class A { private class Store {} }",
        "partial class A : B {} class B { protected class Store {} }",
    ],
)
def test_another_part_of_a_partial_type_hides_a_using(mapped, other_part):
    files = {"app/A.cs": "using Shop.Db; partial class A { Store store; }", "app/B.cs": other_part}
    assert mapped.write(LIBRARY | files).verdict(MAP, "app", "lib") == "supports"


@pytest.mark.parametrize(
    ("files", "verdict"),
    [
        ({}, "supports"),
        ({"lib/Data.csproj": project('<InternalsVisibleTo Include="App" />')}, "requires"),
        (
            {"lib/Info.cs": '[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("App")]'},
            "requires",
        ),
    ],
)
def test_an_internal_type_is_meant_only_if_its_project_has_friends(mapped, files, verdict):
    mapped.write({"lib/Data.csproj": project(), "lib/Timer.cs": "namespace Shop; class Timer {}"} | files)
    mapped.write({"app/App.csproj": project(REFERENCE), "app/A.cs": "namespace Shop; class A { Timer a; }"})
    assert mapped.verdict(MAP, "app", "lib") == verdict
