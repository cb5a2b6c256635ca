# shellcheck shell=bash
# Installs what the scripts need, at pinned versions. Each need_* function is quick when its
# work is already done. Everything but need_system_packages stays inside $FRAGSCOPE_TOOLS.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export FRAGSCOPE_TOOLS=${FRAGSCOPE_TOOLS:-$root/.tools}
export PATH=$FRAGSCOPE_TOOLS/build/bin:$PATH

cores=$(getconf _NPROCESSORS_ONLN)
readonly micromamba_release=2.3.3-0

say() { printf '==> %s\n' "$*" >&2; }
fail() {
    printf 'error: %s\n' "$*" >&2
    exit 1
}

sha256() { shasum -a 256 "$1" | cut -d' ' -f1; }

# Prints the path of micromamba, mamba or conda, fetching micromamba if there is none.
package_manager() {
    local name platform own=$FRAGSCOPE_TOOLS/micromamba
    for name in micromamba mamba conda "$own"; do
        command -v "$name" && return
    done
    case "$(uname -sm)" in
        'Linux x86_64') platform=linux-64 ;;
        'Linux aarch64') platform=linux-aarch64 ;;
        'Darwin x86_64') platform=osx-64 ;;
        'Darwin arm64') platform=osx-arm64 ;;
        *) fail "micromamba has no release for $(uname -sm); install conda and run this again" ;;
    esac
    say "Fetching micromamba $micromamba_release"
    local releases=https://github.com/mamba-org/micromamba-releases/releases/download
    curl -fsSL -o "$own.part" "$releases/$micromamba_release/micromamba-$platform" ||
        fail 'could not fetch micromamba; install micromamba, mamba or conda and run this again'
    chmod +x "$own.part"
    mv "$own.part" "$own"
    echo "$own"
}

# need_environment NAME FILE: the packages that FILE lists, in $FRAGSCOPE_TOOLS/NAME.
need_environment() {
    local prefix=$FRAGSCOPE_TOOLS/$1 file=$2 manager
    cmp -s "$file" "$prefix/installed.yml" && return
    mkdir -p "$FRAGSCOPE_TOOLS"
    manager=$(package_manager) || exit 1
    say "Installing the packages in ${file#"$root"/}"
    rm -rf "$prefix"
    MAMBA_ROOT_PREFIX=${MAMBA_ROOT_PREFIX:-$FRAGSCOPE_TOOLS/cache} CONDA_ALWAYS_YES=true \
        MAMBA_ALWAYS_YES=true "$manager" env create --quiet --prefix "$prefix" --file "$file" >&2
    cp "$file" "$prefix/installed.yml"
}

# Prints the address of the Debian mirror that this machine uses, or nothing off Debian.
debian_mirror() {
    command -v apt-get >/dev/null || return 0
    # shellcheck disable=SC2016  # apt expands the field.
    apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE)' |
        awk '$1 ~ /debian\/?$/ && !found { print $1; found = 1 }'
}

# fetch_debian_source MIRROR PACKAGE FOLDER: downloads a source package, without root. The list
# is private and unsigned; the caller checks the archive's hash.
fetch_debian_source() {
    local apt=$FRAGSCOPE_TOOLS/apt
    local options=(-qq "-oDir::Etc::SourceList=$apt/sources.list" -oDir::Etc::SourceParts=/dev/null
        "-oDir::State::Lists=$apt/lists" "-oDir::Cache=$apt/cache" "-oAPT::Sandbox::User=$(id -un)")
    if [[ ! -f $apt/updated ]]; then
        mkdir -p "$apt/lists/partial" "$apt/cache"
        echo "deb-src [trusted=yes] $1 trixie main" >"$apt/sources.list"
        apt-get "${options[@]}" update 2>"$apt/update.log" || { cat "$apt/update.log" >&2; return 1; }
        touch "$apt/updated"
    fi
    (cd "$3" && apt-get "${options[@]}" source --download-only "$2")
}

# need_source PACKAGE SHA256 UPSTREAM_URL: a library's sources, in $FRAGSCOPE_TOOLS/src/PACKAGE.
need_source() {
    local package=$1 hash=$2 upstream=$3 folder=$FRAGSCOPE_TOOLS/src/$1 mirror archive
    [[ -f $folder/$hash ]] && return
    say "Fetching the sources of $package"
    rm -rf "$folder"
    mkdir -p "$folder/download"
    mirror=$(debian_mirror)
    if [[ -n $mirror ]]; then
        fetch_debian_source "$mirror" "$package" "$folder/download" >&2 ||
            fail "could not fetch Debian's source package $package"
        archive=$(find "$folder/download" -name '*.orig.tar.?z')
        [[ $(sha256 "$archive") == "$hash" ]] || fail "${archive##*/} is not the pinned archive"
    else
        archive=$folder/download/upstream.tar.gz
        curl -fsSL -o "$archive" "$upstream" || fail "could not fetch $upstream"
    fi
    tar -xf "$archive" -C "$folder" --strip-components=1
    rm -rf "$folder/download"
    touch "$folder/$hash"
}

need_node_modules() {
    cmp -s "$root/package-lock.json" "$root/node_modules/installed.json" && return
    say 'Installing the npm packages'
    (cd "$root" && npm ci --ignore-scripts --no-audit --no-fund >&2)
    cp "$root/package-lock.json" "$root/node_modules/installed.json"
}

need_site_packages() {
    need_environment build "$root/environment.yml"
    need_environment headers "$root/scripts/lib/headers.yml"
    need_node_modules
}

need_site_sources() {
    need_source libstb a3a5820445a7dd063516bb542a5cd54ced8efc9c5a30bfbaae1bab6dec2c1a74 \
        https://github.com/nothings/stb/archive/5c205738c191bcb0abc65c4febfa9bd25ff35234.tar.gz
    need_source imgui ecce377df0f90b292f15dcbd83d438bddc162b2388c881132bde18c787572a1c \
        https://github.com/ocornut/imgui/archive/refs/tags/v1.90.1.tar.gz
    need_source tinyobjloader 831aac20686b749a0a2250b4b6df5dc2e0e84badd66a9e8eaaae664286c0fe3f \
        https://github.com/tinyobjloader/tinyobjloader/archive/refs/tags/v2.0.0rc13.tar.gz
    # For its copy of cgltf, which has no package of its own.
    need_source meshoptimizer eafe61c2e8840874cb9204f19fc9553d93221f722182ce79c0a1f8d960292470 \
        https://github.com/zeux/meshoptimizer/archive/refs/tags/v0.22.tar.gz
}

# What the site needs. None of it takes root.
need_site_tools() {
    need_site_packages
    need_site_sources
}

# need_system_packages PACKAGE...: Debian packages, for native GL and the browser.
need_system_packages() {
    local package missing=() sudo=()
    if ! command -v dpkg-query >/dev/null; then
        say "Not on Debian: assuming that this system has its equivalents of $*"
        return
    fi
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "Installing system packages: ${missing[*]}"
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" apt-get -qq update
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get -qq install --no-install-recommends "${missing[@]}" >/dev/null
}

native_packages=(g++ libglfw3-dev libgles-dev libegl-dev libegl-mesa0 libgl1-mesa-dri)

need_native_sources() {
    need_source xbyak 0e051735f9c51d3f90b6adda21bed79b2c52f0d753980ef0e594dba73b9c4e3e \
        https://github.com/herumi/xbyak/archive/refs/tags/v7.24.2.tar.gz
}

need_native_tools() {
    need_system_packages "${native_packages[@]}"
    need_site_tools
    need_native_sources
}

need_test_tools() {
    # apt works beside the other installers, as each spends much of its time waiting.
    need_system_packages "${native_packages[@]}" chromium-headless-shell firefox-esr \
        webkit2gtk-driver xvfb xauth xdotool fonts-dejavu-core &
    local system=$!
    need_site_packages
    need_environment linters "$root/scripts/lib/linters.yml"
    # Sources come through apt too, which in a Docker image would delete the other's downloads.
    wait "$system" || fail 'could not install the system packages'
    need_site_sources
    need_native_sources
    need_source googletest 2f54382b5d13d6cd0be2afc524f1e510d37f8ba78c2d439c5bea64ef37e30d01 \
        https://github.com/google/googletest/archive/refs/tags/v1.16.0.tar.gz
}

configure_preset() {
    [[ -f $root/build/$1/build.ninja ]] || cmake -S "$root" --preset "$1" --log-level=WARNING
}

# The tests share the site's WebAssembly build, so that they check the very code that ships.
configure_wasm_tests() {
    cmake -S "$root" --preset wasm --log-level=WARNING -DFRAGSCOPE_TESTS=ON
}

# build_preset PRESET [TARGET...]
build_preset() {
    local preset=$1
    shift
    say "Building $preset${1:+: $*}"
    configure_preset "$preset"
    cmake --build "$root/build/$preset" --parallel "$cores" ${1:+--target "$@"}
}

# The WebAssembly, and the scripts that load it, in dist/.
build_scripts() {
    build_preset wasm
    say 'Bundling the scripts'
    node "$root/web/build.ts"
}

build_site() {
    build_scripts
    say 'Building the site'
    node "$root/web/site/main.ts" build "$root/essays" --out "$root/build/site"
}
