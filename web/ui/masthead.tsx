import type { ComponentChildren, JSX } from 'preact';
import './masthead.css';

interface MastheadProps {
  title: string;
  /** Starts with the collection's size. */
  status: string;
  children?: ComponentChildren;
}

export function Masthead({ title, status, children }: MastheadProps): JSX.Element {
  return (
    <header class="masthead">
      <img src="./icon.svg" alt="" width="24" height="24" />
      <h1>
        <bdi>{title}</bdi>
      </h1>
      <p class="quiet" role="status">
        {status}
      </p>
      {children}
    </header>
  );
}
