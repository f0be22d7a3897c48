import '../ui/theme.css';
import { type JSX, render } from 'preact';
import { counted } from '../base/wording.ts';
import { BrowseScreen } from '../features/find/browse-screen.tsx';
import { SearchField } from '../features/find/steering/search-field.tsx';
import type { Start } from '../site/gallery-format.ts';
import { Masthead } from '../ui/masthead.tsx';
import { messageOf, NoticeBar } from '../ui/notice.tsx';
import { Walk, WalkContext } from '../walk/walk.ts';
import { collectionFrom, loadStart, waiting } from './collection.ts';
import './gallery.css';

function Header({ start: { title, page, hasNames } }: { start: Start }): JSX.Element {
  return (
    <Masthead title={title} status={counted(page.count)}>
      {waiting.value && <progress class="gallery-wait" aria-label="Loading the gallery" />}
      {hasNames && <SearchField />}
    </Masthead>
  );
}

const gallery = (start: Start): JSX.Element => (
  <WalkContext.Provider value={new Walk(collectionFrom(start))}>
    <Header start={start} />
    <BrowseScreen />
    <NoticeBar />
  </WalkContext.Provider>
);

const failure = (error: unknown): JSX.Element => (
  <p class="nothing" role="alert">
    {messageOf(error)}
  </p>
);

document.getElementById('needs')?.remove();
loadStart()
  .then(gallery, failure)
  .then((screen) => render(screen, document.getElementById('app') as HTMLElement));
