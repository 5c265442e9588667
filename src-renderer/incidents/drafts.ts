import { useAtom } from 'jotai';
import { atomWithStorage } from 'jotai/utils';
import { useOrganisation, useSession } from '../session/current.ts';

const draftsAtom = atomWithStorage<Partial<Record<string, string>>>('drafts', {}, undefined, {
  getOnInit: true,
});

/** Unsent text about a record. It is one user's, the same in every window, and outlives a time-out. */
export function useDraft(recordId: string): [text: string, setText: (text: string) => void] {
  const key = `${useSession().user.id} ${useOrganisation().org_id} ${recordId}`;
  const [drafts, setDrafts] = useAtom(draftsAtom);
  return [drafts[key] ?? '', (text) => setDrafts((all) => ({ ...all, [key]: text || undefined }))];
}
