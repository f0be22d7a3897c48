import { computed, signal } from '@preact/signals';
import { X } from 'lucide-preact';
import type { ComponentChildren, JSX, RefObject } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { closeOnBack } from './history.ts';

interface DialogProps {
  title: string;
  wide?: boolean;
  /** Buttons that stay in view while the body scrolls. */
  actions?: ComponentChildren;
  children: ComponentChildren;
  onClose(): void;
}

const modals = signal<HTMLDialogElement[]>([]);

/** Everything outside it is inert. */
export const topModal = computed(() => modals.value.at(-1));

/**
 * Shows the `<dialog>` that takes this ref as a modal, and afterwards gives the focus back.
 * Back closes it as Escape does: with a `cancel` event that can be prevented, and then `close`.
 */
export function useModal(): RefObject<HTMLDialogElement | null> {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current as HTMLDialogElement;
    const opener = document.activeElement;
    const onBack = () => {
      if (element.dispatchEvent(new Event('cancel', { cancelable: true }))) element.close();
      else release = closeOnBack(onBack);
    };
    let release = closeOnBack(onBack);
    element.showModal();
    modals.value = [...modals.peek(), element];
    return () => {
      release();
      modals.value = modals.peek().filter((each) => each !== element);
      queueMicrotask(() => opener instanceof HTMLElement && opener.focus({ preventScroll: true }));
    };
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
