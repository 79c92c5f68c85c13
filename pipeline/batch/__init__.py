"""The bounded job: files in, a folder of results out, on this machine or on Flink."""
