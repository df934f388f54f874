"""Reads YAML with the place of each value, and checks its fields."""
