"""The repository as files: git, the work tree, their text, and what the forge says of them."""
