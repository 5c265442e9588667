import type { VendorKind } from './vendor.ts';

export const SUPPLY_CHAIN = '/asset-inventory/supply-chain';
export const LIST_PATHS: Record<VendorKind, string> = {
  vendor: `${SUPPLY_CHAIN}/vendors`,
  peer: `${SUPPLY_CHAIN}/peers`,
};

export const VENDOR_PORTAL = '/vendor-portal';
