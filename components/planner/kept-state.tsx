/** State that outlives its view, so that a look at another tab loses nothing that is not yet in the scenario. */
import {
  createContext,
  type Dispatch,
  type ReactNode,
  type SetStateAction,
  use,
  useEffect,
  useState,
} from "react";

const KeptContext = createContext<Map<string, unknown> | null>(null);

export function KeptStateProvider({ children }: { children: ReactNode }): ReactNode {
  const [kept] = useState(() => new Map<string, unknown>());
  return <KeptContext value={kept}>{children}</KeptContext>;
}

/** `useState`, starting from what the last component with this `name` held. */
export function useKeptState<Value>(name: string, initial: Value): [Value, Dispatch<SetStateAction<Value>>] {
  const kept = use(KeptContext);
  const [value, setValue] = useState(kept?.has(name) ? (kept.get(name) as Value) : initial);
  useEffect(() => void kept?.set(name, value), [kept, name, value]);
  return [value, setValue];
}
