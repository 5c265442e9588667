import { Icon, type IconName } from '@blueprintjs/core';
import type { ReactNode } from 'react';

/** One of the large choices on a page that comes before a session. */
export function Way({
  icon,
  name,
  detail,
  onClick,
}: {
  icon: IconName;
  name: string;
  detail: string;
  onClick: () => void;
}): ReactNode {
  return (
    <button type="button" className="way" onClick={onClick}>
      <Icon icon={icon} size={20} />
      <span>
        <strong>{name}</strong>
        <span className="muted">{detail}</span>
      </span>
    </button>
  );
}
