import { ImageIcon, Sparkles } from 'lucide-preact';
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { counted, formatNumber } from '../../base/wording.ts';
import type { PhotoId } from '../../catalogue/photo.ts';
import { library } from '../../library/library.ts';
import { Review } from './review.tsx';
import { type Offer, type Standing, siteFor, standingOf, withSettings, withTicks } from './saved-site.ts';
import type { OpenSite } from './use-site.ts';

function offerName(offer: Offer): string {
  const title = offer.key.startsWith('site:') ? '' : siteFor(offer, library.sites.value)?.title.trim();
  return `${offer.name}${title ? `, as “${title}”` : ''} (${formatNumber(offer.ids.length)})`;
}

interface PhotoChoiceProps {
  offers: Offer[];
  opened: OpenSite;
  standing: Standing;
  cover?: PhotoId;
}

/** Which photos go out, and which of them is the cover. */
export function PhotoChoice({ offers, opened, standing, cover }: PhotoChoiceProps): JSX.Element {
  const { offer, site, change } = opened;
  const { going, unreviewed } = standing;
  const [isChoosingCover, setChoosingCover] = useState(false);
  // New photos lead, and stay where they are while they are ticked.
  const shown = useMemo(
    () => [...new Set([...standingOf(site, offer.ids).unreviewed, ...offer.ids])],
    [offer.ids, site.id],
  );
  const covers = useMemo(() => (cover ? [cover] : []), [cover]);
  const leftOut = offer.ids.length - going.length;
  const tick = (ids: PhotoId[], isTicked: boolean) => change((old) => withTicks(old, ids, isTicked));
  const chooseCover = ([id]: PhotoId[]) => {
    change((old) => withSettings(old, { cover: id }));
    setChoosingCover(false);
  };
  return (
    <div class="publish-photos">
      <div class="row">
        <select
          class="field"
          aria-label="What to publish"
          value={offer.key}
          onChange={({ currentTarget }) => opened.open(currentTarget.value)}
        >
          {offers.map((each) => (
            <option key={each.key} value={each.key}>
              {offerName(each)}
            </option>
          ))}
        </select>
        <p class="quiet" aria-live="polite">
          {counted(going.length)} will go out.{' '}
          {leftOut > 0
            ? `${formatNumber(leftOut)} left out.`
            : going.length > 0 && 'Untick any to leave it out.'}
          {library.leftOut.value.length > 0 && ' Folders that you left out stay out.'}
        </p>
        {leftOut > 0 && (
          <button type="button" class="button plain" onClick={() => tick(offer.ids, true)}>
            Tick all
          </button>
        )}
      </div>
      {unreviewed.length > 0 && (
        <div class="publish-new row">
          <Sparkles />
          <p>
            {counted(unreviewed.length, 'new photo')} since this site was made, shown first. Only those that
            you tick go out.
          </p>
          <button type="button" class="button" onClick={() => tick(unreviewed, true)}>
            Tick the new
          </button>
        </div>
      )}
      {isChoosingCover ? (
        <Review key="cover" ids={going} ticked={covers} verb="Use as cover" onTick={chooseCover} />
      ) : (
        <Review key={site.id} ids={shown} ticked={going} verb="Include" onTick={tick} />
      )}
      <div class="row">
        <button
          type="button"
          class="button plain"
          aria-pressed={isChoosingCover}
          disabled={going.length === 0}
          onClick={() => setChoosingCover(!isChoosingCover)}
        >
          <ImageIcon /> Choose the cover
        </button>
        <p class="quiet" aria-live="polite">
          {isChoosingCover && 'Tick the photo that opens the album.'}
        </p>
        {opened.isSaved && (
          <button type="button" class="button plain publish-forget" onClick={opened.forget}>
            Forget this site
          </button>
        )}
      </div>
    </div>
  );
}
