import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { parseFile } from "@/lib/importers";
import { fixture, parse, refusal, values } from "./support";

test("a formula's error in a workbook is named, and not read as an empty cell", async () => {
  const parts = unzipSync(
    await writeWorkbook([
      ["Run", "MB/s", "p99 ms"],
      ["a", 5, 777],
    ]).toBuffer(),
  );
  const sheet = "xl/worksheets/sheet1.xml";
  parts[sheet] = strToU8(
    strFromU8(parts[sheet]!).replace(/<c r="C2"[^>]*><v>777<\/v>/, '<c r="C2" t="e"><v>#REF!</v>'),
  );
  await expect(parseFile(zipSync(parts))).rejects.toThrow(/row 2, "p99 ms": "#REF!"/);
});

test("a redis latency that is no number is reported", async () => {
  const { warnings } = await parseFile(
    strToU8('"test","rps","avg_latency_ms","min_latency_ms"\n"SET","81000.5","0.3 ms","0.1"\n'),
  );
  expect(warnings.map(({ message }) => message)).toEqual([
    "Left out, as not a plain number: avg_latency_ms on line 2.",
  ]);
});

test.each(["81,001", "81.001", "81,000.50", "81 000,5"])(
  "a redis rate of %s is not read as 81",
  async (rps) => {
    expect(await refusal(`"test","rps"\n"GET","950.25"\n"SET","${rps}"\n`)).toMatch(
      /line 3.*thousands separator/,
    );
  },
);

test("multi-mechanize's times may have an exponent", async () => {
  const text = fixture("importers/multi-mechanize.csv").replace("0.750000", "7.50E-01");
  expect(values(await parse(text))).toMatchObject({ Transactions: 1.5, "Mean duration": 1000 });
});

test.each(["400,000", "400.123", "400'123", "400 000"])(
  "a producer's count of %s is not read as its last group",
  async (count) => {
    const line = `${count} records sent, 80000.0 records/sec (76.29 MB/sec), 3.20 ms avg latency, 90.00 ms max latency, 2 ms 50th, 9 ms 95th, 20 ms 99th, 60 ms 99.9th.\n`;
    expect(await refusal(line)).toMatch(/line 1.*no whole result line/);
  },
);

test.each([500, 500_000])("a producer's count of %i may follow a time and a comma", async (records) => {
  const line = `2024-01-01 10:00:01,${records} records sent, 80000.0 records/sec (76.29 MB/sec), 3.20 ms avg latency, 90.00 ms max latency, 2 ms 50th, 9 ms 95th, 20 ms 99th, 60 ms 99.9th.\n`;
  expect((await parse(line)).results).toMatchObject([{ records }]);
});

test("a 0.8 producer's counts with thousands separators are refused", async () => {
  const text = `start.time\tend.time\tcompression\tmessage.size\tbatch.size\ttotal.data.sent.in.MB\tMB.sec\ttotal.data.sent.in.nMsg\tnMsg.sec
2014-02-01 10:00:00:000\t2014-02-01 10:00:20:000\t0\t100\t200\t47.68\t2.3842\t500,000\t25,000\n`;
  expect(await refusal(text)).toMatch(/line 2.*thousands separator/);
});

test("an rdkafka line with a thousands separator is left out and named", async () => {
  const line = (count: number, ms: string) =>
    `% ${count} messages produced (${count * 100} bytes), ${count} delivered (offset 0, 0 failed) in ${ms}ms: 1000 msgs/s and 0.10 MB/s, 0 produce failures, 0 in queue, no compression\n`;
  const { results, warnings } = await parseFile(
    strToU8(line(24_000, "24000") + line(25_000, "25,000") + line(26_000, "26000")),
  );
  expect(results.map(({ recordsPerSecond }) => recordsPerSecond)).toEqual([1000]);
  expect(warnings.map(({ message }) => message)).toEqual(["Left out as incomplete: line 2."]);
});
