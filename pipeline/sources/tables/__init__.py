"""Reads the rows of CSV, Parquet and Excel files as JSON records."""
