import os
import subprocess
import sys
from pathlib import Path

from tests.pipeline.service.running import Service

# NEWSPREP_FUZZ_EXAMPLES=500 makes a long run of it.
EXAMPLES = os.environ.get("NEWSPREP_FUZZ_EXAMPLES", "5")


def test_the_document_has_every_fandango_route_under_both_prefixes(service):
    routes = [
        "online/preprocess_article",
        "manual_annotation/preprocess_annotation",
        "offline/start",
        "offline/stop",
        "experimental_offline/start",
        "experimental_offline/stop",
    ]
    paths = service.get("/openapi.json").body["paths"]
    assert {path for path in paths if "preprocessing/" in path and "post" in paths[path]} == {
        f"{prefix}/{route}"
        for prefix in ("/api/preprocessing", "/preprocessing")
        for route in routes
    }


def test_schemathesis_finds_no_server_error_and_no_breach_of_the_document(tmp_path):
    with Service(key="plain-key") as service:
        command = [
            Path(sys.executable).with_name("schemathesis"),
            "run",
            f"{service.url}/openapi.json",
            "--header=api_key: plain-key",
            "--checks=all",
            # No schema can say which texts are a PDF, or that an envelope of status 200 needs data.
            "--exclude-checks=positive_data_acceptance",
            # It would fetch the addresses that are made up.
            "--exclude-path=/v1/explain-url",
            f"--max-examples={EXAMPLES}",
            "--seed=1",
            "--suppress-health-check=all",
            "--request-timeout=120",
        ]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        print(done.stdout)
        assert done.returncode == 0, done.stderr
        assert "Traceback" not in service.log
