#!/usr/bin/env bash
# Converts the layers of rules/layers/ and rewrites models.zip.br there. It needs uv, and takes about ten minutes.
# What is already in FOLDER is kept, so after adding a layer, name the folder of the last run.
set -euo pipefail
folder=${1:?Usage: scripts/layers/regenerate.sh FOLDER}
here=$(dirname "$0")

# TensorFlow crashes while it calibrates a loop. The next run goes on after that model.
run() {
  until uv run --no-project --python 3.11 --with pyyaml "$@" "$folder"; do [ $? = 139 ] || exit 1; done
}

run --with tensorflow==2.20.0 --with tf_keras==2.20.1 "$here/from_keras.py"
for script in from_torch.py quantize.py; do
  run --with litert-torch==0.10.0 --with ai-edge-quantizer==0.10.0 "$here/$script"
done
node "$here/pack.mjs" "$folder"
npm run fixable
