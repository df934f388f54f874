# The project's own notes and map. `.ci/run` checks them; `mkdocs serve --livereload -f mkdocs.design.yml` shows them.
site_name: How mkdocs-rebasely is built
docs_dir: .rebasely
site_dir: site/design

theme:
  name: material
  font: false

plugins:
  - search
  - rebasely:
      stale_on: significant
      checks:
        vanished-name: error
        missing-symbol: error
        unowned-code: error
