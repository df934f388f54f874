"""Plans changes to the user's files, as new contents. Only the command line writes them."""
