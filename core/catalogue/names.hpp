// Finds photos by the names of their files, but for the copies in left-out folders. What is sought is folded.
#pragma once

#include "core/catalogue/catalogue.hpp"

namespace huetrail {

/// Those with a name that holds every word, even inside another.
PhotoSet namesHolding(const Catalogue& catalogue, const std::vector<std::string>& words);

/// Those with this very name or, if it `mayLackExtension`, with this before a dot.
PhotoSet namesEqualTo(const Catalogue& catalogue, std::string_view name, bool mayLackExtension);

/// Those with these whole words in a row in a name: "cat" finds "my_cat2.jpg", and not "vacation.jpg".
PhotoSet withPhrase(const Catalogue& catalogue, const std::vector<std::string>& words);

/// Those with all these whole words, in any order, in their title and caption.
PhotoSet withWritten(const Catalogue& catalogue, const std::vector<std::string>& words);

/// Those with any file, left out or not, whose name ends in a dot and one of these.
PhotoSet withExtension(const Catalogue& catalogue, const std::vector<std::string>& extensions);

}  // namespace huetrail
