#!/usr/bin/env bash
# Sets up what is missing, then calls `newsprep run`. With no input it runs examples/.
set -euo pipefail
source "$(dirname "$0")/scripts/environment.sh"
install product .
compile
NEWSPREP_EXAMPLES=$EXAMPLES exec "$VENV/bin/newsprep" run "$@"
