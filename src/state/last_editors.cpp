#include "state/last_editors.hpp"

#include "state/locations.hpp"
#include "state/stored_record.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

std::string record_file(const std::string& path) {
  return state_folder() + "/edits/" + fingerprint(resolve_links(path));
}

}  // namespace

Result<> record_last_edit(const std::string& path, const LastEdit& edit) {
  auto record = LockedRecord<LastEdit>::open(record_file(path));
  if (!record) return pass_on(record);
  **record = edit;
  return record->save();
}

std::optional<LastEdit> last_edit_of(const std::string& path) {
  return load_record<LastEdit>(record_file(path));
}

}  // namespace belay
