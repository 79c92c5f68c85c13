"""Beam's job server and expansion service, in a JVM that also holds embedded Flink."""

import contextlib
import json
import os
import shlex
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from pipeline.flink.child import LOOPBACK, Child, free_ports
from pipeline.flink.jars import classpath_option, flink_classpath
from pipeline.flink.java import find_java
from pipeline.flink.options import Flink, embedded_config, job_config
from pipeline.flink.rest import FlinkRest
from pipeline.flink.worker import bypass_proxy_for_loopback

_START_SECONDS = 180
_JVM_OPTIONS = (
    *(f"--add-opens=java.base/java.{name}=ALL-UNNAMED" for name in ("lang", "nio", "util")),
    "-Xms128m",
    "-XX:+ExitOnOutOfMemoryError",
    "-XX:-UsePerfData",
    # Ctrl-C and SIGTERM are for our own process, which stops the job in order.
    "-Xrs",
    "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
    # At this level Beam passes on what a worker prints, which it otherwise throws away.
    "-Dorg.slf4j.simpleLogger.log.org.apache.beam.runners.fnexecution.environment.ProcessManager"
    "=debug",
)


class JobServer(NamedTuple):
    """Where to submit a job and watch it, and the command that starts its workers."""

    process: Child
    job_endpoint: str
    expansion_endpoint: str
    rest: FlinkRest
    worker: str


@contextlib.contextmanager
def job_server(flink: Flink, redact: Callable[[str], str] = str) -> Iterator[JobServer]:
    """Start the JVM, fetching Java and the jars at first need. All of it listens on loopback."""
    java = find_java()
    jars = flink_classpath(java)
    bypass_proxy_for_loopback()
    with Child("Flink's job server" if flink.master else "Flink", redact) as child:
        folder = child.folder
        (port,) = free_ports(1)
        config = job_config() | ({} if flink.master else embedded_config(port, folder))
        (folder / "config.yaml").write_text(json.dumps(config))  # JSON is YAML
        command: list[str | Path] = [java, *_JVM_OPTIONS, f"-Djava.io.tmpdir={folder}"]
        command += [classpath_option(jars, folder), "Launcher", jars[0]]
        command += ["--flink-master", flink.master or "[local]", "--flink-conf-dir", folder]
        command += ["--artifacts-dir", folder / "artifacts", "--job-host", LOOPBACK]
        command += ["--job-port", "0", "--artifact-port", "0", "--expansion-port", "0"]
        child.start(command)
        _, jobs, expansion = child.wait_for(lambda: _ready_line(child), _START_SECONDS).split()
        yield JobServer(
            child,
            jobs,
            expansion,
            FlinkRest(flink.master or f"{LOOPBACK}:{port}"),
            flink.worker_command if flink.master else str(_worker_script(folder)),
        )


def _ready_line(child: Child) -> str | None:
    return next((line for line in child.lines() if line.startswith("READY ")), None)


def _worker_script(folder: Path) -> Path:
    """Write a command for a worker that imports what this process does, a user's stage too."""
    path = os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path)
    script = folder / "newsprep-worker"
    script.write_text(
        f"#!/bin/sh\nexport PYTHONPATH={shlex.quote(path)}\n"
        f'exec {shlex.quote(sys.executable)} -P -m pipeline.flink.worker "$@"\n'
    )
    script.chmod(0o700)
    return script
