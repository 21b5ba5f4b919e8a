import { expect, test } from "vitest";
import { codes, fixture, parse } from "./support";

const text = fixture("importers/kfbench.txt");
const [one, two, banner, overall] = text.split("\n") as [string, string, string, string];
const WHOLE = { records: 20_000, recordsPerSecond: 10_000, meanMs: 1.5925, series: { length: 2 } };

test("one client's banner does not make a summary of another's line", async () => {
  const [a, b] = ["load-1 | ", "load-2 | "];
  const lines = [a + one, a + two, b + one, a + banner, b + two, a + overall, b + banner, b + overall];
  expect((await parse(lines.join("\n"))).results).toMatchObject([
    { ...WHOLE, label: "load-1" },
    { ...WHOLE, label: "load-2" },
  ]);
});

test("failed sends count against their own client", async () => {
  const failures = "load-2 | record had a produce error\n".repeat(400);
  const runs = [1, 2].map((client) => text.replace(/^(?=.)/gm, `load-${client} | `));
  const { results } = await parse(failures + runs.join(""));
  expect(results.map(({ verdict }) => verdict)).toEqual(["unknown", "invalid"]);
});

test.each([
  ["within its summary", `${one}\n${two}\n${banner}\n${overall.slice(0, 40)}\n`],
  ["by a new command", `${one}\n${two}\n$ ./kfbench --topic t\n`],
])("a run that was cut %s takes no line of the next", async (_, cut) => {
  const parsed = await parse(cut + text);
  expect(parsed.results).toMatchObject([{ records: 20_000, truncated: true }, WHOLE]);
  expect(codes(parsed)).toContain("cut-short");
});

test("a line that cannot be read is named", async () => {
  const { warnings } = await parse(text.replace(two, two.slice(0, 40)));
  expect(warnings).toMatchObject([{ code: "damaged-lines", message: expect.stringContaining("line 2") }]);
});

test("a decimal comma does not split a duration", async () => {
  expect(await parse(text.replace(/(?<=\d)\./g, ","))).toEqual(await parse(text));
  expect((await parse(text.replace("1.5925", "1,5925"))).results).toMatchObject([WHOLE]);
});
