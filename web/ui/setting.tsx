import type { ComponentChildren, JSX } from 'preact';
import './setting.css';

interface SettingProps {
  title: string;
  about: ComponentChildren;
  /** Its buttons. */
  children?: ComponentChildren;
}

/** One line of a dialog of settings. */
export function Setting({ title, about, children }: SettingProps): JSX.Element {
  return (
    <section class="setting">
      <div>
        <h3>{title}</h3>
        <p class="quiet">{about}</p>
      </div>
      {children && <div class="row">{children}</div>}
    </section>
  );
}
