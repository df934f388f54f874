"""Reads wrangler configs and Compose files, and matches what they deploy with the components of the map."""
