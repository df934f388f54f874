"""Plans `mv`: a new name for a note, component, view or flow."""
