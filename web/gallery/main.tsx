import '../ui/theme.css';
import { type JSX, render } from 'preact';
import { BrowseScreen } from '../browse/browse-screen.tsx';
import { SearchField } from '../browse/steering/search-field.tsx';
import { Walk, WalkContext } from '../browse/walk.ts';
import { Masthead } from '../ui/masthead.tsx';
import { messageOf, NoticeBar } from '../ui/notice.tsx';
import { counted } from '../ui/wording.ts';
import { collectionFrom, loadStart, waiting } from './collection.ts';
import type { Start } from './format.ts';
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
