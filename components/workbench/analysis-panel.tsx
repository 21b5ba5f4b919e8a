import clsx from "clsx";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Skeleton } from "@/components/ui/skeleton";
import { useLasting } from "@/components/ui/use-lasting";
import type { Analysis } from "./use-analysis";

interface Props<Result> {
  analysis: Analysis<Result>;
  /** Of the placeholder, near that of the result, so that the page does not jump. */
  height?: number;
  children: (result: Result) => ReactNode;
}

/** Shows an analysis in each of its states. An outdated result stays on screen, greyed, until the next arrives. */
export function AnalysisPanel<Result>({ analysis, height = 420, children }: Props<Result>): ReactNode {
  const { result, outdated, status, issues, restart } = analysis;
  const greyed = useLasting(outdated);
  return (
    <div aria-busy={status === "running"} className="flex min-w-0 flex-col gap-4">
      {status === "failed" && (
        <Notice
          tone="bad"
          title={
            result === undefined
              ? "This cannot be worked out"
              : "This cannot be worked out; the last result is shown"
          }
          actions={
            issues.every(({ path }) => !path) && (
              <Button size="sm" onClick={restart}>
                Try again
              </Button>
            )
          }
        >
          {issues.map(({ path, message }, index) => (
            <p key={index}>{path ? `${path}: ${message}` : message}</p>
          ))}
        </Notice>
      )}
      {result === undefined ? (
        status === "running" && <Skeleton height={height} />
      ) : (
        <div className={clsx("flex min-w-0 flex-col gap-4", greyed && "grayscale")}>{children(result)}</div>
      )}
    </div>
  );
}
