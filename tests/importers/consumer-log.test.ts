import { describe, expect, test } from "vitest";
import { codes, first, fixture, parse, refusal } from "./support";

const summary = fixture("runs/consumer.txt");
const detailed = fixture("runs/consumer-detailed.txt");
const [header, ...rows] = detailed.trimEnd().split("\n") as [string, ...string[]];
const DETAILED_RATE = expect.closeTo(236_135, 0);
const LATER_ROW =
  "2026-12-25 19:20:05:000, 0, 500.0000, 100.0000, 512000, 102400.0000, 0, 5000, 100.0000, 102400.0000";

type Change = (cells: string[], row: number) => string[];

const changed = (text: string, change: Change, separator: string = ", "): string =>
  text
    .trimEnd()
    .split("\n")
    .map((line, row) => `${change(line.split(", "), row).join(separator)}\n`)
    .join("");
const swap =
  (a: number, b: number): Change =>
  (cells) =>
    cells.with(a, cells[b]!).with(b, cells[a]!);
const reverse: Change = (cells) => cells.toReversed();
const commas = (cells: string[]): string[] => cells.map((cell) => cell.replace(/(?<=\d)\./, ","));

describe("columns are read by name", () => {
  test.each<[string, Change, string]>([
    ["reversed", reverse, ","],
    ["the rates swapped", swap(3, 5), ", "],
    ["the fetch and rebalance times swapped", swap(6, 7), "\t"],
    ["the first two swapped", swap(0, 1), ";"],
    ["one inserted", (cells, row) => cells.toSpliced(3, 0, row ? "7" : "Disks"), ","],
    ["one dropped", (cells) => cells.toSpliced(6, 1), ","],
    [
      "names spelt with spaces",
      (cells, row) => cells.map((cell) => (row ? cell : cell.replace("nMsg", "N Msg"))).toReversed(),
      ",",
    ],
    ["decimal commas", (cells) => commas(cells).toReversed(), ", "],
    ["quoted decimal commas", (cells) => commas(cells.toReversed()).map((cell) => `"${cell}"`), ","],
  ])("%s", async (_, change, separator) => {
    for (const text of [summary, detailed])
      expect(await parse(changed(text, change, separator))).toEqual(await parse(text));
  });

  test("below a run as printed", async () => {
    const { results } = await parse(detailed + changed(detailed, swap(3, 5)));
    expect(results).toMatchObject([{ recordsPerSecond: DETAILED_RATE }, { recordsPerSecond: DETAILED_RATE }]);
  });

  test("a column after the six of 0.10 is not a fetch.size", async () => {
    const text = changed(detailed, (cells, row) => [...cells.slice(0, 6), row ? "3" : "Brokers"]);
    expect(await first(text)).toMatchObject({ records: 1_827_927, recordsPerSecond: DETAILED_RATE });
  });

  test("intervals need no last column", async () => {
    expect(await parse(changed(detailed, (cells) => cells.slice(0, -1)))).toEqual(await parse(detailed));
  });

  test("a row that lacks cells is left out and named", async () => {
    const parsed = await parse(`${changed(detailed, swap(3, 5))}${LATER_ROW.slice(0, 60)}`);
    expect(parsed.results).toMatchObject([{ recordsPerSecond: DETAILED_RATE }]);
    expect(parsed.warnings).toMatchObject([{ message: expect.stringContaining("line 17") }]);
  });

  test.each([
    [2, "data.consumed.in.MB"],
    [5, "nMsg.sec"],
  ])("a column that the rates need is named", async (at, name) => {
    expect(await refusal(changed(summary, (cells) => cells.toSpliced(at, 1)))).toContain(`no ${name} column`);
  });

  test.each([1, 2, 3])("a summary without its last %i columns is not cut short", async (dropped) => {
    const parsed = await parse(changed(summary, (cells) => cells.slice(0, -dropped)));
    expect(parsed.results).toMatchObject([{ records: 1_953_125 }]);
    expect(codes(parsed)).toEqual([]);
  });

  test.each<[string, (row: number) => string]>([
    ["Phase", (row) => (row <= 3 ? "warmup" : "steady")],
    ["Note", (row) => (row === 7 ? "rebalance" : "")],
    ["Note", (row) => (row === 1 ? "joined" : "")],
  ])("remarks in a first column %s do not split a run", async (name, remark) => {
    for (const order of [(cells: string[]) => cells, reverse]) {
      const text = changed(detailed, (cells, row) => [row ? remark(row) : name, ...order(cells, row)], ",");
      expect(await parse(text)).toEqual(await parse(detailed));
    }
  });

  test.each(["Client", "Who"])("a first column %s keeps clients apart", async (name) => {
    const both = rows.flatMap((row) => [`a, ${row}`, `b, ${row}`]);
    const { results } = await parse([`${name}, ${header}`, ...both].join("\n"));
    expect(results).toMatchObject(["a", "b"].map((label) => ({ label, recordsPerSecond: DETAILED_RATE })));
  });

  test("clients in step are kept apart by a column named for them, and under another name it asks", async () => {
    const both = [5, 6, 10, 11, 15, 16].map((second, index) => {
      const time = `2026-12-25 19:20:${String(second).padStart(2, "0")}:000`;
      return `${"ab"[index % 2]}, ${time}, 0, ${second * 100}.0000, 100.0000, ${second * 102_400}, 102400.0000, 0, 5000, 100.0000, 102400.0000`;
    });
    const under = (name: string): string => [`${name}, ${header}`, ...both].join("\n");
    expect((await parse(under("Client"))).results).toMatchObject(
      ["a", "b"].map((label) => ({ label, recordsPerSecond: 102_400 })),
    );
    expect(await refusal(under("Who"))).toMatch(/line 4.*first column.*Client/);
  });

  test("phases may repeat in the next run", async () => {
    const phased = rows.map((row, index) => `${index < 3 ? "warmup" : "steady"}, ${row}`);
    const { results } = await parse([`Phase, ${header}`, ...phased, ...phased].join("\n"));
    expect(results).toMatchObject([{ recordsPerSecond: DETAILED_RATE }, { recordsPerSecond: DETAILED_RATE }]);
  });

  test.each([
    ["500,000", "25,000"],
    ["500.000", "25.000"],
    ["500 000", "25 000"],
    ["500000", "25,000.0000"],
  ])("%s messages at %s a second are refused for their separators", async (records, rate) => {
    const row = `2026-12-25 19:10:00:000, 2026-12-25 19:10:20:000, 488.2813, 24.4141, ${records}, ${rate}`;
    const text = `${summary.split(", rebalance")[0]}\n${row}`;
    for (const order of [(cells: string[]) => cells, reverse])
      expect(await refusal(changed(text, order, "\t"))).toMatch(/line 2.*thousands separator/);
  });

  test("so is an interval whose rate alone has one", async () => {
    const text = changed(`${header}\n${LATER_ROW.replace("102400.0000", "102,400")}`, (cells) => cells, "\t");
    expect(await refusal(text)).toMatch(/line 2.*"102,400".*thousands separator/);
  });

  test("a header that a terminal wrapped is as printed", async () => {
    for (let at = 1; at < header.length; at += 1) {
      const text = `${detailed.slice(0, at)}\n${detailed.slice(at)}`;
      expect((await parse(text)).results).toMatchObject([{ recordsPerSecond: DETAILED_RATE }]);
    }
  });
});

describe("runs", () => {
  test("a header starts a run, even one whose first total is higher", async () => {
    const { results } = await parse([header, ...rows.slice(0, 3), header, LATER_ROW].join("\n"));
    expect(results).toMatchObject([{ records: 117_299 }, { records: 512_000, recordsPerSecond: 102_400 }]);
  });

  test("with --hide-header, so does a row that holds a single interval", async () => {
    const later =
      "2026-12-25 19:20:05:000, 0, 200.0000, 400.0000, 204800, 409600.0000, 0, 500, 400.0000, 409600.0000";
    const { results } = await parse([...rows.slice(0, 3), later].join("\n"));
    expect(results).toMatchObject([{ records: 117_299 }, { records: 204_800, recordsPerSecond: 409_600 }]);
  });

  test("rows that were left out do not", async () => {
    for (let at = 2; at < rows.length - 1; at += 1) {
      const { results } = await parse(rows.toSpliced(at, 1).join("\n"));
      expect(results).toMatchObject([{ records: 1_827_927, recordsPerSecond: DETAILED_RATE }]);
    }
  });

  test("nor does a header that was only repeated", async () => {
    expect(await parse([header, ...rows.toSpliced(7, 0, header)].join("\n"))).toEqual(await parse(detailed));
  });

  test("a summary takes neither the rows nor the timeout of the run above it", async () => {
    const { results } = await parse(`${detailed}WARNING: Exiting before consuming all\n${summary}`);
    expect(results).toMatchObject([{ records: 1_827_927 }, { records: 1_953_125, verdict: "unknown" }]);
  });

  test("a timeout belongs to the client that reported it", async () => {
    const warnings = [2, 3].map((client) => `c-${client} | WARNING: Exiting before consuming all`);
    const summaries = [1, 2, 3].map((client) => `c-${client} | ${summary.split("\n")[1]}`);
    const { results } = await parse([...warnings, ...summaries].join("\n"));
    expect(results.map(({ verdict }) => verdict)).toEqual(["unknown", "lower-bound", "lower-bound"]);
  });

  test("rows sorted newest first are refused", async () => {
    expect(await refusal([header, ...rows.toReversed()].join("\n"))).toMatch(/line 3.*oldest first/);
  });

  test.each([`${header}\n`, ""])("a first row cut anywhere gives its rate or a refusal", async (above) => {
    for (let end = 1; end <= LATER_ROW.length; end += 1) {
      const parsed = await parse(above + LATER_ROW.slice(0, end)).catch(() => undefined);
      if (parsed) expect(parsed.results).toMatchObject([{ recordsPerSecond: 102_400 }]);
      else expect(end).toBeLessThan(LATER_ROW.length);
    }
  });

  test("a seven-number row of the 0.8 producer is no consumer's", async () => {
    const producer = "2026-12-25 19:00:00:000, 0, 0, 100, 200, 9.54, 9.5367, 100000, 100000.0000";
    expect(await parse(`${producer}\n${summary}`)).toEqual(await parse(summary));
  });

  test("with no header, a last row that lost one cell marks the run as cut", async () => {
    const parsed = await parse(rows.join("\n").replace(/, [\d.]+$/, ""));
    expect(parsed.results).toMatchObject([{ records: 1_655_433, truncated: true }]);
    expect(codes(parsed)).toContain("damaged-lines");
  });
});
