"""A worker process of the direct runner: Beam's own, without its chatter."""

import signal
import sys

from pipeline.logs import keep_logs_quiet


def main() -> None:
    keep_logs_quiet()
    # Ctrl-C reaches the whole process group, and it is the parent that reports it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    from apache_beam.runners.worker import sdk_worker_main

    sdk_worker_main.main(sys.argv)


if __name__ == "__main__":
    main()
