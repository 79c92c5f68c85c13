"""A stream's articles as files: stored at once in small ones, which are then rolled into one."""
