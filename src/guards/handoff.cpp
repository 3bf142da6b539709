#include "guards/handoff.hpp"

#include "state/handoffs.hpp"
#include "state/locations.hpp"
#include "state/redact.hpp"
#include "topics/handoff_note.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

constexpr std::int64_t k_max_send_backs = 2;

std::string configured_folder(const Situation& now) {
  return notes_folder(now.config, now.project).value_or("");
}

/// Empty if the note has to come as the reply.
std::string writable_folder(const Situation& now) {
  std::string folder = configured_folder(now);
  const Profile* profile = find_profile(now.config.profiles, now.purpose.profile);
  const bool is_read_only = profile != nullptr && profile->read_only && !now.purpose.guessed;
  return folder.empty() || is_read_only || !now.host.can_write(now.event) ? "" : folder;
}

struct NoteFile {
  std::string path;
  std::int64_t modified_ns = 0;
};

void collect_notes(const std::string& folder, int depth, std::vector<NoteFile>& notes) {
  for (std::string& path : list_folder(folder)) {
    const auto info = file_info(path);
    if (info && info->is_folder && depth > 0) collect_notes(path, depth - 1, notes);
    if (info && !info->is_folder) notes.push_back({std::move(path), info->modified_ns});
  }
}

/// Newest first.
std::vector<NoteFile> notes_in_folder(const Situation& now) {
  std::vector<NoteFile> notes;
  if (const std::string folder = configured_folder(now); !folder.empty())
    collect_notes(folder, 2, notes);
  std::sort(notes.begin(), notes.end(),
            [](const NoteFile& a, const NoteFile& b) { return a.modified_ns > b.modified_ns; });
  return notes;
}

/// The files that this session may have written the note into since it was asked, likeliest first.
Strings candidates(const Situation& now, const BrakeState& state) {
  const Strings& edited = now.facts.edited;
  Strings paths;
  auto fresh = std::min<std::int64_t>(now.facts.edits - state.edits_when_asked, std::ssize(edited));
  for (auto path = edited.rbegin(); fresh > 0; ++path, --fresh) {
    const auto info = file_info(*path);
    if (path->ends_with(".md") && info && info->modified() + k_second >= state.asked)
      paths.push_back(*path);
  }
  // A note written through the shell is known only by its time.
  for (const NoteFile& note : notes_in_folder(now)) {
    if (note.modified_ns <= state.notes_changed_ns) break;
    const auto record = find_handoff(now.project, note.path);
    const bool is_anothers = record && record->session != now.event.session &&
                             record->written >= note.modified_ns / 1'000'000;
    if (!is_anothers) paths.push_back(note.path);
  }
  if (!state.note.empty() && state.edits_at_note == now.facts.edits && !state.user_asked) {
    paths.push_back(state.note);
  }
  return paths;
}

/// The one file for all notes that this session gives as a reply.
std::string get_saved_note_path(const Situation& now) {
  return fmt::format("{}/{}-{}.md", saved_notes_folder(now.project), format_time(now.facts.started),
                     fingerprint(now.event.session).substr(8));
}

Handoff make_handoff(const Situation& now, const std::string& path, std::string_view text) {
  return {.note = path,
          .goal = redacted_excerpt(note_section(text, "Goal"), 200),
          .profile = now.purpose.profile,
          .host = std::string(now.event.host),
          .worktree = now.project.root,
          .session = now.event.session,
          .written = now.event.time,
          .context = now.facts.context.tokens,
          .profile_inferred = now.purpose.guessed};
}

std::string format_headings_rule() {
  return fmt::format("Use these Markdown headings: {}.", join(k_note_sections, ", "));
}

Verdict accept_note(const Situation& now, BrakeState& state, const std::string& path,
                    std::string_view text, bool needs_saving) {
  state.awaits_note = state.user_asked = state.awaits_checkpoint = false;
  state.note = path;
  state.edits_at_note = now.facts.edits;
  const Handoff handoff = make_handoff(now, path, text);
  const std::string resume = resume_command(now.project, path);
  return {
      .to_user = "belay: the handoff is written. Continue with /clear, or in a terminal: " + resume,
      .why = "recorded the handoff " + relative_to(path, now.project.root),
      .way_out = resume,
      .effects = {RecordHandoff{handoff, needs_saving ? redact(text) + "\n" : ""}}};
}

}  // namespace

std::string where_the_note_goes(const Situation& now) {
  const std::string folder = writable_folder(now);
  const std::string headings = format_headings_rule();
  if (folder.empty()) return "Give the note as your reply, not as a file. " + headings;
  const std::string shown =
      now.event.folder == now.project.root ? relative_to(folder, now.project.root) : folder;
  return fmt::format("Write the note as a Markdown file in {}/. {}", shown, headings);
}

std::string format_duplicates_rule(const Situation& now) {
  if (writable_folder(now).empty()) return {};
  return "\nNo duplicates: keep one note per thread. Search that directory first and update in "
         "place; create a new file only when there is none.";
}

std::string request_checkpoint(const Situation& now, BrakeState& state) {
  if (!writable_folder(now).empty()) {
    return fmt::format("Record the state of this thread in a note. {} Then go on with the work.",
                       where_the_note_goes(now));
  }
  state.awaits_checkpoint = true;
  return fmt::format(
      "Go on with the work, and sum up the state of this thread in your reply at the end of this "
      "turn, not in a file. {} belay saves it as {}.",
      format_headings_rule(), get_saved_note_path(now));
}

Verdict save_checkpoint(const Situation& now, BrakeState& state) {
  const std::string_view text = trim(now.event.reply);
  if (note_section(text, "Goal").empty() || note_section(text, "Next step").empty()) return {};
  state.awaits_checkpoint = false;
  // The record is closed and names no session, because this session goes on.
  Handoff handoff = make_handoff(now, get_saved_note_path(now), text);
  handoff.session.clear();
  handoff.resumed = true;
  return {.why = "saved the checkpoint " + handoff.note,
          .way_out = resume_command(now.project, handoff.note),
          .effects = {RecordHandoff{handoff, redact(text) + "\n"}}};
}

Verdict point_to_saved_note(const Situation& now) {
  const std::string path = get_saved_note_path(now);
  if (!exists(path)) return {};
  return {
      .to_model = fmt::format(
          "The last checkpoint of this session is in {}. Read it if the summary lacks a detail.",
          path)};
}

std::string handoff_instructions(const Situation& now) {
  std::string text = where_the_note_goes(now) + " A fresh session will know nothing but this note.";
  if (writable_folder(now).empty())
    return text + " belay saves it and prints the `belay resume` command.";
  if (now.config.brake.commit) text += " Commit the note alone, with no other change.";
  return text + " End your reply with the one resume command: `belay resume` and the note's path.";
}

void await_note(const Situation& now, BrakeState& state) {
  state.user_asked = false;
  if (state.awaits_note) return;
  const std::vector<NoteFile> notes = notes_in_folder(now);
  state.awaits_note = true;
  state.asked = now.event.time;
  state.sent_back = 0;
  state.notes_changed_ns = notes.empty() ? 0 : notes.front().modified_ns;
  state.edits_when_asked = now.facts.edits;
}

Verdict check_note(const Situation& now, BrakeState& state) {
  const bool reply_is_note = missing_sections(now.event.reply).empty();
  std::string fault;
  for (const std::string& path : candidates(now, state)) {
    if (reply_is_note && path == state.note && is_within(path, saved_notes_folder(now.project)))
      break;
    const std::string text = read_or_empty(path);
    const Views missing = missing_sections(text);
    if (missing.empty()) return accept_note(now, state, path, text, false);
    if (fault.empty() && missing.size() < k_note_sections.size()) {
      fault = fmt::format("{} lacks: {}", relative_to(path, now.project.root), join(missing, ", "));
    }
  }
  if (reply_is_note)
    return accept_note(now, state, get_saved_note_path(now), trim(now.event.reply), true);
  if (const Views missing = missing_sections(now.event.reply); fault.empty()) {
    const bool is_attempt = missing.size() <= k_note_sections.size() / 2;
    fault = is_attempt ? "the note in the reply lacks: " + join(missing, ", ")
                       : "no handoff note was written";
  }
  if (state.sent_back++ >= k_max_send_backs) {
    state.awaits_note = state.user_asked = false;
    return {.to_user = fmt::format("belay: {}. Send `handoff:` to try again.", fault),
            .why = fault + ", after asking twice more",
            .way_out = "handoff:"};
  }
  return {.action = Action::block,
          .reason = fmt::format("belay: {}. {}{}", fault, handoff_instructions(now),
                                format_duplicates_rule(now)),
          .why = fault,
          .way_out = "belay asks twice at most; `belay pause brake`"};
}

Verdict offer_last_note(const Situation& now, BrakeState& state) {
  constexpr Time k_just_written = 24 * k_hour;
  for (Handoff& handoff : open_handoffs(now.project)) {
    if (handoff.worktree != now.project.root) continue;
    if (handoff.offered || now.event.time - handoff.written > k_just_written) break;
    handoff.offered = true;
    state.offered_note = handoff.note;
    const std::string path = relative_to(handoff.note, now.project.root);
    return {.to_model = fmt::format(
                "The previous session left a handoff note: {}. If the user asks to "
                "continue, read it first and go on from its Next step. Otherwise ignore it.",
                handoff.note),
            .to_user = fmt::format("belay: say \"continue\" to take up the handoff {}.", path),
            .why = "offered the handoff " + path,
            .way_out = "ask for something else",
            .effects = {RecordHandoff{handoff}}};
  }
  return {};
}

std::optional<Verdict> notice_note_taken_up(const Situation& now, BrakeState& state) {
  const ToolCall& tool = now.event.tool;
  if (state.offered_note.empty() || !(is_in(state.offered_note, tool.paths) ||
                                      contains(tool.command, name_of(state.offered_note)))) {
    return std::nullopt;
  }
  auto handoff = find_handoff(now.project, std::exchange(state.offered_note, ""));
  if (!handoff) return std::nullopt;
  handoff->resumed = true;
  return Verdict{.effects = {RecordHandoff{*handoff}}};
}

}  // namespace belay
