"""Reads a message as a crawler's record."""
