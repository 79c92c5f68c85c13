pytest_plugins = ["tests.browser", "tests.postgres", "tests.s3"]
