#include "fixes/causes.hpp"

#include <algorithm>
#include <array>

namespace belay::fixes {
namespace {

constexpr auto k_causes = std::to_array<Cause>({
    {k_missing_module,
     "^no module named|^cannot find module|^cannot find package|^failed to resolve import|"
     "^can't resolve '|^could not resolve \"|^cannot load such file|^could not find gem|"
     "in locally installed gems|in any of the sources|^no required module provides package|"
     "^missing go.sum entry|^can't find crate for|^classnotfoundexception|^noclassdeffounderror|"
     "^there is no package called|^can't locate |^no matching package named|"
     "^could not find artifact|^no matching distribution found for|^use of undeclared crate|"
     "^failed opening required"},
    {k_missing_command,
     "command not found|: not found|executable file not found|is not recognized as an|"
     "^no such command|bad interpreter|is not a docker command|is not a git command|"
     "kommando nicht gefunden|commande introuvable|orden no encontrada|nie znaleziono "
     "polecenia|команда не найдена|未找到命令"},
    {"missing library",
     "^error while loading shared libraries|cannot open shared object file|^library not loaded|"
     "^cannot find -l|^library not found for|.h: no such file|.hpp: no such file|"
     ".h' file not found|was not found in the pkg-config|^no package '|^could not find a package "
     "configuration|^could not find system library|^failed to run custom build command for|"
     "^linker `|executable not found|executable doesn't exist|^error: could not find |"
     "^could not find directory of| (missing: "},
    {"port in use",
     "^eaddrinuse$|^address already in use$|^port is already allocated$|^is already in use$|"
     "^was already in use$"},
    {k_service_down,
     "^cannot connect to the docker daemon$|^is the docker daemon running$|^econnrefused|"
     "connection refused|could not connect to|can't connect to|couldn't connect to|"
     "failed to connect to|connection to server |could not resolve host|^getaddrinfo |"
     "could not translate host name"},
    {"no display", "^missing x server$|^cannot open display$|^could not connect to display$"},
    {"missing variable",
     "environment variable|env var|unbound variable|parameter not set|parameter null or not set|"
     " is not set| must be set|java_home|^keyerror: '"},
    {"database not ready",
     "^no such table|^no such column|relation \"|database \"|role \"|^unknown database|"
     "^migrations are pending$|^pendingmigrationerror$|unapplied migration|^database is locked$|"
     "^target database is not up to date$|did not initialize yet|^extension \""},
    {"lock file",
     ".lock': file exists|^could not get lock|^unable to acquire|acquiring the state lock|"
     "lockfile|lock file|poetry.lock|cargo.lock|gemfile.lock|package-lock.json|"
     "^updates to go.mod needed$|^inconsistent vendoring$|a server is already running"},
    {"wrong version",
     "^eresolve$|^ebadengine$|^unsupported engine$|the engine \"|^node_module_version$|"
     "^unsupported class file major version$|^unsupportedclassversionerror$|"
     "^invalid target release|^invalid source release|^release version |requires go |"
     "requires rustc|requires python|requires a different python|your ruby version is|"
     "or higher is required|^externally-managed-environment$|^err_ossl_|^exec format error$|"
     "no matching manifest for|toolchain '|target may not be installed|version `glibc"},
    {"git set-up",
     "^detected dubious ownership$|^please tell me who you are$|^author identity unknown$|"
     "^has no upstream branch$|^there is no tracking information$|^gpg failed to sign$|"
     "^how to reconcile divergent branches$|^refusing to merge unrelated histories$|"
     "^(fetch first)$|^(non-fast-forward)$|"
     "^host key verification failed$|^does not appear to be a git repository$"},
    {k_no_access,
     "permission denied|^eacces|operation not permitted|read-only file system|access denied|"
     "authentication failed|bad credentials|unable to locate credentials|token has expired|"
     "^eneedauth$|401 unauthorized|^unprotected private key$|^certificate verify failed$|"
     "self-signed certificate|self signed certificate|^unable to get local issuer$"},
    {"out of resources",
     "^no space left on device$|^heap out of memory$|^outofmemoryerror|^too many open files$|"
     "^number of file watchers$"},
    {"stale build",
     "^cmakecache.txt directory$|^does not match the generator$|^does not match the source$|"
     "^is already in use by container$|no makefile found|no rule to make target"},
    {k_missing_file,
     "no such file or directory|could not find `cargo.toml`|go.mod file not found|"
     "could not locate gemfile|no configuration file provided|there is no pom in this directory|"
     "does not appear to contain cmakelists"},
    {"missing symbol",
     "^undefined: |^has no exported member|^undefined reference to|^cannot import name|"
     "^error: package ",
     true},
});

}  // namespace

std::span<const Cause> known_causes() {
  return k_causes;
}

bool is_doubtful(std::string_view cause) {
  const auto* found = std::ranges::find(k_causes, cause, &Cause::name);
  return found == k_causes.end() || found->is_doubtful;
}

}  // namespace belay::fixes
