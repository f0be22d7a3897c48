import { type LucideIcon, X } from 'lucide-preact';
import type { ComponentChildren, ComponentType, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** A button in the header, and the panel that it opens. */
export interface Tool {
  name: string;
  Icon: LucideIcon;
  key: string;
  does: string;
  /** Where space is short, its button moves into the menu. */
  recedes?: boolean;
  Panel: ComponentType<{ onClose(): void }>;
}

interface PanelProps {
  title: string;
  /** Stays in view while the body scrolls. */
  foot?: ComponentChildren;
  children: ComponentChildren;
  onClose(): void;
}

/** Lies beside the photos, or on a phone below them, and they follow every change. */
export function Panel({ title, foot, children, onClose }: PanelProps): JSX.Element {
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const [opener, element] = [document.activeElement as HTMLElement, panel.current];
    element?.focus();
    return () => void (element?.contains(document.activeElement) && opener.focus());
  }, []);
  const closeOnEscape = (event: KeyboardEvent) => {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    onClose();
  };
  return (
    <aside ref={panel} class="panel" aria-label={title} tabIndex={-1} onKeyDown={closeOnEscape}>
      <div class="panel-head">
        <h2>{title}</h2>
        <button type="button" class="button plain" aria-label="Close" onClick={onClose}>
          <X />
        </button>
      </div>
      <div class="panel-body">{children}</div>
      {foot && <div class="panel-foot">{foot}</div>}
    </aside>
  );
}
