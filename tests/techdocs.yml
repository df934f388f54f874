# The manual and the sample as Backstage's TechDocs builds a site, for `make techdocs`.
site_name: mkdocs-rebasely
docs_dir: ../docs
plugins:
  - techdocs-core
  - rebasely:
      root: ../sample_repo
      stale_on: significant
