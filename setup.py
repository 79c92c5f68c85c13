"""Lets Beam's ``--setup_file`` ship the code to workers. The metadata is in pyproject.toml."""

from setuptools import setup

setup()
