// What the index keeps of a record, and what it is asked for a query.
#pragma once

#include <vector>

#include "memory/record.hpp"

namespace belay::memory {

/// Changes whenever the same record would give other terms.
std::string terms_identity();

struct TermUse {
  /// In the whole record.
  int count = 0;
  /// In the title, slug, tags or trigger, which say what the record is about.
  bool in_heading = false;
};

/// A record's terms as the text " term:COUNT term:COUNT! ", which is searched without parsing.
std::string packed_terms(const Record& record);
TermUse use_of(std::string_view packed, std::string_view term);
Views terms_in(std::string_view packed);

struct QueryTerm {
  std::string term;
  /// As it was written, in lower case.
  std::string word;
  /// Below 1 for what may be an example rather than the subject, and for pieces of one word.
  double weight = 1;
};

/// The text with what stands in quotes moved out into `literals`.
std::string without_literals(std::string_view text, std::string& literals);

/// Each term once.
std::vector<QueryTerm> query_terms(std::string_view text);

}  // namespace belay::memory
