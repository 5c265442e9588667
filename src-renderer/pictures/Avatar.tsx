import './pictures.css';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { callQuery } from '../data/calls.ts';

interface Props {
  /** A `logo_url`. */
  url: string | null;
  name: string;
  size?: number;
  /** For an organisation. */
  square?: boolean;
}

/** A picture, or initials while there is none. It always stands beside the name. */
export function Avatar({ url, name, size = 18, square = false }: Props): ReactNode {
  const id = url?.split('/').at(-1) ?? '';
  // A picture never changes under its id, so no change outdates it.
  const { data } = useQuery({
    ...callQuery(undefined, 'getPicture', { params: { id } }),
    meta: {},
    enabled: id !== '',
  });
  const look = {
    className: square ? 'avatar square' : 'avatar',
    style: { width: size, height: size, fontSize: size * 0.44 },
  };
  if (data) return <img {...look} src={data.data_url} alt="" />;
  const initials = (name.match(/(?<![\p{L}\p{M}])\p{L}/gu) ?? [])
    .slice(0, 2)
    .join('')
    .toUpperCase();
  return <span {...look} aria-hidden data-initials={initials} />;
}
