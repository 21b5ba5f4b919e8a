import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import type { Conflict } from "@/lib/contracts/scenarios-shapes";
import { DiffTable } from "./diff-table";
import { formLabel, inFormWords } from "./form-words";
import { Time } from "./time";

export function ConflictView({
  conflict,
  baseRevision,
}: {
  conflict: Conflict;
  baseRevision: number;
}): ReactNode {
  const { latest, differences, clashes } = conflict;
  return (
    <div className="space-y-3">
      <p>
        {latest.author ?? "Someone"} saved revision {latest.revision} on <Time iso={latest.savedAt} />
        {latest.note && <> with the note “{latest.note}”</>}. Nothing has been overwritten, and their revision
        stays in the history whatever you choose.
      </p>
      {clashes.length > 0 && (
        <Notice tone="warn">You both changed: {clashes.map(formLabel).join("; ")}.</Notice>
      )}
      <div className="card">
        <DiffTable
          label="Differences"
          heading="Field"
          columns={[
            `Revision ${baseRevision}, which you opened`,
            `Revision ${latest.revision}, theirs`,
            "Yours",
          ]}
          rows={differences.map(inFormWords)}
        />
      </div>
    </div>
  );
}
