"""How the job runs: command line, sources and sinks, runners and the service."""
