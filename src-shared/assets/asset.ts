import { z } from 'zod';
import { Id, Instant } from '../contract/call.ts';

export const AssetKind = z.enum(['domain', 'subdomain', 'ip']);
export type AssetKind = z.output<typeof AssetKind>;

export const ASSET_KIND_NAMES: Record<AssetKind, string> = {
  domain: 'Domain',
  subdomain: 'Subdomain',
  ip: 'IP address',
};

export const AssetReference = z.object({ id: Id, kind: AssetKind, value: z.string() });
export type AssetReference = z.output<typeof AssetReference>;

export const Asset = AssetReference.extend({ events: z.int(), created_at: Instant });
export type Asset = z.output<typeof Asset>;
