# shellcheck shell=bash
# Puts the .NET SDK on the PATH. Nothing that it builds here needs a package from the network.
need_conda dotnet-sdk 8
export DOTNET_ROOT=$PWD/build/tools/dotnet-sdk/lib/dotnet DOTNET_CLI_HOME=$PWD/build/dotnet
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=true DOTNET_GENERATE_ASPNET_CERTIFICATE=false
export MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false NuGetAudit=false
PATH=$DOTNET_ROOT:$PATH

# build_wrapper build|pack [ARG...]
build_wrapper() {
    dotnet "$1" navlib/bindings/dotnet -c Release -v quiet --artifacts-path build/dotnet --source build/packages "${@:2}"
}
