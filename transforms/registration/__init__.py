"""Looks up who registered an article's domain."""
