import { defineConfig } from "vitest/config";

/** Checks that start a real broker for each case, which CI has no time for. Run them after a change to lib/bench. */
export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["tests/reference/**/*.slow.ts"],
    maxWorkers: 2,
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
