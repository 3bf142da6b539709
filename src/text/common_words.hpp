// Words that say little of what a text is about, in English, Russian, Polish and Chinese.
#pragma once

#include <string_view>

namespace belay {

/// Whether a term's word belongs to grammar or courtesy. Polish ones count only in a Polish text.
bool is_stop_word(std::string_view word, bool is_polish);

/// Whether a stem is common in requests on any subject.
bool is_everyday_stem(std::string_view stem);

}  // namespace belay
