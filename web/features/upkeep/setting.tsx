import type { ComponentChildren, JSX } from 'preact';

interface SettingProps {
  title: string;
  about: ComponentChildren;
  /** Its buttons. */
  children?: ComponentChildren;
}

/** One line of the Library dialog. */
export function Setting({ title, about, children }: SettingProps): JSX.Element {
  return (
    <section class="library-setting">
      <div>
        <h3>{title}</h3>
        <p class="quiet">{about}</p>
      </div>
      {children && <div class="row">{children}</div>}
    </section>
  );
}
