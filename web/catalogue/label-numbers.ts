import type { Catalogue as CoreCatalogue } from '#wasm/catalogue';
import { folderOf, type Photo } from './photo.ts';

/** The core knows labels by number. This remembers their names, since text is slow to pass to it. */
export class LabelNumbers {
  private readonly byKind = new Map<string, Map<string, number>>();
  private readonly byName = new Map<string, number>();

  constructor(private readonly core: CoreCatalogue) {}

  /** Adds the label if it is new. */
  of(name: string): number {
    let number = this.byName.get(name);
    if (number === undefined) {
      number = this.core.labelNamed(name);
      this.byName.set(name, number);
    }
    return number;
  }

  /** For each photo, how many labels its facts give it, then those labels. Its date is the core's to label. */
  ofFacts(photos: Photo[]): Uint32Array<ArrayBuffer> {
    const lists: number[] = [];
    const adderOf = (kind: string): ((value: string) => void) => {
      const known = this.byKind.get(kind) ?? new Map<string, number>();
      this.byKind.set(kind, known);
      // Photos come in runs from one folder and camera, and comparing text is quicker than looking it up.
      let [last, number]: [string | undefined, number] = [undefined, 0];
      return (value) => {
        if (value !== last) {
          number = known.get(value) ?? this.of(`${kind}:${value}`);
          known.set(value, number);
          last = value;
        }
        lists.push(number);
      };
    };
    const add = {
      folder: adderOf('folder'),
      camera: adderOf('camera'),
      town: adderOf('town'),
      rating: adderOf('rating'),
      keyword: adderOf('keyword'),
      kind: adderOf('kind'),
    };
    for (const { locations, camera, town, rating, keywords, isScreenshot } of photos) {
      const first = lists.push(0);
      for (const { path } of locations) add.folder(folderOf(path));
      if (camera) add.camera(camera);
      if (town) add.town(town);
      if (rating) add.rating(String(rating));
      keywords?.forEach(add.keyword);
      if (isScreenshot) add.kind('screenshot');
      lists[first - 1] = lists.length - first;
    }
    return new Uint32Array(lists);
  }
}
