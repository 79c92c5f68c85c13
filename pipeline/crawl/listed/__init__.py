"""``--only-listed``: fetches the pages that the rows of a table name, and no others."""
