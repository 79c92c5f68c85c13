"""SQLite and PostgreSQL: connections, versioned schemas, and the table of articles."""
