#!/usr/bin/env bash
# npm runs this before it packs the package, and when it installs it from a git URL.
set -euo pipefail
cd "$(dirname "$0")/../.."
source scripts/lib/tools.sh

# Standard output is npm's, and its options are not meant for the npm that installs our tools.
exec >&2
unset npm_config_global npm_config_dry_run
need_site_tools
build_scripts
say 'Bundling the commands and types'
node web/package.ts
