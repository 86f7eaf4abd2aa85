/** A command's options, as Commander passes them. */
export type Options<Name extends string, Flag extends string = never> = Partial<
  Record<Name, string> & Record<Flag, boolean>
>;

/** Gives a module's actions by name. It is loaded on use, which keeps every other command's start short. */
export const lazyActions =
  <Actions>(load: () => Promise<Actions>) =>
  (name: keyof Actions) =>
  async (...given: unknown[]) => {
    await ((await load())[name] as (...given: unknown[]) => unknown)(...given);
  };
