#!/bin/sh
# Unpacks TFLite's C headers into DIR, from Debian's libtensorflow-lite-dev (450 kB). It installs nothing.
# The package is only in Debian's unstable suite, so apt gets a private list of sources.
set -eu
out=${1:?Usage: tflite-headers.sh DIR}
mirror=${DEBIAN_MIRROR:-$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m1 '/debian/$' || true)}
: "${mirror:?apt knows no Debian mirror. Name one in DEBIAN_MIRROR.}"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/lists/partial" "$out"
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" >"$work/sources.list"
apt() {
  apt-get -qq -o Dir::Etc::sourcelist="$work/sources.list" -o Dir::Etc::sourceparts=- -o Dir::State::lists="$work/lists" \
    -o Dir::Cache="$work" -o Acquire::Languages=none -o APT::Sandbox::User="$(id -un)" "$@"
}
apt update
(cd "$work" && apt download libtensorflow-lite-dev)
dpkg-deb -x "$work"/libtensorflow-lite-dev_*.deb "$work/package"
cp -R "$work/package/usr/include/tensorflow" "$out"
