import { allows } from '../../src-shared/access/rights.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import { notFound } from '../../src-shared/contract/problem.ts';
import { type pictureCalls, pictureUrl } from '../../src-shared/pictures/calls.ts';
import { accessOrNull } from '../access/access.ts';
import { recordActivity } from '../activity/activity.ts';
import type { Handlers, UserContext } from '../http/handler.ts';
import type { Command } from '../storage/command.ts';
import { newId } from '../storage/rows.ts';
import { onOwnProfile, recordProfileChange } from '../users/commands.ts';
import { type Picture, readPicture } from './reading.ts';

/** Each picture gets a new id, so that no cache can show the one before. */
async function replacePicture(
  { sql }: Command,
  holder: 'users' | 'organisations',
  holderId: string,
  picture: Picture | null,
): Promise<{ logo_url: string | null }> {
  const column = holder === 'users' ? 'user_id' : 'org_id';
  await sql.deleteFrom('pictures').where(column, '=', holderId).execute();
  const stored = picture && { ...picture, id: newId(), [column]: holderId };
  if (stored) await sql.insertInto('pictures').values(stored).execute();
  const picture_id = stored?.id ?? null;
  await sql.updateTable(holder).set({ picture_id }).where('id', '=', holderId).execute();
  return { logo_url: pictureUrl(picture_id) };
}

/** A logo is for those who can enter its organisation, and a portrait for its user's colleagues. */
async function findPicture({ sql, now, actor }: UserContext, id: string): Promise<Picture> {
  const { principal } = actor;
  const { org_id, user_id, type, bytes } = await sql
    .selectFrom('pictures')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => notFound('Picture'));
  const picture = { type, bytes: Buffer.from(bytes) };
  if (user_id === principal.userId || principal.providerRole) return picture;
  const places = user_id
    ? await sql.selectFrom('memberships').select('org_id').where('user_id', '=', user_id).execute()
    : [{ org_id }];
  for (const place of places) {
    const access = await accessOrNull(sql, now, principal, place.org_id);
    if (access && allows(access.rights, read(user_id ? 'members' : 'access'))) return picture;
  }
  throw notFound('Picture');
}

export const pictureHandlers: Handlers<typeof pictureCalls> = {
  async setPortrait(context, { body }) {
    const picture = await readPicture(body);
    return onOwnProfile(context, async (command) => {
      await recordProfileChange(command, command.userId, [{ field: 'picture' }]);
      return replacePicture(command, 'users', command.userId, picture);
    });
  },

  async setLogo(context, { body }) {
    const picture = await readPicture(body);
    return context.command(async (command) => {
      const { orgId } = command;
      const details = { field: 'logo' };
      await recordActivity(command, {
        subject: ['organisation', orgId],
        action: 'changed',
        details,
      });
      command.announce('access', null);
      return replacePicture(command, 'organisations', orgId, picture);
    });
  },

  async downloadPicture(context, { params }) {
    const { type, bytes } = await findPicture(context, params.id);
    void context.reply.type(type).send(bytes);
  },

  async getPicture(context, { params }) {
    const { type, bytes } = await findPicture(context, params.id);
    return { data_url: `data:${type};base64,${bytes.toString('base64')}` };
  },
};
