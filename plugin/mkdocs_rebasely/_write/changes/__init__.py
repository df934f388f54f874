"""What a branch changes, for the terminal, a pull request and a program."""
