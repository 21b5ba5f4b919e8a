import { expect, test } from "vitest";
import { pointAxis, yAxis } from "@/components/charts/plot-parts";

test.each([
  [6700, 7000],
  [34e6, 35e6],
  [734_000, 800_000],
  [1860, 2000],
])("an axis that holds %d ends at %d", (most, end) => {
  const domain = yAxis({ label: "Cost" }, [most]).domain as (data: number[]) => number[];
  expect(domain([0, most])).toEqual([0, end]);
});

test("ticks along a line are round, whatever its points, and whole where its values are", () => {
  expect(pointAxis({ label: "Months" }, [0, 7, 23, 36], false).ticks).toEqual([0, 5, 10, 15, 20, 25, 30, 35]);
  expect(pointAxis({ label: "Brokers" }, [1, 2, 3], false).ticks).toEqual([1, 2, 3]);
});
