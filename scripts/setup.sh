# shellcheck shell=bash
# Functions shared by the scripts, which call them from the project's folder.

PDF_PACKAGES=(libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 fonts-noto-core)

# Install Debian packages that are missing. Where that cannot be done, print the command and fail.
system_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This system has no apt-get. Install its equivalents of: $*" >&2
    return 1
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo -n)
  echo "Installing ${missing[*]}" >&2
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  if ! { "${apt[@]}" update && "${apt[@]}" install -y --no-install-recommends "${missing[@]}"; } >/dev/null; then
    echo "Please run: sudo apt-get update && sudo apt-get install ${missing[*]}" >&2
    return 1
  fi
}

pdf_packages() {
  if command -v apt-get >/dev/null; then
    system_packages "${PDF_PACKAGES[@]}"
  elif ! .venv/bin/python -c 'import weasyprint' &>/dev/null; then
    if command -v brew >/dev/null; then
      brew install pango
    elif command -v dnf >/dev/null; then
      echo "Please run: sudo dnf install pango google-noto-sans-fonts" >&2
      return 1
    else
      system_packages "${PDF_PACKAGES[@]}"
    fi
  fi
}

make_venv() {
  local python
  for python in ${PYTHON:-python3 python3.14 python3.13 python3.12 python3.11}; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      "$python" -c 'import ensurepip' 2>/dev/null || system_packages "$python-venv" || return
      "$python" -m venv .venv
      return
    fi
  done
  if ! command -v python3 >/dev/null && system_packages python3 python3-venv; then
    make_venv
  else
    echo "Roundwise needs Python 3.11 or later. Install it, or name it in PYTHON." >&2
    return 1
  fi
}

# Whether `install_python WHAT` has nothing to do. After the first time, the scripts need no internet.
is_installed() {
  cat pyproject.toml constraints.txt | cmp -s - ".venv/installed-$1"
}

# Install the project in .venv at the pinned versions: "site", or "dev" with the tools.
install_python() {
  is_installed "$1" && return
  .venv/bin/python -m pip --version &>/dev/null || make_venv || return
  local target=.
  [[ $1 == dev ]] && target='.[dev]'
  echo "Installing Python packages in .venv" >&2
  .venv/bin/python -m pip install -q --disable-pip-version-check -c constraints.txt -e "$target" || return
  .venv/bin/python -m compileall -q pairing tournaments
  cat pyproject.toml constraints.txt >".venv/installed-$1"
}
