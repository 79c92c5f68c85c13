"""What must hold of each parser for any bytes, for atheris and for the seeded tests."""
