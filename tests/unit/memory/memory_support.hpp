#pragma once

#include "memory/digest.hpp"
#include "memory/store.hpp"
#include "support.hpp"

namespace belay::memory {

/// A memory of its own for each test.
class MemoryTest : public testing::Test {
 protected:
  static Store open(const std::string& project, Store::Caller caller = Store::Caller::command) {
    return Store::open({.id = project}, caller).value();
  }

  Record add(const Record& record) { return store.add(record, agent, false).value(); }
  Record get(std::string_view slug) { return store.get(slug).value().value(); }
  void add_approved(const Record& record) { ASSERT_TRUE(store.approve(add(record), "owner")); }

  static Strings slugs(const Result<std::vector<Hit>>& hits) {
    Strings found;
    for (const Hit& hit : hits.value()) found.push_back(hit.record.slug);
    return found;
  }
  Strings search(std::string_view query) { return slugs(store.search(query, {})); }

  /// The bytes of every file that the memory keeps.
  std::string all_bytes() {
    std::string bytes;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(home.path())) {
      if (entry.is_regular_file()) bytes += read_or_empty(entry.path(), 64 * k_mebibyte);
    }
    return bytes;
  }

  ScratchHome home;
  Store store = open("here");
  const Actor agent{false, "agent"};
  const Actor owner{true, "owner"};
};

}  // namespace belay::memory
