"""How the job runs on Flink, and the options that say so to Beam and to Flink."""

import json
from pathlib import Path

import msgspec

from pipeline.flink.child import LOOPBACK

# A checkpoint waits for the open bundle, and so does a record that arrives alone.
_BUNDLE_RECORDS = 100
_BUNDLE_MILLISECONDS = 200
# Beam deals workers to the stages of all slots in turn, and starts only those that it deals. With
# many more workers than stages, no two slots share one, not even after a restart.
_WORKERS_PER_SLOT = 64


class Flink(msgspec.Struct, frozen=True, kw_only=True):
    """``master`` is a cluster's REST address, HOST:PORT. Without one, Flink runs embedded.

    ``parallelism`` defaults to the input topic's partitions, as far as there are cores or slots.
    ``worker_command`` starts a Python worker on a cluster's task managers.
    """

    master: str | None = None
    parallelism: int | None = None
    checkpoint_seconds: float = 5.0
    worker_command: str = "newsprep-worker"


def pipeline_arguments(flink: Flink, job_name: str, job_endpoint: str, worker: str) -> list[str]:
    """Return Beam's options for a streaming job."""
    interval = round(flink.checkpoint_seconds * 1000)
    parallelism = flink.parallelism or 1
    return [
        "--runner=PortableRunner",
        f"--job_endpoint={job_endpoint}",
        f"--job_name={job_name}",
        "--streaming",
        f"--parallelism={parallelism}",
        f"--sdk_worker_parallelism={parallelism * _WORKERS_PER_SLOT}",
        "--environment_type=PROCESS",
        f"--environment_config={json.dumps({'command': worker})}",
        # The worker fetches nothing, so staging (and its `pip freeze`) would be wasted.
        "--sdk_location=container",
        "--experiments=disable_logging_submission_environment",
        "--no_save_main_session",
        f"--checkpointing_interval={interval}",
        f"--min_pause_between_checkpoints={interval // 2}",
        # With this a checkpoint holds no record: all that it covers has reached Kafka.
        "--finish_bundle_before_checkpointing",
        f"--max_bundle_size={_BUNDLE_RECORDS}",
        f"--max_bundle_time_mills={_BUNDLE_MILLISECONDS}",
    ]


def job_config() -> dict[str, str]:
    """Return the part of Flink's configuration that travels with the job."""
    return {
        # For ever, so that a broker that has gone away is waited for.
        "restart-strategy.type": "exponential-delay",
        "restart-strategy.exponential-delay.initial-backoff": "1 s",
        "restart-strategy.exponential-delay.max-backoff": "30 s",
    }


def embedded_config(rest_port: int, folder: Path) -> dict[str, str]:
    """Return the rest of it, for embedded Flink. The only state is offsets, which Kafka keeps."""
    return {
        # Under regional failover, the slots that survive keep a dead worker cached.
        "jobmanager.execution.failover-strategy": "full",
        "jobmanager.bind-host": LOOPBACK,
        "jobmanager.rpc.address": LOOPBACK,
        "taskmanager.bind-host": LOOPBACK,
        "taskmanager.host": LOOPBACK,
        "rest.address": LOOPBACK,
        "rest.bind-address": LOOPBACK,
        "rest.bind-port": str(rest_port),
        "web.submit.enable": "false",
        "execution.checkpointing.savepoint-dir": f"file://{folder / 'savepoints'}",
        # A laptop that wakes from sleep must not take its own task manager for lost.
        "heartbeat.timeout": "3650 d",
    }
