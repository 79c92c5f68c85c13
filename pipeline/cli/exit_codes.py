"""How a command ends. 0 is done, and click gives 2 for wrong usage."""

EXIT_CANNOT_RUN = 1
EXIT_SOME_FAILED = 3
