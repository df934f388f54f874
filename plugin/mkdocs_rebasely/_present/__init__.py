"""The model and its findings as pages, diagrams and reports. Nothing here knows MkDocs, or prints."""
