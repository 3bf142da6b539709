#include "hosts/headless.hpp"

#include "state/redact.hpp"

namespace belay {

void Ledger::count(const std::string& reply, std::string_view kind, std::int64_t tokens) {
  std::int64_t& known = counts_[{reply, std::string(kind)}];
  if (tokens > known) tokens_ += tokens - std::exchange(known, tokens);
}

void Ledger::deny(const std::string& call, std::string_view what) {
  denials_[call] = one_line(redacted_excerpt(what, 200));
}

void Ledger::read_new_lines(const std::string& path,
                            const std::function<void(std::string_view)>& visit) {
  const auto file = File::open_to_read(path);
  if (!file || !*file) return;
  const std::int64_t known = std::exchange(read_to_[path], (*file)->size());
  if (known == (*file)->size()) return;
  const auto visit_all = [&](std::string_view line) {
    visit(line);
    return false;
  };
  // From the last known byte, whose line may have been half written then.
  scan_lines_backward(**file, visit_all, std::max<std::int64_t>(known - 1, 0));
}

Strings Ledger::denials() const {
  Strings all;
  for (const auto& [call, what] : denials_) {
    if (!denied_by_belay_.contains(call)) all.push_back(what);
  }
  return all;
}

Result<> refuse_unattended(const Flags& flags, std::string_view names, std::string_view because) {
  const Flag* flag = find_flag(flags, names);
  if (flag == nullptr) return {};
  return fail("{} does not go with --unattended: {}. Drop it", flag->name, because);
}

}  // namespace belay
