import { X } from 'lucide-preact';
import type { ComponentChildren, JSX, RefObject } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';

interface DialogProps {
  title: string;
  wide?: boolean;
  /** Buttons that stay in view while the body scrolls. */
  actions?: ComponentChildren;
  children: ComponentChildren;
  onClose(): void;
}

/** Shows the `<dialog>` that takes this ref as a modal, and afterwards gives the focus back. */
export function useModal(): RefObject<HTMLDialogElement | null> {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => queueMicrotask(() => opener instanceof HTMLElement && opener.focus({ preventScroll: true }));
  }, []);
  return dialog;
}

/** A modal dialog that is open for as long as it is rendered. */
export function Dialog({ title, wide, actions, children, onClose }: DialogProps): JSX.Element {
  const dialog = useModal();
  const titleId = useId();
  return (
    <dialog ref={dialog} class={wide ? 'dialog wide' : 'dialog'} aria-labelledby={titleId} onClose={onClose}>
      <div class="dialog-head">
        <h2 id={titleId}>{title}</h2>
        <button type="button" class="button plain" aria-label="Close" onClick={() => dialog.current?.close()}>
          <X />
        </button>
      </div>
      <div class="dialog-body">{children}</div>
      {actions && <div class="dialog-foot row">{actions}</div>}
    </dialog>
  );
}
