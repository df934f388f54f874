title: A build
description: The checks run before MkDocs cleans the site folder, so a failure leaves the last good site.
steps:
  - { from: mkdocs, to: plugin, label: before the build }
  - { from: plugin, to: project, label: load and check the site }
  - { from: project, to: read, label: load every base }
  - { from: repo, to: git, label: "list the files, read the history" }
  - { from: project, to: check, label: run the rules }
  - { from: plugin, to: mkdocs, label: "fail, or add our files and navigation" }
  - { from: mkdocs, to: plugin, label: render each page }
  - { from: plugin, to: write, label: fill in its template }
