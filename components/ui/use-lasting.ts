import { useEffect, useState } from "react";

const NOTICED_AFTER_MS = 500;

/** True once `state` has held long enough to be noticed, so that a short wait shows no flicker. */
export function useLasting(state: boolean): boolean {
  const [lasted, setLasted] = useState(false);
  useEffect(() => {
    if (!state) return;
    const timer = setTimeout(() => setLasted(true), NOTICED_AFTER_MS);
    return (): void => {
      clearTimeout(timer);
      setLasted(false);
    };
  }, [state]);
  return state && lasted;
}
