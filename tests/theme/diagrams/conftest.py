import pytest

from helpers import Repo
from theme.diagrams.drawings import GOOD_FENCE, OPTIONS, write_system

PALETTE = [
    {
        "scheme": "default",
        "media": "(prefers-color-scheme: light)",
        "toggle": {"icon": "material/sun-angle", "name": "Go dark"},
    },
    {
        "scheme": "slate",
        "media": "(prefers-color-scheme: dark)",
        "toggle": {"icon": "material/moon-full", "name": "Go light"},
    },
]

RUN = "top.hacked=1"
STRANGERS_FENCES = [
    f'%%{{init: {{"securityLevel": "loose"}}}}%%\ngraph LR\n  a --> b\n  click a "javascript:{RUN}"',
    f'---\nconfig:\n  securityLevel: loose\n---\ngraph LR\n  a\n  click a call eval("{RUN}")',
    f'graph LR\n  a["<img src=https://example.invalid/a.png onerror={RUN}><script>{RUN}</script>"]',
    '%%{init: {"themeCSS": "} body { display: none } a {"}}%%\ngraph LR\n  a',
    '%%{init: {"fontFamily": "x;} body { display: none } a {"}}%%\ngraph LR\n  a',
    'graph LR\n  a@{ img: "https://example.invalid/b.png", label: "picture" }',
    "---\nconfig:\n  imageLabels: true\n---\ngraph LR\n  a[\"<img src='https://example.invalid/c.png'>\"]",
    "graph LR\n  a:::md-header --> b:::mermaid\n  style a position:fixed,width:100vw,height:100vh",
    "stateDiagram-v2\n  a\n  classDef far fill:url(https://example.invalid/d.svg)\n  class a far",
    'graph LR\n  a\n  click a href "data:text/html,hello"',
    f"sequenceDiagram\n  participant a\n  link a: Go @ javascript:{RUN}\n  a->>a: hello",
]


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """One build for most tests: Material with a palette toggle."""
    repo = write_system(Repo(tmp_path_factory.mktemp("diagrams")))
    repo.note("broken", f"{GOOD_FENCE}\n```mermaid\ngraph TD\n  a -->\n```\n\n{GOOD_FENCE}")
    repo.note("linked", '```mermaid\ngraph LR\n  a[Go on]\n  click a href "../plain/"\n```')
    repo.note("stranger", "\n".join(f"```mermaid\n{code}\n```\n" for code in STRANGERS_FENCES))
    workflow = "on: push\njobs:\n  test: {}\n  ship: {name: Ship it, needs: test}\n"
    repo.write({".rebasely/workflows/ci.yaml": workflow})
    repo.configure(OPTIONS, theme={"palette": PALETTE, "features": ["search.highlight"]})
    repo.build()
    return repo.site


@pytest.fixture(scope="module")
def site(site_folder, serve):
    return serve(site_folder)
