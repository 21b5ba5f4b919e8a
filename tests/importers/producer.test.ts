import { describe, expect, test } from "vitest";
import { codes, first, fixture, MiB, NOISY, parse, producerLog, refusal } from "./support";

const COMMAND = "$ kafka-producer-perf-test.sh --topic t --num-records 3000000 --record-size 1000";

describe("figures", () => {
  test("MB is 2^20 bytes", async () => {
    const run = await first(fixture("runs/producer-tmpfs-jdk21-1024.txt"));
    expect(run).toMatchObject({
      recordsPerSecond: 102065.5,
      bytesPerSecond: 99.67 * MiB,
      messageBytes: 1024,
      p50Ms: 5,
      p99Ms: 78,
      records: 1953125,
      maxMs: 846,
    });
    expect(run.series).toHaveLength(3);
    expect(run.percentiles!.at(-1)).toEqual({ percentile: 99.9, ms: 127 });
  });

  test("decimal commas", async () => {
    expect(await first(fixture("runs/producer-german-locale.txt"))).toMatchObject({
      recordsPerSecond: 82868.3,
      meanMs: 7.79,
      messageBytes: 1024,
    });
  });

  test("0.00 MB/sec is an unknown size, unless the command line gives it", async () => {
    const log = producerLog([2, 2], { latencyMs: 9 });
    expect(await first(log)).toMatchObject({ bytesPerSecond: null, messageBytes: null });
    expect(await first(`${COMMAND}\n${log}`)).toMatchObject({ bytesPerSecond: 2000, messageBytes: 1000 });
  });

  test("the warm-up is kept out of the steady state", async () => {
    const run = await first(producerLog([20_000, 60_000, ...NOISY]));
    expect(run.recordsPerSecond).toBe(85_000);
    expect(run.warmupSeconds).toBe(10);
    expect(run.steadyBytesPerSecond! / 1e8).toBeCloseTo(1, 3);
  });

  test("--warmup-records gives one run, the steady one", async () => {
    const steady = producerLog(NOISY)
      .split("\n")
      .at(-2)!
      .replace("records sent", "steady state records sent");
    const { results } = await parse(
      `Warmup first 100000 records.\n${producerLog([20_000, ...NOISY])}${steady}\n`,
    );
    expect(results).toMatchObject([
      { recordsPerSecond: 100_000, records: 3e6, warmupSeconds: expect.closeTo(5) },
    ]);
  });

  test("the Scala tool of 0.8", async () => {
    const parsed = await parse(
      "start.time, end.time, compression, message.size, batch.size, total.data.sent.in.MB, MB.sec, total.data.sent.in.nMsg, nMsg.sec\n" +
        "2014-06-02 10:00:00:000, 2014-06-02 10:00:20:000, 0, 100, 200, 95.37, 4.7684, 1000000, 50000.0000\n",
    );
    expect(parsed).toMatchObject({
      format: "kafka-producer-perf",
      results: [{ recordsPerSecond: 50_000, messageBytes: 100, durationSeconds: 20 }],
    });
  });
});

describe("damage", () => {
  const log = producerLog(NOISY);

  test("a log cut short keeps its whole windows and is marked", async () => {
    const parsed = await parse(`${log.split("\n").slice(0, 4).join("\n")}\n485000 records sent, 970`);
    expect(parsed.results).toMatchObject([
      { recordsPerSecond: 100_250, messageBytes: 1000, p50Ms: null, p99Ms: null, truncated: true },
    ]);
    expect(codes(parsed)).toEqual(expect.arrayContaining(["cut-short", "damaged-lines"]));
  });

  test("a summary cut anywhere is never taken for a window", async () => {
    for (let end = log.length - 150; end < log.length; end += 1) {
      expect((await first(log.slice(0, end))).recordsPerSecond, `at ${end}`).toBe(100_000);
    }
  });

  test("a terminal may wrap lines at any column", async () => {
    const clean = await first(log);
    for (let width = 60; width < 170; width += 1) {
      expect(await first(log.replace(new RegExp(`.{${width}}(?=.)`, "g"), "$&\n")), `at ${width}`).toEqual(
        clean,
      );
    }
  });

  test("nothing sent is invalid, and its zeros are no latencies", async () => {
    const run = await first(
      "0 records sent, 0,000000 records/sec (0,00 MB/sec), NaN ms avg latency, 0,00 ms max latency, 0 ms 50th, 0 ms 95th, 0 ms 99th, 0 ms 99.9th.",
    );
    expect(run).toMatchObject({ verdict: "invalid", recordsPerSecond: 0, p50Ms: null, p99Ms: null });
  });

  test("a client that never connected is refused as such", async () => {
    expect(
      await refusal(
        "starting\n[2025-01-01 10:00:00,000] WARN Connection to node -1 (b1:9092) could not be established.\n",
      ),
    ).toMatch(/^line 2: the client could not connect/);
  });

  test("an interrupted run is not merged into the next", async () => {
    const { results } = await parse(
      `${COMMAND}\n${log.split("\n").slice(0, 2).join("\n")}\n^C\n${COMMAND}\n${log}`,
    );
    expect(results.map(({ records, truncated }) => [records, truncated])).toEqual([
      [1_005_000, true],
      [3e6, undefined],
    ]);
  });
});

describe("several clients", () => {
  const interleaved = (a: string, b: string) =>
    a
      .split("\n")
      .map((line, index) => `${line}\n${b.split("\n")[index]}`)
      .join("\n");
  const slower = NOISY.map((rate) => rate / 2);

  test("are told apart by prefix, whatever time it carries", async () => {
    const prefix = (name: string) => (seconds: number) => `${name}  | 2025-05-06T07:08:${seconds + 10}.000Z `;
    const parsed = await parse(
      interleaved(
        producerLog(NOISY, { prefix: prefix("p-1") }),
        producerLog(slower, { prefix: prefix("p-2") }),
      ),
    );
    expect(
      parsed.results.map(({ label, recordsPerSecond, series, startedAt }) => [
        label,
        recordsPerSecond,
        series!.length,
        startedAt,
      ]),
    ).toEqual([
      ["p-1", 100_000, 6, "2025-05-06T07:08:10.000Z"],
      ["p-2", 50_000, 6, "2025-05-06T07:08:10.000Z"],
    ]);
  });

  test("with no prefix keep their summaries and lose the mixed windows", async () => {
    const parsed = await parse(interleaved(producerLog(NOISY), producerLog(slower)));
    expect(parsed.results.map(({ recordsPerSecond, series }) => [recordsPerSecond, series])).toEqual([
      [100_000, undefined],
      [50_000, undefined],
    ]);
    expect(codes(parsed)).toContain("windows-mixed");
  });

  test("a producer and a consumer in one log are both read", async () => {
    const parsed = await parse(producerLog(NOISY) + fixture("runs/consumer.txt"));
    expect(parsed.results.map(({ operation }) => operation)).toEqual(["produce", "consume"]);
    expect(codes(parsed)).toContain("several-formats");
  });
});

describe("settings", () => {
  test("come from the command line, and its secrets do not", async () => {
    const run = await first(
      `$ kafka-topics.sh --create --topic t --partitions 12 --replication-factor 3\n${COMMAND} \\\n  --throughput -1 --producer-props bootstrap.servers=localhost:9092 acks=-1 \\\n  batch.size=65536 linger.ms=10 security.protocol=SASL_SSL ssl.key.password=hunter2\n${producerLog(NOISY)}`,
    );
    expect(run.context).toEqual({
      workload: { messageBytes: 1000, batchBytes: 65536, lingerMs: 10, partitions: 12 },
      kafka: { acks: "all", tls: true, replicationFactor: 3 },
      loopback: true,
    });
    expect(JSON.stringify(run)).not.toContain("hunter2");
  });

  test("a command that contradicts the output is not believed", async () => {
    const parsed = await parse(`${COMMAND} acks=0\n${producerLog(NOISY, { size: 500 })}`);
    expect(parsed.results[0]).toMatchObject({ messageBytes: 500 });
    expect(parsed.results[0]!.context).toBeUndefined();
    expect(codes(parsed)).toContain("command-disagrees");
  });

  test("come from --print-metrics, whose rates are not the run's", async () => {
    expect(await first(fixture("runs/producer-print-metrics.txt"))).toMatchObject({
      recordsPerSecond: 46468.4,
      effectiveBatchBytes: 15555.808,
      requests: 26671,
      environment: { "Kafka client": "4.1.0" },
    });
  });

  test("a repeated payload is warned of, and its ratio kept", async () => {
    const parsed = await parse(
      `${producerLog(NOISY)}producer-metrics:compression-rate-avg:{client-id=a} : 0.020\nproducer-metrics:batch-size-avg:{client-id=a} : NaN\n`,
    );
    expect(parsed.results[0]!.context).toEqual({ workload: { compressionRatio: 50 } });
    expect(parsed.warnings.find(({ code }) => code === "repeated-payload")!.message).toContain("2 MB/s");
  });
});

describe("verdicts", () => {
  const level = [30_001, 29_990, 30_010, 30_000, 29_999, 30_000];
  const failure = "org.apache.kafka.common.errors.TimeoutException: Expiring 1 record(s)\n";
  const metric = (name: string, value: number) => `producer-metrics:${name}:{client-id=a} : ${value}\n`;

  test.each([
    ["a full buffer", producerLog(NOISY), "saturated", /buffer stayed full/],
    ["a full buffer at a level rate", producerLog(level), "saturated", /buffer stayed full/],
    ["a full buffer for five seconds", producerLog([100_000]), "unknown", /too short/],
    ["a level rate at low latency", producerLog(level, { latencyMs: 3 }), "lower-bound", /throttle/],
    [
      "a target reached",
      `${COMMAND} --throughput 100000\n${producerLog(NOISY, { latencyMs: 90 })}`,
      "lower-bound",
      /target of 100,000/,
    ],
    ["a target missed", `${COMMAND} --throughput 200000\n${producerLog(NOISY)}`, "saturated", /buffer/],
    [
      "a larger buffer than it filled",
      `${COMMAND} buffer.memory=134217728\n${producerLog(NOISY)}`,
      "unknown",
      /does not show/,
    ],
    ["an empty buffer", producerLog(NOISY, { latencyMs: 4 }), "lower-bound", /client set the pace/],
    ["a quota", producerLog(NOISY) + metric("produce-throttle-time-avg", 80), "lower-bound", /quota/],
    [
      "a burst, then the baseline",
      producerLog([...NOISY, ...NOISY.map((rate) => rate * 0.4)]),
      "unsustainable",
      /After 30 s the rate fell from 100,000 to 40,000/,
    ],
    ["a dip that recovers", producerLog([...NOISY, 40_000, 40_000, 40_000, ...NOISY]), "saturated", /buffer/],
    ["stalls", producerLog([...NOISY, 500, 400, 600, ...NOISY]), "unsustainable", /stalled for 20%/],
    [
      "failures counted as sent",
      failure.repeat(40) + producerLog([4, 4], { latencyMs: 50 }),
      "invalid",
      /100% of the sends failed/,
    ],
    [
      "failures in the metrics",
      producerLog(NOISY) + metric("record-error-total", 150_000),
      "invalid",
      /5% of the sends/,
    ],
    ["a few failures", failure + producerLog(NOISY), "saturated", /<1% of the sends failed/],
  ])("%s", async (_, log, verdict, reason) => {
    expect(await first(log)).toMatchObject({ verdict, verdictReason: expect.stringMatching(reason) });
  });

  test("after a burst, the steady state is the baseline", async () => {
    const run = await first(producerLog([...NOISY, ...NOISY.map((rate) => rate * 0.4)]));
    expect(run.steadyBytesPerSecond! / 40e6).toBeCloseTo(1, 3);
  });
});

test("a very long run's series is coarsened without losing its totals, a stall or a burst of one window", async () => {
  const odd = new Map([
    [12_345, 20],
    [17_001, 900_000],
  ]);
  const rates = Array.from({ length: 20_001 }, (_, index) => odd.get(index) ?? NOISY[index % 6]!);
  const {
    series = [],
    windows,
    records,
    maxMs,
  } = await first(producerLog(rates).replace(/.*99\.9th.\n$/, ""));
  expect(windows).toBe(20_001);
  expect(series.length).toBeLessThanOrEqual(10_000);
  const sent = series.map(
    (each, index) => each.recordsPerSecond! * (each.seconds - (series[index - 1]?.seconds ?? 0)),
  );
  expect(sent.reduce((sum, each) => sum + each) / records!).toBeCloseTo(1, 6);
  expect(Math.max(...series.map((each) => each.maxMs!))).toBe(maxMs);
  expect(series.map((each) => each.recordsPerSecond)).toEqual(expect.arrayContaining([20, 900_000]));
});
