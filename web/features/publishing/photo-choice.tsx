import { ImageIcon, Plus } from 'lucide-preact';
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { countedWithVideos, formatNumber } from '../../base/wording.ts';
import type { PhotoId } from '../../catalogue/photo.ts';
import { library } from '../../library/library.ts';
import type { Offer } from './offers.ts';
import { Reasons } from './reasons.tsx';
import { Review } from './review.tsx';
import { setting } from './saved-site.ts';
import { UntickPerson } from './untick-person.tsx';
import type { Choice } from './use-offers.ts';
import type { OpenSite } from './use-site.ts';

function offerName({ key, name, siteId, ids }: Offer): string {
  const title = key.startsWith('site:')
    ? ''
    : library.sites.value.find(({ id }) => id === siteId)?.title.trim();
  return `${name}${title ? `, as “${title}”` : ''} (${formatNumber(ids.length)})`;
}

interface PhotoChoiceProps {
  choice: Choice;
  opened: OpenSite;
  cover?: PhotoId;
  onOffer(key: string): void;
}

/** Which photos go out, and which of them is the cover. */
export function PhotoChoice({
  choice: { offers, holds },
  opened,
  cover,
  onOffer,
}: PhotoChoiceProps): JSX.Element {
  const { offer, site, ids, going, held, unreviewed, change } = opened;
  const [isChoosingCover, setChoosingCover] = useState(false);
  // Those that wait for a decision lead, and stay where they are while they are ticked.
  const shown = useMemo(() => [...new Set([...held, ...unreviewed, ...ids])], [ids, site.id]);
  const covers = useMemo(() => (cover ? [cover] : []), [cover]);
  const videos = going.filter((id) => holds.get(id)?.includes('video')).length;
  const leftOut = ids.length + opened.awayCount - going.length;
  const tick = (ticked: PhotoId[], isTicked: boolean) => {
    const despite = Object.fromEntries(
      ticked.flatMap((id) => (holds.has(id) ? [[id, holds.get(id) ?? []]] : [])),
    );
    change(isTicked ? { kind: 'tick', ids: ticked, despite } : { kind: 'untick', ids: ticked });
  };
  // A reason against a photo is overruled only by a tick that is meant for it.
  const tickable = useMemo(() => {
    const others = new Set([...going, ...held]);
    return ids.filter((id) => !others.has(id));
  }, [ids, going, held]);
  const chooseCover = ([id]: PhotoId[]) => {
    change(setting({ cover: id }));
    setChoosingCover(false);
  };
  return (
    <div class="publish-photos">
      <div class="row">
        <select
          class="field"
          aria-label="What to publish"
          value={offer.key}
          onChange={({ currentTarget }) => onOffer(currentTarget.value)}
        >
          {offers.map((each) => (
            <option key={each.key} value={each.key}>
              {offerName(each)}
            </option>
          ))}
        </select>
        <p class="quiet" aria-live="polite">
          {countedWithVideos(going.length, videos)} will go out.{' '}
          {leftOut > 0
            ? `${formatNumber(leftOut)} left out.`
            : going.length > 0 && 'Untick any to leave it out.'}
          {library.leftOut.value.length > 0 && ' Folders that you left out stay out.'}
        </p>
        {tickable.length > 0 && (
          <button type="button" class="button plain" onClick={() => tick(tickable, true)}>
            Tick all
          </button>
        )}
        <UntickPerson going={going} onUntick={(theirs) => tick(theirs, false)} />
        {opened.widen && (
          <button type="button" class="button plain" onClick={opened.widen}>
            <Plus /> Add {offer.wider?.name.toLowerCase()}
          </button>
        )}
      </div>
      <Reasons opened={opened} holds={holds} onTick={tick} />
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
