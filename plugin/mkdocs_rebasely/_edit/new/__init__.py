"""Plans `new`: a note, a decision record, a view or a flow."""
