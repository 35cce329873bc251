# shellcheck shell=bash
# Installs the programs that the checks use and this machine lacks. Sourced by .ci/run.

has() { command -v "$1" >/dev/null; }
as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

tools="$PWD/.cache/tools"
export PATH="$PATH:$tools/bin:/usr/sbin"

packages=()
[[ -n "${CHROMIUM_PATH:-}" ]] || has chromium || has google-chrome || packages+=(chromium)
has firefox || has firefox-esr || packages+=(firefox-esr)
has shellcheck || packages+=(shellcheck)
has nginx || packages+=(nginx-light)
if ((${#packages[@]})); then
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
fi

# Debian has no actionlint.
if ! has actionlint; then
  if conda=$(command -v micromamba || command -v mamba || command -v conda); then
    "$conda" create -y -q -p "$tools" --override-channels -c conda-forge actionlint
  else
    GOBIN="$tools/bin" go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.7
  fi
fi
