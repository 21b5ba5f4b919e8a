import { createContext, type RefObject, use, useImperativeHandle } from "react";

/** Text in an editor that is not in the scenario yet, and the ways to put it there. */
export interface Unfinished {
  message: string;
  /** The last takes the place of Done, so it must lose nothing on a double click. */
  ways: { label: string; keep: () => void }[];
}

export type FindUnfinished = () => Unfinished | undefined;

export const UnfinishedContext = createContext<RefObject<FindUnfinished | null> | null>(null);

/** The editor's dialog calls `find` before it closes, and asks what to do with whatever that returns. */
export function useUnfinished(find: FindUnfinished): void {
  useImperativeHandle(use(UnfinishedContext), () => find);
}
