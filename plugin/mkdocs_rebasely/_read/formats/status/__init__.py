"""Reads a record's status and successors in the ways that people write them."""
