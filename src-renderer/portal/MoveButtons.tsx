import { Button } from '@blueprintjs/core';
import type { ReactNode } from 'react';

interface Props {
  name: string;
  item: string;
  among: string[];
  onMove: (order: string[]) => unknown;
}

export function MoveButtons({ name, item, among, onMove }: Props): ReactNode {
  const index = among.indexOf(item);
  return (['up', 'down'] as const).map((way) => {
    const to = way === 'up' ? index - 1 : index + 1;
    return (
      <Button
        key={way}
        variant="minimal"
        size="small"
        icon={`chevron-${way}`}
        aria-label={`Move ${name} ${way}`}
        disabled={among[to] === undefined}
        onClick={() => onMove(among.toSpliced(index, 1).toSpliced(to, 0, item))}
      />
    );
  });
}
