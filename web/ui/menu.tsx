import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useId, useRef } from 'preact/hooks';
import { capOf } from './keys.ts';

const MARGIN = 8;

// iOS hears a tap only where something listens, and so would not close a menu: WebKit's bugs 267688 and 303527.
for (const type of ['pointerdown', 'pointerup']) document.documentElement.addEventListener(type, () => {});

interface MenuProps {
  name: string;
  Icon: LucideIcon;
  /** Shows the name beside the icon. */
  worded?: boolean;
  /** `MenuItem`s, `<hr />`s, or any controls. A click on a `.menu-item` closes the menu. */
  children: ComponentChildren;
}

/** A button that shows further buttons, below it or above, wherever there is more room. */
export function Menu({ name, Icon, worded, children }: MenuProps): JSX.Element {
  const id = useId();
  const sheet = useRef<HTMLDivElement>(null);
  const place = ({ currentTarget }: Event) => {
    const { top, bottom, right } = (currentTarget as HTMLElement).getBoundingClientRect();
    const isBelow = top < innerHeight - bottom;
    const style = (sheet.current as HTMLElement).style;
    style.top = isBelow ? `${bottom + 4}px` : 'auto';
    style.bottom = isBelow ? 'auto' : `${innerHeight - top + 4}px`;
    style.right = `clamp(${MARGIN}px, ${innerWidth - right}px, 100vw - var(--menu-width) - ${MARGIN}px)`;
    style.maxHeight = `${(isBelow ? innerHeight - bottom : top) - 2 * MARGIN}px`;
  };
  const closeAfterChoice = ({ target }: Event) => {
    if ((target as Element).closest('.menu-item')) sheet.current?.hidePopover();
  };
  return (
    <>
      <button
        type="button"
        class="button plain menu-button"
        title={worded ? undefined : name}
        aria-label={name}
        popovertarget={id}
        onClick={place}
      >
        <Icon />
        {worded && <span>{name}</span>}
      </button>
      <div ref={sheet} id={id} class="menu" popover="auto" onClickCapture={closeAfterChoice}>
        {children}
      </div>
    </>
  );
}

interface MenuItemProps {
  Icon: LucideIcon;
  /** The key that does the same, which `useKeys` binds. */
  shortcut?: string;
  danger?: boolean;
  disabled?: boolean;
  children: ComponentChildren;
  onClick(): void;
}

export function MenuItem({ Icon, shortcut, danger, children, ...button }: MenuItemProps): JSX.Element {
  return (
    <button type="button" class={danger ? 'menu-item error' : 'menu-item'} {...button}>
      <Icon />
      <span>{children}</span>
      {shortcut && (
        <span class="menu-key" aria-hidden="true">
          <kbd>{capOf(shortcut)}</kbd>
        </span>
      )}
    </button>
  );
}
