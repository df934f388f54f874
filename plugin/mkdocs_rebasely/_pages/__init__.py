"""Which pages a site has, and what each one says. Nothing here knows HTML, Markdown or MkDocs."""
