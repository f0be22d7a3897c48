import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { revision, service, videoCount } from '../../library/connection.ts';
import { useAnswer } from '../../ui/use-answer.ts';
import { dismissReport, ImportReport, isShownInFolders } from './controls/report.tsx';
import { FolderList, RootList } from './folders/tree.tsx';
import { importing } from './importer.ts';
import './folders/folders.css';

/** The Library dialog's tree of folders. Only what is opened or searched for is fetched and drawn. */
export function Folders(): JSX.Element {
  const [search, setSearch] = useState('');
  const heading = useRef<HTMLHeadingElement>(null);
  // Counting walks the whole library, so it waits for a running import to end.
  const version = importing.value ? 'importing' : `${revision.value} ${videoCount.value}`;
  const roots = useAnswer(() => service.roots(), [version]);
  useLayoutEffect(() => {
    isShownInFolders.value = true;
    return () => {
      isShownInFolders.value = false;
      dismissReport();
    };
  }, []);
  // A removal takes its button away, and the keyboard carries on from here.
  const tree = {
    version,
    roots: roots ?? [],
    onRemoved: () => heading.current?.focus({ preventScroll: true }),
  };
  return (
    <section class="stack folders">
      <div class="folders-head">
        <h3 ref={heading} tabIndex={-1}>
          Folders
        </h3>
        {roots?.some(({ name }) => name !== '') && (
          <input
            type="search"
            class="field"
            aria-label="Find a folder"
            placeholder="Find a folder"
            value={search}
            onInput={({ currentTarget }) => setSearch(currentTarget.value)}
          />
        )}
      </div>
      <ImportReport isInFolders />
      {roots?.length === 0 && <p class="quiet">No photos yet.</p>}
      {search.trim() ? <FolderList key={search} tree={tree} search={search} /> : <RootList tree={tree} />}
    </section>
  );
}
