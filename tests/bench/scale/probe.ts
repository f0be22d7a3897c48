/** Runs in the page before the app does, and times it from inside, by the page's own clock. */
export function probe() {
  const SCROLL = { frames: 300, pixels: 60 };
  const CLICKS_PER_SEARCH = 6;
  const PATIENCE_MS = 30_000;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const inView = (element) => {
    const { left, top } = element.getBoundingClientRect();
    return left < innerWidth && top < innerHeight;
  };
  const nextFrame = () => new Promise(requestAnimationFrame);
  const shownIds = () =>
    all('main img')
      .map(({ dataset }) => dataset.photo)
      .join();
  const hasPictures = () =>
    all('[aria-label="Photos"] img').length > 0 &&
    all('main img').every((image) => image.naturalWidth > 0 || !inView(image));

  /** Resolves to the time just after the first frame in which the condition holds has been drawn. */
  async function drawn(condition) {
    const deadline = performance.now() + PATIENCE_MS;
    do {
      if ((await nextFrame()) > deadline) throw new Error(`Never drawn: ${condition}`);
    } while (!condition());
    await scheduler.postTask(() => {}, { priority: 'user-blocking' });
    return performance.now();
  }

  let seed = 1;
  const oneOf = (items) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return items[seed % items.length];
  };
  const startOver = () => all('a, button').find(({ textContent }) => textContent.trim() === 'Start over');

  /** Searches as a user makes them: picks among the photos and the neighbours' samples, then "Start over". */
  let clicked = 0;
  async function click(count) {
    const times = [];
    while (times.length < count) {
      const choices = all('[aria-label^="More like "], [aria-label="Narrower"] .tile').filter(inView);
      const target = ++clicked % CLICKS_PER_SEARCH === 0 ? startOver() : oneOf(choices);
      const [before, trail] = [shownIds(), document.querySelector('main').textContent];
      const start = performance.now();
      target.click();
      const laidOut = await drawn(
        () => shownIds() !== before || document.querySelector('main').textContent !== trail,
      );
      const painted = hasPictures() ? laidOut : await drawn(hasPictures);
      times.push({ laidOut: laidOut - start, painted: painted - start });
      // Even the quickest user looks at a page before the next click.
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    return times;
  }

  /** The baseline: the page's thumbnails as plain images, with nothing to work out and nothing to read. */
  async function bare(count) {
    const tiles = all('main img').map(({ src, width, height }) => ({ src, width, height }));
    const [main] = all('main');
    const holder = document.createElement('div');
    main.before(holder);
    main.style.display = 'none';
    const times = [];
    while (times.length < count) {
      // Another address for the same bytes, or the browser would reuse what it has decoded.
      const fresh = tiles.map((tile) => ({ ...tile, src: tile.src.replace(';', `;run=${times.length};`) }));
      const start = performance.now();
      holder.replaceChildren(...fresh.map((tile) => Object.assign(new Image(), tile)));
      times.push((await drawn(() => [...holder.children].every((image) => image.naturalWidth))) - start);
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    holder.remove();
    main.style.display = '';
    return times;
  }

  /** Jumps to the last photo, then scrolls back up at 3,600 pixels a second. */
  async function scroll(size) {
    startOver().click();
    // The page may be the first already, and then nothing shows that it was made anew.
    await new Promise((resolve) => setTimeout(resolve, 1000));
    const grid = document.querySelector('[aria-label="Photos"] [data-scrolls]');
    const start = performance.now();
    grid.scrollTop = grid.scrollHeight;
    const jump =
      (await drawn(() => grid.querySelector(`[data-position="${size - 1}"] img`)?.naturalWidth)) - start;
    const frames = [];
    for (let last = await nextFrame(); frames.length < SCROLL.frames; ) {
      grid.scrollTop -= SCROLL.pixels;
      const now = await nextFrame();
      frames.push(now - last);
      last = now;
    }
    return { jump, frames };
  }

  const opening = Promise.withResolvers();
  const waiting = new MutationObserver(() => {
    if (!document.querySelector('[aria-label="Photos"] img')) return;
    waiting.disconnect();
    opening.resolve(drawn(hasPictures));
  });
  waiting.observe(document, { childList: true, subtree: true });
  window.probe = { opened: opening.promise, click, bare, scroll };
}
