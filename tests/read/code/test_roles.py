"""A file is a test, an example or vendored code only by the convention of its own language."""

import pytest

from mkdocs_rebasely._read.code.languages import is_product_code, is_test

TESTS = """
a.test.ts a.spec.tsx a.e2e-spec.ts a_test.ts src/__tests__/a.js spec/aSpec.js e2e/a.ts web/fixtures/a.ts
test_a.py a_test.py app/tests.py conftest.py app/tests/a.py a_test.go a/testdata/b.go a/tests/b.rs src/tests.rs
a_spec.rb a_test.exs Tests/A/B.swift tests/data.json a/testdata/b.yaml wrangler.test.toml
"""
NOT_TESTS = """
job_spec.go a.test.go test_a.go internal/test/a.go chain_spec.rs speed_test.rs src/test/a.rs openapi-spec.yaml
openapi.spec.json .github/workflows/test.yml shop/fixtures/prices.json openapi-spec.ts ab-test.ts test_a.ts
src/fixtures/league.ts a_spec.py league/fixtures/a.py
"""
PRODUCT = """
src/main/java/com/example/App.java java/com/example/App.java src/main/scala/com/acme/samples/A.scala a/src/a.sol
lib/vendor/order.rb internal/static/a.go pkg/example/a.go api/public/a.go cmd/vendor/main.go src/sample/mod.rs
src/build.rs src/scripts/menu.ts shop/public/views.py a.config.py analysis/fit.R
"""
AUXILIARY = """
examples/A.java a/examples/b.rb web/public/a.js web/vite.config.ts a/scripts/b.py a/migrations/0001.py a/setup.py
a/_vendor/b.py a/build.rs a/benches/b.rs a/examples/b.go a/vendor/x.org/y/b.go _examples/a.go fuzz/Api/A.cs a/_old.go .github/a.js
"""


def test_tests():
    assert list(filter(is_test, (TESTS + NOT_TESTS).split())) == TESTS.split()


def test_product_code():
    assert list(filter(is_product_code, (PRODUCT + AUXILIARY).split())) == PRODUCT.split()


@pytest.mark.parametrize("path", ["billing/src/main/java/com/example/App.java", "billing/lib/invoice.rb"])
def test_code_with_no_owner_is_reported_in_any_language(repo, path):
    system = "components:\n  app: {kind: library, owns: [app]}\n"
    repo.write({"app/a.ts": "", path: "", ".rebasely/architecture/system.yaml": system}).commit()
    assert "no component owns 1 source file in `billing/`" in repo.cli("check").stdout
