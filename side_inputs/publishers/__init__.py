"""The list of known outlets."""
