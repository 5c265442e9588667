import { createApi } from '../../src-shared/client/api.ts';
import { createHttpSend } from '../../src-shared/client/http.ts';
import { serverOrigin } from '../../src-shared/client/server-url.ts';
import { invalidField, notFound, refusal } from '../../src-shared/contract/problem.ts';
import type { ServerProfile } from '../../src-shared/host/desktop.ts';
import { fold } from '../../src-shared/text/fold.ts';
import type { Settings } from '../settings.ts';

type Store = Pick<Settings, 'read' | 'write'>;

/** The origin of an address at which a Picket server has just answered. */
async function reach(address: string): Promise<string> {
  const url = serverOrigin(address);
  await createApi(createHttpSend(() => url))('getWorkspace', {}, { timeout: 10_000 });
  return url;
}

/** The team servers that the app knows. Each is tried first, so a mistyped address changes nothing. */
export class Profiles {
  readonly #settings: Store;
  readonly #onChange: (profiles: ServerProfile[]) => void;
  #list: ServerProfile[];

  constructor(settings: Store, onChange: (profiles: ServerProfile[]) => void) {
    this.#settings = settings;
    this.#onChange = onChange;
    this.#list = settings.read('profiles');
  }

  async add({ name, url: address }: ServerProfile): Promise<void> {
    const url = await reach(address);
    const known = this.#find(url);
    if (known) throw invalidField('url', `This server is already here, as ${known.name}.`);
    this.#save([...this.#list, this.#named({ name, url })]);
  }

  /** Gives an address's origin, and keeps it under its host's name if it is new. */
  async ensure(address: string): Promise<string> {
    const url = await reach(address);
    if (!this.#find(url))
      this.#save([...this.#list, { name: new URL(url).host.slice(0, 60), url }]);
    return url;
  }

  rename(profile: ServerProfile): void {
    if (!this.#find(profile.url)) throw notFound('Server');
    this.#save(this.#list.map((it) => (it.url === profile.url ? this.#named(profile) : it)));
  }

  remove(url: string): void {
    if (!this.#find(url)) throw notFound('Server');
    if (url === this.#settings.read('teamUrl'))
      throw refusal('wrong_state', 'This server is in use. Switch to another first.');
    const { [url]: _removed, ...others } = this.#settings.read('windows');
    this.#settings.write('windows', others);
    this.#save(this.#list.filter((it) => it.url !== url));
  }

  #find(url: string): ServerProfile | undefined {
    return this.#list.find((it) => it.url === url);
  }

  /** The menu shows names alone, so no two may be alike. */
  #named(profile: ServerProfile): ServerProfile {
    const twin = this.#list.find(
      (it) => it.url !== profile.url && fold(it.name) === fold(profile.name),
    );
    if (twin) throw invalidField('name', `${twin.url} already has this name.`);
    return profile;
  }

  #save(list: ServerProfile[]): void {
    this.#list = list;
    this.#settings.write('profiles', list);
    this.#onChange(list);
  }
}
