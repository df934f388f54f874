"""The map that `init` drafts for Maven, Gradle and MSBuild."""

import pytest
import yaml

from helpers import Repo


@pytest.fixture
def draft(tmp_path, init):
    """The kind and the targets of each component for some files, which must pass the checks."""

    def run(files):
        init(repo := Repo(tmp_path / "shop", git=False).write(files))
        assert repo.findings() == []
        text = (repo.root / ".rebasely/architecture/system.yaml").read_text("utf-8")
        return {
            name: (component["kind"], *sorted(entry["to"] for entry in component.get("talks_to", ())))
            for name, component in yaml.safe_load(text)["components"].items()
        }

    return run


def test_a_solution(draft):
    items = '<ProjectReference Include="../Shop.Db/Shop.Db.csproj" /><Compile Include="../Shared/Clock.cs" />'
    files = {
        "src/eShop.Api/Api.csproj": f'<Project Sdk="Microsoft.NET.Sdk.Web"><ItemGroup>{items}</ItemGroup></Project>',
        "src/eShop.Api/Program.cs": "new Shop.Db.Store(new Clock());",
        "src/Host/Host.csproj": '<Project><ItemGroup><ProjectReference Include="../eShop.Api/Api.csproj" /></ItemGroup></Project>',
        "src/Host/Program.cs": "builder.AddProject<Projects.Api>();",
        "src/Shop.Db/Shop.Db.csproj": "<Project />",
        "src/Shop.Db/Store.cs": "namespace Shop.Db; public class Store {}",
        "src/Shared/Clock.cs": "class Clock {}",
        "src/Shop.Db.Tests/Shop.Db.Tests.csproj": "<Project />",
        "src/Shop.Db.Tests/A.cs": "class A { Shop.Db.Store store; }",
    }
    assert draft(files) == {
        "eshop-api": ("container", "shared", "shop-db"),
        "host": ("library", "eshop-api"),
        "shop-db": ("library",),
        "shared": ("library",),
    }


@pytest.mark.parametrize(("folder", "name"), [("", "shop"), ("server/", "server")])
def test_a_single_project_is_divided_by_its_packages(draft, folder, name):
    code = f"{folder}src/main/java/com/example/shop"
    files = {
        f"{folder}build.gradle": "plugins {\n  id 'org.springframework.boot'\n}",
        f"{folder}src/main/webapp/a.js": "let a;",
        f"{folder}src/main/java/module-info.java": "module shop {}",
        f"{code}/Main.java": "package shop; class Main { shop.cart.A a; }",
        **{
            f"{code}/cart/{type_}.java": f"package shop.cart; class {type_} {{ shop.db.A a; }}"
            for type_ in "AB"
        },
        **{f"{code}/db/{type_}.java": f"package shop.db; class {type_} {{}}" for type_ in "AB"},
    }
    assert draft(files) == {name: ("container", "cart"), "cart": ("library", "db"), "db": ("library",)}


def test_projects_with_one_name_go_by_their_paths(draft):
    files = {
        f"{name}/api/{file}": "\n"
        for name in ("cart", "user")
        for file in ("build.gradle.kts", "src/main/kotlin/A.kt")
    }
    assert set(draft(files)) == {"cart-api", "user-api"}


def test_a_csharp_project_at_the_root(draft):
    files = {
        "Shop.csproj": '<Project Sdk="Microsoft.NET.Sdk.Web" />',
        "Program.cs": "new Cart();",
        "Carts/Cart.cs": "class Cart { Item item; }",
        "Models/Item.cs": "class Item {}",
    }
    assert draft(files) == {
        "shop": ("container", "carts"),
        "carts": ("library", "models"),
        "models": ("library",),
    }


def test_a_server_talks_to_the_database_whose_driver_it_has(draft):
    plugin = (
        "<build><plugins><plugin><artifactId>spring-boot-maven-plugin</artifactId></plugin></plugins></build>"
    )
    driver = "<dependencies><dependency><artifactId>postgresql</artifactId></dependency></dependencies>"
    files = {
        "pom.xml": f"<project>{plugin}{driver}</project>",
        "compose.yaml": "services: {db: {image: postgres}}",
        "src/main/java/Main.java": "class Main { cart.A a; }",
        **{f"src/main/java/cart/{name}.java": f"package cart; class {name} {{}}" for name in "AB"},
    }
    assert draft(files) == {"shop": ("container", "cart", "db"), "cart": ("library",), "db": ("d1",)}


def test_a_name_that_only_may_be_another_projects_is_not_drawn(draft):
    files = {
        "core/build.gradle.kts": "\n",
        "core/src/main/kotlin/A.kt": "package shop\nval a = String(bytes)\n",
        "support/build.gradle.kts": "\n",
        "support/src/main/kotlin/B.kt": "package shop\nfun String(vararg points: Int) = 1\n",
    }
    assert draft(files) == {"core": ("library",), "support": ("library",)}
