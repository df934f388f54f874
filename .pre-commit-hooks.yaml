- id: mkdocs-rebasely-check
  name: Check the notes and the map against the code
  entry: mkdocs-rebasely check
  language: python
  # A change to any file, or its removal, can put the map at odds with the code.
  always_run: true
  pass_filenames: false
