import '../events/marks.css';
import type { ReactNode } from 'react';

export type Tone = 'good' | 'warning' | 'bad' | 'neutral';

/** A state, as a dot of colour and its name. */
export const Mark = ({ tone, text }: { tone: Tone; text: string }): ReactNode => (
  <span className={`dotted tone-${tone}`}>{text}</span>
);
