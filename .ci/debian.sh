# shellcheck shell=bash
# What the scripts in this folder ask of Debian's packages.

# Installs those of the named packages that are missing.
need() {
    dpkg -s "$@" >/dev/null 2>&1 && return
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "$@"
}

# Points `private_apt` at other suites of the mirror that the system uses. Arguments: folder, deb or deb-src, suites.
private_apt_sources() {
    apt_dir=$1
    local codename mirror suite
    codename=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    # shellcheck disable=SC2016  # apt expands these fields itself
    mirror=$(apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' |
        awk -v codename="$codename" '$1 == codename && !found++ { print $2 }')
    mkdir -p "$apt_dir"/{lists/partial,cache/archives/partial,parts}
    : >"$apt_dir/status"
    for suite in "${@:3}"; do
        echo "$2 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main"
    done >"$apt_dir/sources.list"
    private_apt update
}

# An apt-get that knows nothing of the system's packages, and so installs nothing on it.
private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$apt_dir/sources.list" -o Dir::Etc::SourceParts="$apt_dir/parts" \
        -o Dir::State::Lists="$apt_dir/lists" -o Dir::State::Status="$apt_dir/status" -o Dir::Cache="$apt_dir/cache" \
        -o APT::Sandbox::User="$(id -un)" -o APT::Architecture="${apt_architecture:-$(dpkg --print-architecture)}" \
        -o APT::Architectures="${apt_architecture:-$(dpkg --print-architecture)}" "$@"
}
