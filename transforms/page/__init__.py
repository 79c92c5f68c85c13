"""Reads an HTML page, once, into a headline, a body and candidates for later stages."""
