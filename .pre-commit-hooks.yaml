- id: mkdocs-rebasely-check
  name: Check the notes and the map against the code
  entry: mkdocs-rebasely check --uncommitted
  language: python
  # Without this, it would also run before a push, after a checkout and on each commit's message.
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
  # A change to any file, or its removal, can put the map at odds with the code.
  always_run: true
  pass_filenames: false
