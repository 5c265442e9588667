export interface ReadAhead<Item> {
  items: AsyncGenerator<Item>;
  /** Starts on the next item, once what the caller is sending has gone out. */
  prepareNext: () => void;
}

/** Lets one item be made while its caller waits for something else. A failure keeps its place in line. */
export function readAhead<Item>(source: AsyncGenerator<Item>): ReadAhead<Item> {
  let next: Promise<IteratorResult<Item>> | undefined;
  let timer: NodeJS.Immediate | undefined;

  async function* items(): AsyncGenerator<Item> {
    try {
      for (;;) {
        clearImmediate(timer);
        const result = await (next ?? source.next());
        next = undefined;
        if (result.done) return;
        yield result.value;
      }
    } finally {
      clearImmediate(timer);
      await source.return(undefined);
    }
  }

  function prepareNext(): void {
    clearImmediate(timer);
    timer = setImmediate(() => void (next ??= source.next()).catch(() => {}));
  }
  return { items: items(), prepareNext };
}
