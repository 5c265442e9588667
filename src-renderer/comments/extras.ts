import { z } from 'zod';
import type { NewComment } from '../../src-shared/comments/calls.ts';
import { Attachment } from '../../src-shared/comments/comment.ts';
import { changeDraft, useDraft } from '../incidents/drafts.ts';
import { useOrganisation } from '../session/current.ts';

/** What a draft has besides its text. It is kept as a draft of its own. */
const Extras = z.object({
  internal: z.boolean().optional(),
  files: z.array(Attachment.partial({ size: true })).default([]),
});
export type Extras = z.output<typeof Extras>;

const SUFFIX = ' extras';

export const isExtrasKey = (key: string): boolean => key.endsWith(SUFFIX);

const readExtras = (text: string): Extras => Extras.parse(JSON.parse(text || '{}'));

function changeExtras(orgId: string, id: string, edit: (extras: Extras) => Extras): void {
  changeDraft(orgId, id + SUFFIX, (text) => {
    const extras = edit(readExtras(text));
    return extras.internal === undefined && extras.files.length === 0 ? '' : JSON.stringify(extras);
  });
}

export function useExtras(id: string): [Extras, (edit: (extras: Extras) => Extras) => void] {
  const { org_id } = useOrganisation();
  return [readExtras(useDraft(id + SUFFIX).draft), (edit) => changeExtras(org_id, id, edit)];
}

/** Puts an unsent comment back in its record's box. Internal text never joins a shared draft. */
export function keepAsDraft(orgId: string, id: string, unsent: NewComment): void {
  const { comment, internal, attachments = [] } = unsent;
  changeDraft(orgId, id, (typed) => [comment, typed].filter(Boolean).join('\n\n'));
  changeExtras(orgId, id, ({ files, ...chosen }) => ({
    internal: internal || chosen.internal || undefined,
    files: [...attachments.map((file, at) => ({ id: file, name: `File ${at + 1}` })), ...files],
  }));
}
