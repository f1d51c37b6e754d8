#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image. Its own Python is left as it is.
set -euo pipefail
cd "$(dirname "$0")"
[ -d source ] || cd ..
[ -d source/grader ] || cd /autograder

install() { apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"; }

# Without Landlock, submissions run as `nobody`, who must be able to reach Python.
python=$(python3 -c 'import sys; print(sys.executable)')
if [ "$(id -u)" = 0 ] && ! runuser -u nobody -- "$python" -c '' 2>/dev/null; then
    python=/usr/bin/python3
fi
"$python" -c 'import ensurepip' 2>/dev/null || install python3-venv || python=python3
"$python" -c 'import ctypes; ctypes.CDLL("libseccomp.so.2")' 2>/dev/null || install libseccomp2

umask 022
"$python" -m venv venv
venv/bin/python -m pip install --quiet --disable-pip-version-check -r source/requirements.txt
venv/bin/python -m compileall -q source/grader
MPLCONFIGDIR=$PWD/cache/matplotlib venv/bin/python -c 'import matplotlib.font_manager'
