import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { setFlagsFromString } from "node:v8";
import { InvalidArgumentError, Option, type Command } from "commander";
import { InputError } from "@/lib/errors/input-error";
import { listeningHost } from "@/lib/server/settings";
import { APP_FOLDER } from "./app-folder";
import { applyDataDir, dataDirOption } from "./data-dir";

interface ServeOptions {
  port: number;
  host?: string;
  dataDir?: string;
}

const DEFAULT_PORT = 3000;
const HIGHEST_PORT = 65535;
const EVERY_INTERFACE: Record<string, string> = { "0.0.0.0": "127.0.0.1", "::": "::1" };
const READINESS_POLL_MS = 50;

function parsePort(text: string): number {
  if (text === "") return DEFAULT_PORT;
  if (/^\d+$/.test(text) && Number(text) <= HIGHEST_PORT) return Number(text);
  throw new InvalidArgumentError(`Expected a whole number from 0 to ${HIGHEST_PORT}.`);
}

/** Next.js meets a busy port with a stack trace, so the port is tried first. Port 0 becomes a free one. */
async function usablePort(host: string, port: number): Promise<number> {
  const probe = createServer().listen(port, host);
  try {
    await once(probe, "listening");
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new InputError(
      code === "EADDRINUSE"
        ? `Port ${port} is in use. Stop the program that holds it, or choose another with --port or PORT.`
        : `Cannot listen on port ${port} of ${host}: ${message}`,
    );
  }
  const usable = (probe.address() as AddressInfo).port;
  await once(probe.close(), "close");
  return usable;
}

const httpUrl = (host: string, port: number): string =>
  `http://${host.includes(":") ? `[${host}]` : host}:${port}`;

/** A start that cannot succeed ends the process, and with it this wait. */
async function untilReady(url: string): Promise<void> {
  while (!(await fetch(`${url}/api/health`).catch(() => undefined))?.ok) await sleep(READINESS_POLL_MS);
}

async function serve(options: ServeOptions): Promise<void> {
  const host = listeningHost(options.host);
  const port = await usablePort(host, options.port);
  applyDataDir(options.dataDir);
  // On a machine with much memory, V8 lets a heap grow to four times what is in use before it collects.
  setFlagsFromString("--heap-growing-percent=30");
  // Having seen a plan's candidates outlive one collection, V8 would allocate all later ones as old: a third slower.
  setFlagsFromString("--no-allocation-site-pretenuring");
  // Shells and containers set HOSTNAME for their own ends, and the standalone server would listen on it.
  Object.assign(process.env, { HOSTNAME: host, PORT: String(port) });
  // The application stops by itself, so that it can close the database after the last request.
  process.env.NEXT_MANUAL_SIG_HANDLE = "1";

  // Next.js announces "Ready" before the database is open, or has been refused.
  const { log } = console;
  console.log = (): void => undefined;
  await import(pathToFileURL(join(APP_FOLDER, "server.js")).href);
  await untilReady(httpUrl(EVERY_INTERFACE[host] ?? host, port));
  console.log = log;
  process.title = "brokerplan";

  const listening = httpUrl(host, port);
  const { BROKERPLAN_URL } = process.env;
  log(
    `Brokerplan is ready at ${BROKERPLAN_URL ? `${BROKERPLAN_URL} (listening on ${listening})` : listening}`,
  );
}

export function registerServe(program: Command): void {
  program
    .command("serve")
    .description("run the web application")
    .addOption(
      new Option("--port <number>", "port to listen on; 0 takes a free one")
        .env("PORT")
        .default(DEFAULT_PORT)
        .argParser(parsePort),
    )
    .option(
      "--host <address>",
      "interface to listen on (default: loopback, or all if BROKERPLAN_URL names another host)",
    )
    .addOption(dataDirOption())
    .addHelpText(
      "after",
      `
Environment:
  DATABASE_URL     a PostgreSQL server to use in place of the embedded database
  BROKERPLAN_URL   the URL that a team opens; turns sign-in on

Examples:
  brokerplan serve
  brokerplan serve --port 8080 --data-dir ./plans
  BROKERPLAN_URL=https://plan.example.com DATABASE_URL=postgresql://db/brokerplan brokerplan serve`,
    )
    .action(serve);
}
