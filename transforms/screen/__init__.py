"""Discards what is not an article."""
