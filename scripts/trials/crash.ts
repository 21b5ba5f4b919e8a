/** `npm run trial:crash [-- KILLS]`: kill -9 during saves and uploads, on each database. */
import { setTimeout as sleep } from "node:timers/promises";
import { randomLcg } from "d3-random";
import { build } from "../build/dist";
import { Person } from "../harness/accounts";
import { PostgresProcess } from "../harness/postgres";
import { ServerProcess } from "../harness/server";
import { Ledger } from "./writes";

const KILLS = Number(process.argv[2] ?? 50);
const WRITERS = 4;
const LONGEST_WAIT_MS = 200;
const PATIENCE_MS = 60_000;

async function trial(env: Record<string, string>): Promise<object> {
  const server = await ServerProcess.launch({ env });
  const person = new Person(server.url);
  const ledger = new Ledger();
  const random = randomLcg(1);
  try {
    for (let kill = 0; kill < KILLS; kill += 1) {
      const warm = ledger.acknowledged + 2 * WRITERS;
      const writers = Promise.allSettled(
        Array.from({ length: WRITERS }, async () => {
          for (;;) await ledger.write(person);
        }),
      );
      // The first writes are spent loading code. After them the kill lands inside a write.
      const deadline = Date.now() + PATIENCE_MS;
      while (ledger.acknowledged < warm) {
        if (Date.now() > deadline) throw new Error(`No writes were acknowledged:\n${server.log}`);
        await sleep(10);
      }
      await sleep(random() * LONGEST_WAIT_MS);
      await server.stop("SIGKILL");
      await writers;
      await server.start();
    }
    const audit = await ledger.audit(person);
    if (audit.lost > 0 || audit.halfStored > 0) process.exitCode = 1;
    return { killsAndStarts: KILLS, ...audit };
  } finally {
    await server.dispose();
  }
}

await build();
const postgres = await PostgresProcess.launch();
console.table({ embedded: await trial({}), PostgreSQL: await trial({ DATABASE_URL: postgres.url() }) });
