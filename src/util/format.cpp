// Debian ships no static fmt. Compiling its one entry point here spares every other file the
// header-only build.
#define FMT_HEADER_ONLY
#include <fmt/format.h>

namespace belay {

[[gnu::used]] std::string (*const k_vformat)(fmt::string_view, fmt::format_args) = &fmt::vformat;

}  // namespace belay
