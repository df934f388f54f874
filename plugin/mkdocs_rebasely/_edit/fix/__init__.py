"""Plans `check --fix`: the repairs that need no judgement."""
