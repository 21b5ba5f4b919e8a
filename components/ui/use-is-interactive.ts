import { useSyncExternalStore } from "react";

const never = (): (() => void) => () => undefined;

/** False in the server's HTML and until scripts have loaded: a press before that would do nothing. */
export const useIsInteractive = (): boolean =>
  useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
