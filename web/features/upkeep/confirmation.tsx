import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Dialog } from '../../ui/dialog.tsx';

interface ConfirmationProps {
  title: string;
  /** On the button that does it. */
  yes: string;
  no: string;
  children: ComponentChildren;
  onConfirm(): void;
  onClose(): void;
}

/** The second click of a double click lands on whatever the first has put under the pointer. */
export const onSingleClick =
  (run: () => void) =>
  ({ detail }: MouseEvent): void => {
    if (detail <= 1) run();
  };

/** Asks before something that can't be undone. The safe answer has the focus. */
export function Confirmation({
  title,
  yes,
  no,
  children,
  onConfirm,
  onClose,
}: ConfirmationProps): JSX.Element {
  const safe = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => safe.current?.focus(), []);
  const confirm = () => {
    onClose();
    onConfirm();
  };
  const actions = (
    <>
      <button ref={safe} type="button" class="button" onClick={onSingleClick(onClose)}>
        {no}
      </button>
      <button type="button" class="button danger" onClick={onSingleClick(confirm)}>
        {yes}
      </button>
    </>
  );
  return (
    <Dialog title={title} actions={actions} onClose={onClose}>
      <p>{children}</p>
    </Dialog>
  );
}
