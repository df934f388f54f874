site_name: mkdocs-rebasely
site_description: Notes, decisions and a map of your system, as a site that can't quietly go out of date.

theme:
  name: material
  font: false
  features:
    - content.action.edit
    - content.code.copy
    - navigation.footer
    - navigation.indexes
    - navigation.tabs
    - search.highlight
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: { icon: material/weather-night, name: Switch to dark mode }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: { icon: material/weather-sunny, name: Switch to light mode }

markdown_extensions:
  - admonition
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true }

plugins:
  - search
  - rebasely:
      root: sample_repo
      stale_on: significant

nav:
  - Manual:
      - index.md
      - tutorial.md
      - Guides:
          - init.md
          - existing-docs.md
          - formats.md
          - private.md
          - writing.md
          - staleness.md
          - symbols.md
          - map-and-code.md
          - changes.md
          - site.md
          - theming.md
          - ci.md
          - agents.md
          - export.md
      - Reference:
          - folder.md
          - reading.md
          - options.md
          - rules.md
          - command-line.md
          - history.md
          - languages.md
          - deployment.md
          - compatibility.md
          - safety.md
          - speed.md
          - development.md
  - Sample notes: kb/
  - Sample architecture: architecture/
  - Sample workflows: workflows/
