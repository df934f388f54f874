"""One search for the site and for agents. scripts/search-*.js read what `files` writes."""
