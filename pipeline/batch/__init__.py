"""The bounded job: files in, a folder of results out, on the direct runner."""
