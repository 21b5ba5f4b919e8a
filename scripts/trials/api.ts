/**
 * `npm run trial:api [-- EXAMPLES]`: schemathesis makes requests from the OpenAPI document, valid and not, and sends
 * them to throwaway servers on loopback. It fails on any 5xx and on any answer that the document does not describe.
 */
import { existsSync } from "node:fs";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { execa } from "execa";
import { createApiToken } from "@/lib/contracts/api-tokens";
import { OPERATIONS } from "@/lib/contracts/operations";
import { uploadRuns } from "@/lib/contracts/runs";
import { createScenario } from "@/lib/contracts/scenarios";
import { getMe, signOut } from "@/lib/contracts/sessions";
import { createShare } from "@/lib/contracts/shares";
import { firstAdministrator, Person, setupTokenIn, tokenIn } from "../harness/accounts";
import { ServerProcess } from "../harness/server";

const VERSION = "4.32.5";
const VENV = resolve(`node_modules/.cache/brokerplan/schemathesis-${VERSION}`);
const PROGRAM = join(VENV, "bin/schemathesis");
const CHECKS =
  "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance";
/**
 * Its own reader of YAML stops at a second document, and a Strimzi export has several. A worker that dies leaves the
 * rest of its phase untested and the run passing, so that is made a failure.
 */
const HOOKS = `import os, schemathesis, threading, yaml
from schemathesis.core.media_types import YAML_MEDIA_TYPES
def fail(death):
    threading.__excepthook__(death)
    os._exit(1)
threading.excepthook = fail
@schemathesis.deserializer(*YAML_MEDIA_TYPES)
def documents(_, response):
    return list(yaml.safe_load_all(response.content))
`;
const EXAMPLES = process.argv[2] ?? "30";

/** For each parameter, values that name something real. Random ones alone would be refused before any service runs. */
type KnownValues = Record<string, unknown[]>;

async function install(): Promise<void> {
  if (existsSync(PROGRAM)) return;
  await execa("python3", ["-m", "venv", VENV], { stdio: "inherit" });
  await execa(join(VENV, "bin/pip"), ["install", "--quiet", `schemathesis==${VERSION}`], {
    stdio: "inherit",
  });
}

function configuration(known: KnownValues): string {
  const entries = Object.entries(known);
  return [
    ...entries.map(([, values], at) => `[dictionaries.d${at}]\nvalues = ${JSON.stringify(values)}`),
    "[parameters]",
    ...entries.map(([name], at) => `"${name}" = { dictionary = "d${at}", probability = 0.8 }`),
  ].join("\n");
}

async function fuzz(
  title: string,
  { server, headers }: Person,
  ids: string[],
  known: KnownValues,
  phases: string,
): Promise<boolean> {
  console.log(`\n${title}`);
  const cwd = await mkdtemp(join(tmpdir(), "brokerplan-api-"));
  await writeFile(join(cwd, "schemathesis.toml"), configuration(known));
  await writeFile(join(cwd, "hooks.py"), HOOKS);
  const flags = [
    ["run", `${server}/api/v1/openapi.json`, "--url", server, "--checks", CHECKS, "--phases", phases],
    ["--max-examples", EXAMPLES, "--seed", "1", "--max-redirects", "0", "--request-timeout", "150"],
    ["--no-shrink", "--continue-on-failure", "--suppress-health-check", "all", "--warnings", "off"],
    ["--generation-database", "none", "--generation-with-security-parameters", "false"],
    ["--include-operation-id-regex", `^(${ids.join("|")})$`],
    ...Object.entries(headers).map(([name, value]) => ["--header", `${name}: ${value}`]),
  ];
  const { failed } = await execa(PROGRAM, flags.flat(), {
    cwd,
    env: { SCHEMATHESIS_HOOKS: "hooks" },
    stdio: "inherit",
    reject: false,
  });
  await rm(cwd, { recursive: true });
  return !failed;
}

async function storeSamples(person: Person): Promise<KnownValues> {
  const runs: string[] = [];
  for (const name of ["producer-tmpfs-jdk21-1024", "producer-tmpfs-jdk17-1024", "consumer"]) {
    const body = await readFile(`tests/fixtures/runs/${name}.txt`, "utf8");
    runs.push(...(await person.call(uploadRuns, { body })).runs.map(({ id }) => id));
  }
  const { id } = await person.call(createScenario, { body: createScenario.example });
  const share = await person.call(createShare, { params: { id }, body: {} });
  return {
    "path.id": [id, runs[0]],
    "path.token": [tokenIn(share.path)],
    "path.revision": [1],
    "query.revision": [1],
    "body.ids[*]": runs,
    "body.placement.regions[*]": ["aws/us-east-1", "gcp/us-central1"],
    "body.placement.families[*]": ["m7g", "m6a", "n2"],
    "body.cluster.instance": ["aws/m7g.2xlarge"],
  };
}

const idsOf = (needsAccounts: boolean): string[] =>
  OPERATIONS.filter((operation) => Boolean(operation.needsAccounts) === needsAccounts).map(({ id }) => id);

async function withoutAccounts(server: ServerProcess): Promise<boolean> {
  const person = new Person(server.url);
  return fuzz(
    "Planning, runs and scenarios",
    person,
    idsOf(false),
    await storeSamples(person),
    "examples,coverage,fuzzing",
  );
}

async function withAccounts(server: ServerProcess): Promise<boolean> {
  const admin = await firstAdministrator(server.url, setupTokenIn(server.log));
  const member = await (await admin.admit("member", "editor")).call(getMe);
  const token = await admin.call(createApiToken, { body: createApiToken.example });
  const staysSignedIn = idsOf(true).filter((id) => id !== signOut.id);
  const results = [
    await fuzz(
      "Every route, not signed in",
      new Person(server.url),
      [...idsOf(false), ...idsOf(true)],
      {},
      "examples",
    ),
    await fuzz(
      "Accounts, as an administrator",
      admin,
      staysSignedIn,
      { "path.id": [member.id, token.id] },
      "examples,coverage,fuzzing",
    ),
  ];
  return results.every(Boolean);
}

await install();
for (const [env, trial] of [
  [{}, withoutAccounts],
  [{ BROKERPLAN_URL: "{url}" }, withAccounts],
] as const) {
  const server = await ServerProcess.launch({ env: { ...env, BROKERPLAN_LOG_LEVEL: "error" } });
  try {
    if (await trial(server)) continue;
    console.error(`The server's log:\n${server.log.slice(-20_000)}`);
    process.exitCode = 1;
  } finally {
    await server.dispose();
  }
}
