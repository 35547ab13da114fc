# shellcheck shell=bash
# For the web package's scripts: installs npm's tools, puts them on the PATH, and writes the raw layer.
# shellcheck source=navlib/bindings/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"
need python3
web=$PWD/navlib/bindings/web
if ! cmp -s "$web"/{package-lock.json,node_modules/installed.json}; then
    npm ci --prefix "$web" --no-audit --no-fund --loglevel error
    cp "$web"/{package-lock.json,node_modules/installed.json}
fi
PATH=$web/node_modules/.bin:$PATH
mkdir -p build/web
python3 navlib/bindings/generator/web.py >build/web/exports.txt
