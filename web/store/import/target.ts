import type { DescribedPhoto, Location, Photo } from '../../catalogue/photo.ts';

/** A dropped or picked folder, or a ZIP archive. */
export interface Root {
  name: string;
  /** Where the browser gives one. */
  handle?: FileSystemDirectoryHandle | FileSystemFileHandle;
}

/** A file that was come across, and the way to read it again during this visit. */
export interface FoundFile {
  location: Location;
  open(): Promise<Blob>;
}

export interface ImportedPhoto extends DescribedPhoto {
  /** An upright sRGB JPEG or, with transparency, PNG; at most 384 px a side. */
  thumbnail: Uint8Array<ArrayBuffer>;
}

/** What an import needs of the library. */
export interface ImportTarget {
  /** The id that `Location.root` takes for files under this root. */
  rootId(root: Root): Promise<string>;
  /** Notes where originals are at hand, and returns the files that the library does not know yet. */
  sift<File extends FoundFile>(files: File[]): Promise<File[]>;
  /** The photos that have a file with one of these stems, as `stemOf` gives them. */
  namesakes(stems: string[]): Promise<Photo[]>;
  /**
   * Files the photos in this order; one that is there already gains the new locations. Resolves once
   * they are stored, to the number of new photos. A rejection stops the import and its message is shown.
   */
  add(photos: ImportedPhoto[]): Promise<number>;
}
