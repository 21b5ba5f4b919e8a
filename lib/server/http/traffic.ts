/** Watches the HTTP server that Next.js owns: to log its requests, and to let them finish before a stop. */
import { subscribe } from "node:diagnostics_channel";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import { OPERATIONS } from "@/lib/contracts/operations";
import { log } from "../log";

const IDLE_CHECK_MS = 50;
const UNLOGGED = /^\/(_next\/|api\/(health|ready)$)/;

const PATTERNS = [...new Set(OPERATIONS.map(({ path }) => path))]
  .sort((a, b) => Number(a.includes("{")) - Number(b.includes("{")))
  .map((path) => ({ path, matcher: new RegExp(`^${path.replace(/\{\w+\}/g, "[^/]+")}$`) }));

/** Links carry their token in the path, so an API call is logged by its pattern and a page by its first word. */
export function routeOf(url: string): string {
  const [path = ""] = url.split("?");
  const operation = PATTERNS.find(({ matcher }) => matcher.test(path));
  const [section = ""] = /^\/([a-z_.-]{1,20}(?=\/|$))?/.exec(path) ?? [];
  return operation?.path ?? (section === path ? path : `${section.replace(/\/$/, "")}/*`);
}

const servers = new Set<Server>();
let draining = false;
let running = 0;

function onRequest(message: unknown): void {
  const { server, request, response } = message as {
    server: Server;
    request: IncomingMessage;
    response: ServerResponse;
  };
  const { method, url = "" } = request;
  servers.add(server);
  running += 1;
  response.once("close", () => (running -= 1));
  if (draining) response.shouldKeepAlive = false;
  if (UNLOGGED.test(url) || !log.isLevelEnabled("info")) return;
  const started = performance.now();
  response.once("close", () => {
    const status = response.headersSent ? response.statusCode : null;
    log.info(
      { method, route: routeOf(url), status, durationMs: Math.round(performance.now() - started) },
      "Request",
    );
  });
}

export const watchTraffic = (): void => subscribe("http.server.request.start", onRequest);

/** Takes no new connection, and resolves when the requests in progress are answered. */
export async function drainTraffic(): Promise<void> {
  draining = true;
  const closing = [...servers].map((server) => new Promise((closed) => server.close(closed)));
  // A browser opens connections ahead of its requests, and Node does not count those as idle.
  const close = (server: Server): void =>
    running > 0 ? server.closeIdleConnections() : server.closeAllConnections();
  const sweep = setInterval(() => servers.forEach(close), IDLE_CHECK_MS);
  await Promise.all(closing);
  clearInterval(sweep);
}
