#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <string>

#include "util/file.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay {

/// A real folder that is removed with the object.
class Scratch {
 public:
  Scratch()
      : path_(resolve_links((std::filesystem::temp_directory_path() / "belay-XXXXXX").string())) {
    EXPECT_NE(mkdtemp(path_.data()), nullptr);
  }
  Scratch(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::string& path() const { return path_; }

  std::string write(std::string_view name, std::string_view text) {
    std::string file = path_from(path_, name);
    EXPECT_TRUE(write_atomically(file, text));
    return file;
  }

 private:
  std::string path_;
};

/// Holds all of belay's files for as long as it lives.
class ScratchHome : public Scratch {
 public:
  ScratchHome() { setenv("BELAY_HOME", path().c_str(), 1); }
  ~ScratchHome() { unsetenv("BELAY_HOME"); }
};

inline File open_file(const std::string& path) {
  return std::move(*File::open_to_read(path).value());
}

/// The tests run from the top of the repository.
inline File fixture(const std::string& name) {
  return open_file("tests/fixtures/" + name);
}

}  // namespace belay
