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
      # The sample shares this project's history, so its commits say nothing about the notes.
      checks: { stale: info }

nav:
  - Manual:
      - index.md
      - Write: [folder.md, writing.md, init.md, formats.md, bases.md]
      - Publish: [site.md, reading.md, diagrams.md, compatibility.md, theming.md]
      - Keep it honest: [staleness.md, map-and-code.md, changes.md, ci.md]
      - For programs: [agents.md, export.md]
      - Reference: [options.md, rules.md, command-line.md, safety.md, speed.md, development.md]
  - Sample notes: kb/
  - Sample architecture: architecture/
  - Sample workflows: workflows/
