import { type ComponentType, lazy } from 'react';

/** A page that is loaded when it is first opened, from a module that exports it by name. */
export const lazyPage = <Name extends string>(
  load: () => Promise<NoInfer<Record<Name, ComponentType>>>,
  name: Name,
): ComponentType => lazy<ComponentType>(async () => ({ default: (await load())[name] }));
