#!/usr/bin/env bash
# Sets up what is missing, then calls `newsprep stream`. With no broker named it starts a local
# one and feeds it examples/.
set -euo pipefail
source "$(dirname "$0")/scripts/environment.sh"
install product .
compile
NEWSPREP_EXAMPLES=$EXAMPLES exec "$VENV/bin/newsprep" stream "$@"
