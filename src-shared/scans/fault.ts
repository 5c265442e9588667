/** Heads a failure that is Picket's own, so that nobody takes it for the host's answer. */
export const RESCAN_FAULT = 'Picket Platform - Internal Server Error';
