"""Compiles the hot modules with Cython, from the same source that runs where they are not.

This package is imported while newsprep is installed, so it needs only the standard library.
"""
