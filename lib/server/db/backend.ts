/** Runs PGlite behind its socket, and does what PostgreSQL's postmaster would: starts it again after a crash. */
import { statfs } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { PGlite } from "@electric-sql/pglite";
import { PGLiteSocketServer } from "@electric-sql/pglite-socket";
import { log } from "../log";

/** The severity fields of the last message from a backend that ends. No row can hold them, as text has no NUL. */
const LAST_WORDS = ["SPANIC\0VPANIC\0", "SFATAL\0VFATAL\0"];
const OVERLAP_BYTES = 16;
/** Recovery may need a new 16 MiB segment of the write-ahead log, and room for the pages that it replays. */
const RECOVERY_BYTES = 32 * 2 ** 20;
const RETRY_MS = 1000;
/** The default of 128 MB is all resident from the start, and the system caches the files anyway. */
const START_PARAMS = [...PGlite.defaultStartParams, "-c", "shared_buffers=32MB"];

type Stop = () => Promise<void>;

/** PGlite goes on taking statements after a panic, such as when its log cannot be written, and then hangs. */
function watchForCrash(db: PGlite, onCrash: () => void): void {
  const execute = db.execProtocolRawStream.bind(db);
  db.execProtocolRawStream = async (message, options): Promise<void> => {
    let recent = Buffer.alloc(0);
    let crashed = false;
    const onRawData = (data: Uint8Array): void => {
      recent = Buffer.concat([recent.subarray(-OVERLAP_BYTES), data]);
      crashed ||= LAST_WORDS.some((words) => recent.includes(words));
      options.onRawData(data);
    };
    await execute(message, { ...options, onRawData }).catch(() => (crashed = true));
    if (!crashed) return;
    // Nothing may reach it again, not even the socket server's ROLLBACK.
    db.execProtocolRawStream = async (): Promise<void> => undefined;
    db.isInTransaction = (): boolean => false;
    onCrash();
  };
}

async function start(folder: string, path: string, onCrash: () => void): Promise<Stop> {
  const db = await PGlite.create(folder, { startParams: START_PARAMS });
  // Prisma's adapter sends and reads times without an offset.
  await db.exec("SET TimeZone = UTC");
  // More than one connection, so that a new one is accepted while a broken one is still closing.
  const server = new PGLiteSocketServer({ db, path, maxConnections: 4 });
  let crashed = false;
  watchForCrash(db, () => {
    crashed = true;
    onCrash();
  });
  await server.start();
  return async () => {
    await server.stop();
    if (!crashed) await db.close();
  };
}

export async function runBackend(folder: string, socketPath: string): Promise<Stop> {
  let stop: Stop | null = null;
  let recovery = Promise.resolve();
  let isWanted = true;

  async function recover(): Promise<void> {
    log.error("The embedded database crashed. It starts again as soon as its disk has 32 MiB free");
    await stop?.();
    stop = null;
    while (isWanted && !stop) {
      await sleep(RETRY_MS);
      try {
        const { bavail, bsize } = await statfs(folder);
        if (bavail * bsize >= RECOVERY_BYTES) stop = await start(folder, socketPath, onCrash);
      } catch (err) {
        log.error({ err }, "The embedded database did not start again");
      }
    }
  }
  const onCrash = (): void => void (recovery = recover());

  stop = await start(folder, socketPath, onCrash);
  return async () => {
    isWanted = false;
    await recovery;
    await stop?.();
  };
}
