import type { ReactNode } from 'react';

/** A page of settings: a heading, and sections that scroll under it. */
export function Sheet({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="settings-sheet">
      <h1>{title}</h1>
      {children}
    </div>
  );
}

interface SectionProps {
  title: string;
  /** What these settings do, in a sentence or two. */
  about?: ReactNode;
  children: ReactNode;
}

export function Section({ title, about, children }: SectionProps): ReactNode {
  return (
    <section className="sheet-section" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {about && <p className="muted">{about}</p>}
      </header>
      <div>{children}</div>
    </section>
  );
}
