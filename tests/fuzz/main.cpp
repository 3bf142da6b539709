// BELAY_FUZZ_READER names the reader that libFuzzer's inputs go to.
#include <cstdlib>
#include <map>

#include "readers.hpp"
#include "util/environment.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay::fuzz {

void require(bool promise) {
  if (!promise) std::abort();
}

std::string save(std::string_view path, std::string_view bytes) {
  std::string file = path_from(env("HOME"), path);
  // Replacing a file would wait for the disk.
  require(remove_path(file) && write_atomically(file, bytes));
  return file;
}

}  // namespace belay::fuzz

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  namespace fuzz = belay::fuzz;
  static const auto read =
      std::map<std::string_view, void (*)(std::string_view)>{{"shell", fuzz::shell},
                                                             {"reply", fuzz::reply},
                                                             {"payload", fuzz::payload},
                                                             {"transcript", fuzz::transcript},
                                                             {"json", fuzz::json},
                                                             {"markdown", fuzz::markdown},
                                                             {"config", fuzz::config},
                                                             {"state", fuzz::state},
                                                             {"vocabulary", fuzz::vocabulary},
                                                             {"model", fuzz::model},
                                                             {"tensors", fuzz::tensors}}
          .at(belay::env("BELAY_FUZZ_READER"));
  read({data, size});
  return 0;
}
