#include "setup/model_download.hpp"

#include <sha1.h>
#include <sha2.h>

#include <array>

#include "text/model/conversion.hpp"
#include "util/child.hpp"
#include "util/environment.hpp"
#include "util/files.hpp"
#include "util/mapped_file.hpp"

namespace belay {
namespace {

constexpr std::size_t k_sha1_digits = 40;
constexpr std::size_t k_sha256_digits = 64;

struct RemoteFile {
  std::string name;
  std::string address;
  /// SHA-256 for a large file, and git's name for a small one.
  std::string checksum;
  std::int64_t size = 0;
};

Process curl(const std::string& address, const Strings& options) {
  Strings argv = {"curl", "--silent", "--show-error", "--fail", "--location", "--globoff"};
  // A transfer that has stalled for a minute is given up.
  argv.insert(argv.end(), {"--connect-timeout", "30", "--speed-limit", "1", "--speed-time", "60"});
  argv.insert(argv.end(), options.begin(), options.end());
  argv.insert(argv.end(), {"--stderr", "-", "--url", address});
  return {.argv = argv};
}

/// curl's complaint, without its name and number.
std::string_view reason_in(std::string_view output) {
  const std::size_t at = output.find("curl: (");
  if (at == std::string_view::npos) return "curl gave no answer";
  return trim(split_lines(output.substr(output.find(')', at) + 1)).front());
}

/// The hub redirects a large file to storage, whose own ETag is not the file's checksum.
Result<RemoteFile> describe(std::string_view model, std::string_view name) {
  std::string_view hub = env("HF_ENDPOINT").empty() ? "https://huggingface.co" : env("HF_ENDPOINT");
  while (hub.ends_with('/')) hub.remove_suffix(1);
  RemoteFile file{std::string(name), fmt::format("{}/{}/resolve/main/{}", hub, model, name)};
  const auto answer = run(curl(file.address, {"--head"}), {.time_limit = 120 * k_second});
  if (!answer) return pass_on(answer);
  if (!answer->succeeded()) {
    return fail("cannot fetch {}: {}. Check the name and the network, or name a folder",
                file.address, reason_in(answer->output));
  }
  std::string_view linked;
  std::string_view own;
  for (const std::string_view line : split_lines(answer->output)) {
    linked = after_prefix(line, "x-linked-etag:").value_or(linked);
    own = after_prefix(line, "etag:").value_or(own);
    if (const auto size = after_prefix(line, "content-length:"))
      file.size = to_integer(*size).value_or(0);
  }
  const Views tag = split(linked.empty() ? own : linked, "\"");
  file.checksum = tag.empty() ? "" : lower_ascii(tag.back());
  if (file.checksum.size() != k_sha1_digits && file.checksum.size() != k_sha256_digits) {
    return fail("the hub states no checksum for {}. Fetch the model yourself, and name its folder",
                file.address);
  }
  return file;
}

std::string checksum_of(std::string_view bytes, bool as_git) {
  const auto data = [](std::string_view text) {
    return reinterpret_cast<const std::uint8_t*>(text.data());
  };
  std::array<char, k_sha256_digits + 1> digits{};
  if (!as_git) return SHA256Data(data(bytes), bytes.size(), digits.data());
  const std::string blob = fmt::format("blob {}{}{}", bytes.size(), '\0', bytes);
  return SHA1Data(data(blob), blob.size(), digits.data());
}

Result<> fetch(const RemoteFile& file, const std::string& path,
               const std::function<void(std::int64_t bytes)>& on_progress) {
  std::string output;
  const auto status = follow(curl(file.address, {"--output", path}),
                             {.on_line = [&](std::string_view line) { append_part(output, line); },
                              .has_had_enough =
                                  [&] {
                                    on_progress(file_info(path).value_or(FileInfo()).size);
                                    return false;
                                  }});
  if (!status) return pass_on(status);
  if (was_interrupted()) return fail("interrupted");
  if (*status != 0) return fail("cannot fetch {}: {}. Try again", file.address, reason_in(output));
  const auto fetched = MappedFile::open(path);
  if (!fetched) return pass_on(fetched);
  if (checksum_of(fetched->bytes(), file.checksum.size() == k_sha1_digits) != file.checksum) {
    return fail("{} does not match the checksum that the hub states. Try again", file.address);
  }
  return {};
}

}  // namespace

bool is_hub_name(std::string_view name) {
  const Views parts = split(name, "/");
  return parts.size() == 2 && join(parts, "/") == name && is_alnum(parts[0][0]) &&
         is_alnum(parts[1][0]) && std::all_of(name.begin(), name.end(), [](char c) {
           return is_alnum(c) || c == '/' || c == '-' || c == '_' || c == '.';
         });
}

Result<> download_model(std::string_view name, const std::string& folder,
                        const std::function<void(double share)>& show_progress) {
  if (!find_program("curl")) return fail("a download needs curl. Install it, or name a folder");
  std::vector<RemoteFile> files;
  std::int64_t total = 1;
  for (const std::string_view part : split(k_model_files)) {
    auto file = describe(name, part);
    if (!file) return pass_on(file);
    total += file->size;
    files.push_back(std::move(*file));
  }
  if (auto made = make_folders(folder); !made) return made;
  catch_interrupts();
  std::int64_t done = 0;
  for (const RemoteFile& file : files) {
    auto fetched = fetch(file, folder + "/" + file.name, [&](std::int64_t bytes) {
      show_progress(std::min(1.0, static_cast<double>(done + bytes) / static_cast<double>(total)));
    });
    if (!fetched) return fetched;
    done += file.size;
  }
  return {};
}

}  // namespace belay
