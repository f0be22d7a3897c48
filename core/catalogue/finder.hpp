// Finds photos by id, by hash and by path. Each index is made when first asked for.
#pragma once

#include "core/catalogue/catalogue.hpp"

namespace huetrail {

class Finder {
 public:
  explicit Finder(const Catalogue& catalogue) : catalogue_(&catalogue) {}

  /// These find removed photos too.
  std::optional<PhotoIndex> withId(std::string_view id);
  /// Every photo that has this path, this hash of a file or this hash of its picture, and maybe a few more.
  std::vector<PhotoIndex> candidates(std::string_view text);

 private:
  /// Open addressing over pairs of a text's hash and a photo. It is only ever added to.
  class Index {
   public:
    /// Calls `note(number)` for each segment that has changed since the last time.
    template <typename Note>
    void follow(const Catalogue& catalogue, Note note);
    void add(std::string_view text, PhotoIndex photo);
    template <typename Visit>
    void forEach(std::string_view text, Visit visit) const;

   private:
    struct Entry {
      /// Never 0 in an entry that is used.
      std::uint32_t hash;
      PhotoIndex photo;
    };
    void reserve(std::size_t count);
    void place(Entry entry);

    std::vector<Entry> entries_ = std::vector<Entry>(16);
    std::size_t count_ = 0;
    std::vector<std::size_t> stamps_;
    std::size_t revision_ = 0;
    std::size_t era_ = 0;
  };

  const Catalogue* catalogue_;
  Index ids_;
  Index others_;
};

}  // namespace huetrail
