"""Reads what holds other files: zip, tar, WACZ and MHTML."""
