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

/** Shows the `<dialog>` that takes this ref as a modal, and afterwards gives the focus back. Back is as Escape. */
export function useModal(onClose: () => void): RefObject<HTMLDialogElement | null> {
  const dialog = useRef<HTMLDialogElement>(null);
  const close = useRef(onClose);
  close.current = onClose;
  useLayoutEffect(() => {
    const element = dialog.current as HTMLDialogElement;
    const opener = document.activeElement;
    const listening = new AbortController();
    const end = () => {
      listening.abort();
      close.current();
    };
    // `close` comes a frame late, and would end a dialog that a quick click has opened meanwhile.
    for (const type of ['cancel', 'close'])
      element.addEventListener(type, ({ target }) => target === element && end(), listening);
    const release = closeOnBack(end);
    element.showModal();
    modals.value = [...modals.peek(), element];
    return () => {
      listening.abort();
      release();
      modals.value = modals.peek().filter((each) => each !== element);
      queueMicrotask(() => opener instanceof HTMLElement && opener.focus({ preventScroll: true }));
    };
  }, []);
  return dialog;
}

/** A modal dialog that is open for as long as it is rendered. */
export function Dialog({ title, wide, actions, children, onClose }: DialogProps): JSX.Element {
  const dialog = useModal(onClose);
  const titleId = useId();
  return (
    <dialog ref={dialog} class={wide ? 'dialog wide' : 'dialog'} aria-labelledby={titleId}>
      <div class="dialog-head">
        <h2 id={titleId}>{title}</h2>
        <button type="button" class="button plain" aria-label="Close" onClick={() => onClose()}>
          <X />
        </button>
      </div>
      <div class="dialog-body">{children}</div>
      {actions && <div class="dialog-foot row">{actions}</div>}
    </dialog>
  );
}
