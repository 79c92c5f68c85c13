"""Reads a PDF, in a supervised child process, into a headline, a body and candidates."""
