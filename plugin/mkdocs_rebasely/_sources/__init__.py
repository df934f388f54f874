"""The files that a site is made from: which they are, when they change, and that no build deletes them."""
