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

/** `useState`, starting from what the last component with this `name` held, if that is still `wanted`. */
export function useKeptState<Value>(
  name: string,
  initial: Value,
  wanted: (held: Value) => boolean = () => true,
): [Value, Dispatch<SetStateAction<Value>>] {
  const kept = use(KeptContext);
  const held = kept?.get(name) as Value | undefined;
  const [value, setValue] = useState(() => (held !== undefined && wanted(held) ? held : initial));
  useEffect(() => void kept?.set(name, value), [kept, name, value]);
  return [value, setValue];
}
