// Each of these fills in what one kind of file says, and throws as `readMetadata` does.
#pragma once

#include "core/image/metadata.hpp"
#include "core/image/tiff/directory.hpp"

namespace huetrail {

void readJpeg(ByteView file, Metadata& metadata);
void readPng(ByteView file, Metadata& metadata);
void readGif(ByteView file, Metadata& metadata);
void readBmp(ByteView file, Metadata& metadata);
void readWebp(ByteView file, Metadata& metadata);
void readJpegXl(ByteView file, Metadata& metadata);
void readHeif(ByteView file, Metadata& metadata);
/// Hands over to `readRaw` if the tags are those of a RAW file.
void readTiff(ByteView file, Metadata& metadata);
void readRaw(ByteView file, Metadata& metadata);

/// The blocks of a TIFF or of a RAW file that is laid out as one, and the data of its full-size images.
void readTiffTags(ByteView file, Metadata& metadata);
/// Adds to the picture data, and returns by how many bytes.
ByteView::Offset addImage(const tiff::Directory& image, Metadata& metadata);

/// Each reads one maker's own layout and returns the size that it states for the picture, or zero.
Size readCanonCrw(ByteView file, Metadata& metadata);
Size readCanonCr3(ByteView file, Metadata& metadata);
Size readFujiRaf(ByteView file, Metadata& metadata);
Size readMinoltaMrw(ByteView file, Metadata& metadata);
Size readTiffRaw(ByteView file, Metadata& metadata);

}  // namespace huetrail
