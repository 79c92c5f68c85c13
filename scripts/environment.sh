# Sourced by the run_*.sh scripts: makes .venv on the first start, and again when the pins change.
# Nothing here changes folder, so the user's relative paths keep their meaning.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
VENV=$ROOT/.venv
EXAMPLES=$(printf '%s\n' "$ROOT"/examples/*.{html,jsonl})

fail() {
    echo "newsprep: $1" >&2
    exit 1
}

find_python() {
    local name
    for name in ${PYTHON:-python3 python3.13 python3.12 python3.11 python}; do
        if "$name" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))' 2>/dev/null
        then
            echo "$name"
            return
        fi
    done
    return 1
}

# install NAME REQUIREMENT: installs unless the stamp NAME says that this very set is in place.
install() {
    local stamp=$VENV/.installed-$1 wanted python
    wanted="$ROOT $(cat "$ROOT/pyproject.toml" "$ROOT/constraints.txt" | cksum)"
    if [ -x "$VENV/bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then
        return
    fi
    # A checkout that was moved has scripts in .venv that still name the old place.
    if ! "$VENV/bin/pip" --version 2>/dev/null | grep -qF "$VENV/"; then
        python=$(find_python) || fail "Python 3.11, 3.12 or 3.13 is needed: install one, or name it in PYTHON"
        "$python" -m venv --clear "$VENV" >&2 || fail "cannot make $VENV: is Python's venv module installed?"
    fi
    echo "Installing packages into .venv, which takes a few minutes the first time" >&2
    if ! (cd "$ROOT" && "$VENV/bin/python" -m pip install --disable-pip-version-check --no-compile \
        --constraint constraints.txt --editable "$2") >"$VENV/install.log" 2>&1 </dev/null; then
        tail -n 5 "$VENV/install.log" >&2
        fail "the packages could not be installed: see $VENV/install.log"
    fi
    # pip would compile on one core and skip the checkout. With PYTHONDONTWRITEBYTECODE set, every
    # start would compile. Some packages hold files that are not meant to, so errors are ignored.
    "$VENV/bin/python" -m compileall -q -j 0 "$VENV/lib" "$ROOT"/{newsprep,pipeline,transforms,side_inputs} \
        >/dev/null 2>&1 || true
    echo "$wanted" >"$stamp"
}

# An installation compiles. This does it again after a pull or an edit, once, and may well fail.
compile() {
    local stamp=$VENV/.compiled wanted
    wanted=$("$VENV/bin/python" -P -c \
        'from transforms.runtime.compiled.sources import *; print(ROOT / BUILT / manifest_name())')
    if [ -f "$wanted" ] || [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then
        return
    fi
    echo "Compiling what has changed" >&2
    PIP_RETRIES=0 "$VENV/bin/python" -m pip install --disable-pip-version-check --verbose --no-deps \
        --editable "$ROOT" >"$VENV/compile.log" 2>&1 </dev/null || true
    if [ ! -f "$wanted" ]; then
        echo "$wanted" >"$stamp"
        grep -m 1 -o 'Cannot compile.*' "$VENV/compile.log" >&2 || true
        echo "newsprep runs uncompiled, so pages take longer: see $VENV/compile.log." \
            "To try again, delete $stamp" >&2
    fi
}
