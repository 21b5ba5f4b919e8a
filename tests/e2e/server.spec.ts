import { once } from "node:events";
import { existsSync } from "node:fs";
import { request as httpRequest } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { createCheck, createPlan } from "@/lib/contracts/plans";
import { expect, test } from "./support";

test("plans and checks are served as the contract says, with ranges on request", async ({ request }) => {
  const post = async (path: string, data: unknown) => (await request.post(path, { data })).json();
  const plain = createPlan.response.parse(await post("/api/v1/plans", createPlan.example));
  expect(plain.demand.ingressBytesPerSecond).toBeGreaterThanOrEqual(1e8);
  expect(plain.recommendations[0]?.uncertainty).toBeUndefined();
  const ranged = createPlan.response.parse(
    await post("/api/v1/plans?uncertainty=true&limit=2", createPlan.example),
  );
  expect(ranged.recommendations.length).toBeLessThan(plain.recommendations.length);
  expect(ranged.recommendations.slice(0, 2).map(({ id }) => id)).toEqual(
    plain.recommendations.slice(0, 2).map(({ id }) => id),
  );
  expect(ranged.recommendations[0]?.uncertainty).toBeDefined();

  expect(
    createCheck.response.parse(await post("/api/v1/checks", createCheck.example)).maxIngressBytesPerSecond,
  ).toBeGreaterThan(0);
  expect(await post("/api/v1/checks", createPlan.example)).toMatchObject({
    status: 400,
    issues: [{ path: "cluster" }],
  });
  expect(
    await post("/api/v1/plans", { ...createPlan.example, placement: { regions: ["aws/us-east1"] } }),
  ).toMatchObject({
    status: 400,
    detail: expect.stringContaining('Did you mean "aws/us-east-1"?'),
  });
});

test("pages and routes refuse a foreign Host or Origin", async ({ request }) => {
  for (const path of ["/", "/scenarios", "/api/health", "/api/v1/scenarios"]) {
    for (const headers of [{ host: "other.example" }, { origin: "https://other.example" }] as Record<
      string,
      string
    >[]) {
      expect((await request.get(path, { headers })).status(), path).toBe(403);
    }
  }
});

test("a method or an address that no route can take is refused, and not as a fault", async ({
  request,
  server,
}) => {
  const [traced] = await once(
    httpRequest(`${server.url}/api/v1/runs`, { method: "TRACE" }).end(),
    "response",
  );
  expect(traced.resume().statusCode).toBe(405);
  const long = await request.post(`/api/v1/runs?tag=${"a".repeat(70_000)}`, { data: "x".repeat(500_000) });
  expect(await long.json()).toMatchObject({
    status: 431,
    detail: expect.stringContaining("limit of 16 KiB"),
  });
});

test("the API reference loads nothing from elsewhere, and links each body to its schema", async ({
  page,
  server,
}) => {
  const origins = new Set<string>();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await page.goto("/api-reference");
  await page.getByText("Rank the configurations that carry a load").click();
  await page.locator("#createPlan").getByRole("link", { name: "Question", exact: true }).click();
  await expect(
    page
      .locator("#schema-Question")
      .getByRole("term")
      .filter({ hasText: /^workload$/ }),
  ).toBeVisible();
  expect([...origins]).toEqual([server.url]);
});

test("a second server is refused the data folder, and a stop lets a running request finish", async ({
  startServer,
}) => {
  const server = await startServer();
  await expect(startServer({ dataDir: server.dataDir })).rejects.toThrow(
    `is in use by process ${server.pid}`,
  );

  const slow = httpRequest(`${server.url}/api/v1/scenarios`, {
    method: "POST",
    headers: { expect: "100-continue" },
  });
  await once(slow, "continue");
  const unused = connect(Number(new URL(server.url).port), "127.0.0.1").on("error", () => undefined);
  await once(unused, "connect");
  const stopped = server.stop();
  await expect
    .poll(() =>
      fetch(`${server.url}/api/health`).then(
        () => "open",
        () => "closed",
      ),
    )
    .toBe("closed");
  slow.end(JSON.stringify({ ...createPlan.example, placement: { families: ["m7g"] } }));
  const [response] = await once(slow, "response");
  expect(response.resume().statusCode).toBe(201);
  await stopped;
  expect(server.log).not.toContain("cut off");
  expect(existsSync(join(server.dataDir, "holder.json"))).toBe(false);
});
