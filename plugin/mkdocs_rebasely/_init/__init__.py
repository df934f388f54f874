"""Works out what `init` would write. Nothing here writes or prints."""
