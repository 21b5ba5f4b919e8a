import { afterEach, expect, test, vi } from "vitest";
import { handOver, takeOver } from "@/lib/server/auth/handover";

const session = { id: "session", userId: "user" };
const request = (nonce: string, cookie: string) => new Headers({ "x-nonce": nonce, cookie });

afterEach(() => void vi.useRealTimers());

test("a session is handed over once, and only to the request that it was found for", () => {
  handOver(session, request("a", "mine"));
  expect(takeOver(request("b", "mine"))).toBeUndefined();
  expect(takeOver(request("a", "theirs"))).toBeUndefined();
  expect(takeOver(request("a", "mine"))).toBe(session);
  expect(takeOver(request("a", "mine"))).toBeUndefined();
});

test("one that no page takes is forgotten", () => {
  vi.useFakeTimers();
  handOver(session, request("a", "mine"));
  vi.advanceTimersByTime(2000);
  expect(takeOver(request("a", "mine"))).toBeUndefined();
});
