#include "memory/import.hpp"

#include <span>
#include <unordered_map>

#include "memory/admission.hpp"
#include "memory/description.hpp"
#include "memory/rows.hpp"
#include "state/redact.hpp"

namespace belay::memory {
namespace {

constexpr const char* k_importer = "import";
/// Other writers get their turn between transactions.
constexpr std::size_t k_records_per_batch = 5'000;

std::string make_version_mark(const Record& record) {
  return "version " + fingerprint(describe_text(record)).substr(0, 8);
}

class Importer {
 public:
  Importer(Store& store, ImportReport& report) : store_(store), report_(report) {}

  Result<> take(Incoming& incoming) {
    Record& record = incoming.record;
    record.origin = Origin::imported;
    const auto [first, is_first] = places_.emplace(record.slug, incoming.place);
    if (!is_first) return fail("{} has the same slug", first->second);
    const auto stored = store_.get(record.slug);
    if (!stored) return pass_on(stored);
    if (!*stored) return add(incoming);
    const auto offered = admitted(record);
    if (!offered) return pass_on(offered);
    if (has_same_text(**stored, *offered)) {
      ++report_.unchanged;
      return {};
    }
    return (*stored)->global == record.global ? update(**stored, *offered) : add(incoming);
  }

 private:
  Result<> add(Incoming& incoming) {
    const Result<> added =
        incoming.earlier.empty()
            ? store_.add(std::move(incoming.record), actor_, false).map([](const Record&) {})
            : add_with_history(incoming);
    return added.map([&] { ++report_.added; });
  }

  Result<> add_with_history(Incoming& incoming) {
    if (const auto valid = admitted(incoming.record); !valid) return pass_on(valid);
    std::vector<Change>& texts = incoming.earlier;
    texts.push_back({.title = incoming.record.title, .body = incoming.record.body});
    Record record = incoming.record;
    for (std::size_t i = 0; i < texts.size(); ++i) {
      record.title = texts[i].title;
      record.body = texts[i].body;
      if (i == 0) {
        if (const auto added = store_.add(record, actor_, false); !added) return pass_on(added);
      } else if (const auto updated = store_.update(record, actor_, texts[i - 1].reason);
                 !updated) {
        return pass_on(updated);
      }
    }
    return {};
  }

  Result<> update(const Record& stored, const Record& offered) {
    const auto history = store_.history(stored.slug);
    if (!history) return pass_on(history);
    if (was_offered(*history, stored, offered)) {
      ++report_.unchanged;
      return {};
    }
    if (!stored.trusted && stored.origin != Origin::imported) {
      return fail("\"{}\" was written here and says something else. Give one of them another slug",
                  stored.slug);
    }
    return store_.update(offered, actor_, make_version_mark(offered)).map([&](Updated updated) {
      ++(updated == Updated::awaits_review ? report_.proposed : report_.updated);
    });
  }

  Store& store_;
  ImportReport& report_;
  /// Never the owner, whoever runs the import.
  Actor actor_{.name = k_importer};
  std::unordered_map<std::string, std::string> places_;
};

}  // namespace

bool was_offered(const std::vector<Change>& history, const Record& stored, const Record& offered) {
  const auto last = std::find_if(history.rbegin(), history.rend(),
                                 [](const Change& change) { return change.actor == k_importer; });
  if (last == history.rend()) return false;
  return last->reason == make_version_mark(offered) ||
         (last->what == "added" && last->title == offered.title && last->body == offered.body &&
          (stored.title != offered.title || stored.body != offered.body));
}

Result<ImportReport> import_records(Store& store, Source source) {
  ImportReport report{.skipped = std::move(source.skipped)};
  Importer importer(store, report);
  for (std::span<Incoming> rest = source.records; !rest.empty();) {
    const std::span<Incoming> some = rest.first(std::min(rest.size(), k_records_per_batch));
    const auto stored = store.batch([&]() -> Result<> {
      for (Incoming& incoming : some) {
        const std::size_t secret_count = count_record_secrets(incoming.record);
        if (const auto taken = importer.take(incoming); !taken) {
          report.skipped.push_back(incoming.place + ": " + taken.error().message);
        } else if (secret_count > 0) {
          report.redacted.push_back(incoming.place + ": " + format_redaction_notice(secret_count));
        }
      }
      return {};
    });
    if (!stored) return pass_on(stored);
    rest = rest.subspan(some.size());
  }
  return report;
}

}  // namespace belay::memory
