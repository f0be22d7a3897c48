// The experiment of section 6: the same photos inserted under one key rule after another.
#pragma once

#include <optional>
#include <span>

#include "core/describe/description.hpp"
#include "core/lattice/incremental_lattice.hpp"
#include "core/lattice/key_choice.hpp"

namespace huetrail {

struct Protocol {
  /// So many are drawn at random, the same ones each time.
  std::size_t photos;
  /// Otherwise they keep the order in which they were given.
  bool shuffled;
  /// Eq. 1's labels in place of the 32 colour terms.
  bool separateChannels;
};

/// The state of one trial after its latest photo.
struct Measures {
  std::size_t photos = 0;
  std::size_t nodes = 0;
  /// Figure 6: the share of nodes that have a reduced content.
  double nonEmptyShare = 0;
  /// Figure 8: photos per such node.
  double meanNodeSize = 0;
  /// Figure 9: choosing keys and inserting them.
  double seconds = 0;
  double labelsPerPhoto = 0;
  /// Labels gained or lost against the constant threshold midway between the trial's two.
  double changedPerPhoto = 0;
  /// The next photo took the lattice past its node limit, and the trial is over.
  bool stopped = false;
};

/// The lattice of photos that have their keys already. It is `stopped`, and no more, past the node limit.
Measures measureFiled(const Context& context, std::size_t maxNodes);

class Study {
 public:
  Study(std::span<const Description> collection, const Protocol& protocol);

  [[nodiscard]] std::size_t photoCount() const { return photos_.size(); }
  /// Starts a trial on an empty lattice.
  void begin(const KeySettings& settings, std::size_t maxNodes);
  /// Inserts photos until the trial has this many, or all.
  Measures advanceTo(std::size_t photos);
  /// The fair control: the constant threshold that comes nearest to keeping so many labels per photo.
  [[nodiscard]] double thresholdKeeping(double labelsPerPhoto) const;

 private:
  Context vocabulary_;
  std::vector<Memberships> photos_;

  KeySettings settings_;
  IncrementalLattice lattice_;
  Measures measures_;
  std::size_t labels_ = 0;
  std::size_t changedLabels_ = 0;
};

}  // namespace huetrail
