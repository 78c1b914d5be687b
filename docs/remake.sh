#!/usr/bin/env bash
# Remakes the manual's pictures and its list of parameters.
set -euo pipefail
cd "$(dirname "$0")/.."
splinetune() { cargo run --quiet -- "$@"; }

splinetune parameters >docs/parameters.md
splinetune shot --no-road -o docs/window.png
splinetune shot --no-road --of card --set LookAheadBase=600 --note "745=Tight chicane" -o docs/card.png
splinetune shot --no-road --sample obstacles --size 1280x720 -o docs/obstacles.png
