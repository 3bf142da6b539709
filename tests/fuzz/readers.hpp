// Each function gives one input to a reader of outside text, and aborts if a promise of that reader
// is broken. Nothing is run, and files are written below HOME only.
#pragma once

#include <string>
#include <string_view>

namespace belay::fuzz {

void shell(std::string_view input);
void reply(std::string_view input);
void payload(std::string_view input);
void transcript(std::string_view input);

void json(std::string_view input);
void markdown(std::string_view input);
void config(std::string_view input);

void state(std::string_view input);
void vocabulary(std::string_view input);
void model(std::string_view input);
void tensors(std::string_view input);

void require(bool promise);
/// Returns the path. A relative one starts at HOME.
std::string save(std::string_view path, std::string_view bytes);

}  // namespace belay::fuzz
