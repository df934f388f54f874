"""What a branch changes, for the terminal, a pull request, a program and a page."""
