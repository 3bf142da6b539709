#include "topics/training.hpp"

#include <cmath>
#include <map>

namespace belay {
namespace {

constexpr int k_folds = 10;
constexpr int k_no_fold = -1;

struct Placed {
  const Sample* sample = nullptr;
  std::uint16_t profile = 0;
  int fold = k_no_fold;
};

struct Occurrence {
  TermKey key = 0;
  std::uint16_t profile = 0;
  std::int8_t fold = 0;
  std::uint8_t weight = 0;
};

std::uint8_t weight_of(SampleKind kind) {
  return kind == SampleKind::correction ? 3 : kind == SampleKind::keyword ? 2 : 1;
}

class Trainer {
 public:
  Trainer(const std::vector<Profile>& profiles, const std::vector<Sample>& samples)
      : profiles_(profiles) {
    std::map<std::string_view, std::vector<const Sample*>> by_profile;
    for (const Sample& sample : samples) by_profile[sample.profile].push_back(&sample);
    for (const Profile& profile : profiles) place(profile, by_profile[profile.name]);
    std::sort(occurrences_.begin(), occurrences_.end(), [](Occurrence a, Occurrence b) {
      return std::tie(a.key, a.profile) < std::tie(b.key, b.profile);
    });
  }

  Trained run() {
    std::int64_t prompts = 0;
    for (const KnownProfile& profile : known_) prompts += profile.prompts;
    if (known_.size() < 2 || prompts < k_prompts_needed_in_all) return {};

    for (int fold = 0; fold < k_folds; ++fold) try_on(fold);
    Trained trained = count_without(k_folds);
    trained.threshold = calibrated_threshold(own_margins_);
    trained.caught = share_above(drift_margins_, trained.threshold);
    trained.falsely_blocked = share_above(own_margins_, trained.threshold);
    for (const auto& [margin, correction] : corrections_) {
      if (margin > trained.threshold) make_welcome(*correction, trained.counts);
    }
    return trained;
  }

 private:
  /// A fold is a stretch of a profile's history: neighbouring prompts share their words, and would
  /// flatter the test if some were learned and others held out.
  void place(const Profile& profile, const std::vector<const Sample*>& samples) {
    const auto prompts =
        std::count_if(samples.begin(), samples.end(), std::mem_fn(&Sample::is_prompt));
    if (prompts < k_prompts_needed) return;
    const auto index = static_cast<std::uint16_t>(known_.size());
    known_.push_back({profile.name, prompts});
    std::int64_t position = 0;
    for (const Sample* sample : samples) {
      const auto fold = static_cast<std::int8_t>(
          sample->is_prompt() ? position++ * k_folds / prompts : k_no_fold);
      placed_.push_back({sample, index, fold});
      for (const TermKey key : sample->keys)
        occurrences_.push_back({key, index, fold, weight_of(sample->kind)});
    }
  }

  [[nodiscard]] Trained count_without(int fold) const {
    constexpr unsigned k_most = 0x7FFF;
    Trained trained{.totals = {known_}};
    std::vector<TermCount>& counts = trained.counts;
    for (const Occurrence found : occurrences_) {
      if (found.fold == fold) continue;
      const bool is_new_term = counts.empty() || counts.back().key != found.key;
      if (is_new_term || counts.back().profile != found.profile)
        counts.push_back({found.key, found.profile});
      counts.back().count = std::min<unsigned>(counts.back().count + found.weight, k_most) & k_most;
      trained.totals.distinct_terms += is_new_term ? 1 : 0;
      trained.totals.profiles[found.profile].terms += found.weight;
    }
    return trained;
  }

  void try_on(int fold) {
    const Trained rest = count_without(fold);
    const Vocabulary vocabulary(rest.totals, rest.counts, profiles_);
    for (const Placed& held_out : placed_) {
      if (held_out.fold != fold) continue;
      const auto margin_under = [&](std::size_t current) {
        const auto lead =
            vocabulary.rival_of({held_out.sample->keys, held_out.sample->size}, current);
        return lead ? lead->margin : 0;
      };
      const Profile& own = *vocabulary.profile_at(held_out.profile);
      if (!own.open) own_margins_.push_back(margin_under(held_out.profile));
      if (!own.open && held_out.sample->kind == SampleKind::correction)
        corrections_.emplace_back(own_margins_.back(), &held_out);

      const std::size_t other = turn_++ % known_.size();
      const Profile& wrong = *vocabulary.profile_at(other);
      if (!wrong.open && !welcomes(wrong, own)) drift_margins_.push_back(margin_under(other));
    }
  }

  static void make_welcome(const Placed& correction, std::vector<TermCount>& counts) {
    for (const TermKey key : correction.sample->keys) {
      if (!names_a_subject(key)) continue;
      std::partition_point(counts.begin(), counts.end(), [&](TermCount count) {
        return std::tie(count.key, count.profile) < std::tie(key, correction.profile);
      })->is_welcome = 1;
    }
  }

  static double share_above(const std::vector<double>& margins, double threshold) {
    const auto above =
        std::count_if(margins.begin(), margins.end(), [&](double m) { return m > threshold; });
    return static_cast<double>(above) /
           static_cast<double>(std::max<std::size_t>(margins.size(), 1));
  }

  const std::vector<Profile>& profiles_;
  std::vector<KnownProfile> known_;
  std::vector<Placed> placed_;
  std::vector<Occurrence> occurrences_;
  std::vector<double> own_margins_;
  std::vector<double> drift_margins_;
  std::vector<std::pair<double, const Placed*>> corrections_;
  std::size_t turn_ = 0;
};

}  // namespace

Trained train(const std::vector<Profile>& profiles, const std::vector<Sample>& samples) {
  return Trainer(profiles, samples).run();
}

// A short history holds one or two prompts past its 99th percentile, which is then mostly luck. So
// the highest tenth is taken for an exponential tail, and the threshold is read from that.
double calibrated_threshold(std::vector<double> margins) {
  constexpr double k_false_blocks = 0.01;
  constexpr double k_least = 1;
  constexpr std::size_t k_longest_tail = 60;
  std::sort(margins.begin(), margins.end(), std::greater<>());
  const auto positive =
      std::count_if(margins.begin(), margins.end(), [](double m) { return m > 0; });
  const std::size_t tail =
      std::min({margins.size() / 10, k_longest_tail, static_cast<std::size_t>(positive)});
  if (tail == 0) return k_least;
  const double base = std::max(margins[tail], 0.0);
  // Drift that the user forced through on purpose lies far out, and says nothing of the slope.
  const double ceiling = base + 5 * (margins[tail / 2] - base);
  double excess = 0;
  for (std::size_t i = 0; i < tail; ++i) excess += std::min(margins[i], ceiling) - base;
  const double share = static_cast<double>(tail) / static_cast<double>(margins.size());
  return std::max(k_least,
                  base + excess / static_cast<double>(tail) * std::log(share / k_false_blocks));
}

}  // namespace belay
