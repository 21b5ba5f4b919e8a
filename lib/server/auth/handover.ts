/** Spares a page the look-up of the session that its guard has just found. */
import { processWide } from "../process-wide";
import type { Session } from "./instance";

/** A page that renders later than this looks the session up again. */
const KEPT_MS = 2000;

const found = processWide("found sessions", () => new Map<string, Session>());

/** The guard writes a new nonce over whatever a page's request brought, so no later request has this key. */
const keyOf = (headers: Headers): string => `${headers.get("x-nonce")} ${headers.get("cookie")}`;

export function handOver(session: Session, headers: Headers): void {
  const key = keyOf(headers);
  found.set(key, session);
  setTimeout(() => found.delete(key), KEPT_MS).unref();
}

export function takeOver(headers: Headers): Session | undefined {
  const key = keyOf(headers);
  const session = found.get(key);
  found.delete(key);
  return session;
}
