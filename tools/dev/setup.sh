#!/usr/bin/env bash
# Sourced by ./run: installs the pinned environment and the system's packages, and puts the toolchain on the PATH.

home=${SCAN2SCENE_HOME:-${XDG_CACHE_HOME:-$HOME/.cache}/scan2scene}
export SCAN2SCENE_HOME=$home SCAN2SCENE_ENV=$home/env SCAN2SCENE=$PWD/build/bin/scan2scene
export CCACHE_DIR=$home/ccache CCACHE_BASEDIR=$PWD CCACHE_NOHASHDIR=1 # Every checkout shares one cache.
export CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_PCH_EXTSUM=1      # See cmake/Precompile.cmake.
export PYTHONDONTWRITEBYTECODE=1

fail() {
  echo "run: $*" >&2
  exit 1
}

# Some sources take 2 GB to compile.
build_jobs() {
  awk -v cores="$(nproc)" '/^MemTotal/ {fit = int($2 / 2e6); print (fit < 1 ? 1 : fit < cores ? fit : cores)}' /proc/meminfo
}

# Installs those of the named Debian or Ubuntu packages that are missing.
need_packages() {
  local missing=() package as_root=()
  for package in "$@"; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2> /dev/null)" = installed ] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" -eq 0 ] || as_root=(sudo)
  echo "run: installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}" > /dev/null ||
    fail "could not install ${missing[*]}; as root, run: apt-get install ${missing[*]}"
}

# Prints the path of micromamba, mamba or conda, fetching micromamba from its makers' releases if there is none.
find_installer() {
  local name fetched=$home/bin/micromamba
  local release=https://github.com/mamba-org/micromamba-releases/releases/download/2.3.2-0/micromamba-linux-64
  for name in micromamba mamba conda "$fetched"; do
    if command -v "$name"; then return; fi
  done
  command -v curl > /dev/null || need_packages curl ca-certificates
  mkdir -p "$home/bin"
  curl --fail --silent --show-error --location "$release" --output "$fetched.part" ||
    fail "micromamba, mamba or conda is needed, and micromamba could not be fetched; install one, and run this again"
  chmod +x "$fetched.part"
  mv "$fetched.part" "$fetched"
  echo "$fetched"
}

# The copy of environment.yml inside the environment is written last, so an interrupted install is made again.
install_environment() {
  local installer
  if cmp -s environment.yml "$SCAN2SCENE_ENV/environment.yml"; then return; fi
  installer=$(find_installer)
  echo "run: installing the libraries and toolchain into $SCAN2SCENE_ENV (about 6 GB, once)" >&2
  rm -rf "$SCAN2SCENE_ENV"
  CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true MAMBA_ROOT_PREFIX=${MAMBA_ROOT_PREFIX:-$home/mamba} \
    "$installer" env create --quiet --prefix "$SCAN2SCENE_ENV" --file environment.yml < /dev/null ||
    fail "$installer could not install environment.yml; check the network and the free space in $home"
  cp environment.yml "$SCAN2SCENE_ENV/environment.yml"
}

prepare() {
  [ "$(uname -sm)" = "Linux x86_64" ] || fail "scan2scene builds on Linux x86-64; libgoap alone builds anywhere"
  mkdir -p "$home"
  {
    flock 9
    [ -e /usr/include/recastnavigation/Recast.h ] || need_packages librecast-dev
    install_environment
  } 9> "$home/setup.lock"
  [[ $PATH == "$SCAN2SCENE_ENV/bin:"* ]] || export PATH=$SCAN2SCENE_ENV/bin:$PATH
}
