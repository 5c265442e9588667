import { z } from 'zod';
import { ById, defineCall } from '../contract/call.ts';
import { signedIn, write } from '../contract/permissions.ts';

export const PICTURE_BYTES = 2 * 1024 * 1024;
export const PICTURE_TOO_LARGE = 'A picture must be under 2 MB.';
export const NOT_A_PICTURE = 'A picture must be a PNG or JPEG file.';

export const pictureUrl = (id: string | null): string | null => id && `/api/v2/pictures/${id}`;

const Stored = z.object({ logo_url: z.string().nullable() });

export const pictureCalls = {
  setPortrait: defineCall({
    summary: 'Set your picture, a PNG or JPEG under 2 MB. An empty body removes it',
    method: 'PUT',
    path: '/api/v1/user/users/files',
    permission: signedIn,
    body: 'bytes',
    reply: Stored,
  }),
  setLogo: defineCall({
    summary: "Set an organisation's logo, a PNG or JPEG under 2 MB. An empty body removes it",
    method: 'PUT',
    path: '/api/v1/user/organizations/files/external/{id}',
    permission: { ...write('organisation'), orgParam: 'id' },
    params: ById,
    body: 'bytes',
    reply: Stored,
  }),
  downloadPicture: defineCall({
    summary: 'The picture that a `logo_url` names',
    method: 'GET',
    path: '/api/v2/pictures/{id}',
    permission: signedIn,
    params: ById,
    reply: 'stream',
  }),
  getPicture: defineCall({
    summary: 'The same as a data URL, for a window, which has no network',
    method: 'GET',
    path: '/api/v2/pictures/{id}/data',
    permission: signedIn,
    params: ById,
    reply: z.object({ data_url: z.string().regex(/^data:image\/(png|jpeg);base64,/) }),
  }),
};
