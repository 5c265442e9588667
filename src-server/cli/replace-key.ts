import { replaceKey } from '../operations/keys/key-file.ts';
import { openLog } from '../process/log.ts';
import { openStore } from '../process/open-world.ts';
import { migrate } from '../storage/migrate.ts';
import { print, say, UsageError } from './output.ts';
import type { PlaceOptions } from './place.ts';

export async function replaceLostKey({ database: url }: PlaceOptions): Promise<void> {
  if (!url) throw new UsageError('This needs --database. A local workspace replaces its own key.');
  const db = await openStore({ url }, 'requests', openLog('requests'));
  try {
    await migrate(db);
    await print(await replaceKey(db, { url }));
    say('Give every process this key file and restart it. Then enter the stored secrets again.');
  } finally {
    await db.close();
  }
}
