"""Reports, as articles arrive, which of them copy one from a window of days."""
