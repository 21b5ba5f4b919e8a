import { defineConfig } from "vitest/config";

/** They keep a database, threads or settings for the whole process, so each of their files gets a new one. */
const WITH_STATE = ["tests/{server,cli,bench}/**/*.test.ts"];
/** Checks against reference files and outside programs run in CI only: see vitest.reference.config.ts. */
const ELSEWHERE = ["tests/reference/**", "tests/e2e/**"];

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 120_000,
    projects: [
      { extends: true, test: { name: "services", include: WITH_STATE } },
      {
        extends: true,
        test: {
          name: "pure",
          include: ["tests/**/*.test.ts"],
          exclude: [...WITH_STATE, ...ELSEWHERE],
          isolate: false,
        },
      },
    ],
  },
});
