"""Reads files as messages: JSON records, pages, PDFs and web archives."""
