import type { MainModule } from '#wasm/publish';
import { Browsing } from '../catalogue/browsing.ts';
import type { Catalogue } from '../catalogue/catalogue.ts';
import { fileDraft } from './file-draft.ts';
import type { Pages } from './pages.ts';
import type { Draft, SiteFile } from './site.ts';
import { pagePath, pageWriter } from './xhtml.ts';

/** Holds the whole lattice of about 4,000 everyday photos. */
const MAX_PAGES = 20_000;
const PAGES_AT_ONCE = 100;
/** The size to expect comes from about this many pages. */
const WEIGHED_PAGES = 300;

/** `catalogue` is an empty one. */
export function plainPages(
  draft: Draft,
  catalogue: Catalogue,
  core: MainModule,
  maxPages = MAX_PAGES,
): Pages {
  const { keys, subjects } = fileDraft(draft, catalogue);
  const names = subjects.map((labels) => (labels ?? []).map(({ label }) => label));
  const lattice = new core.PlainLattice(keys, names, maxPages);
  const plain = { pages: lattice.pageCount(), minExtent: lattice.minExtent() };
  const write = pageWriter(draft, new Browsing(catalogue).paints(), plain.minExtent);
  const textOf = (node: number) => write(node, lattice.page(node));
  let written = 0;
  return {
    async outline() {
      const step = Math.ceil(plain.pages / WEIGHED_PAGES);
      let bytes = textOf(0).length;
      for (let node = step; node < plain.pages; node += step) bytes += step * textOf(node).length;
      return { bytes, plain };
    },
    async next() {
      const files: SiteFile[] = [];
      for (; written < plain.pages && files.length < PAGES_AT_ONCE; written++)
        files.push({ path: pagePath(written), content: textOf(written) });
      return files;
    },
  };
}
