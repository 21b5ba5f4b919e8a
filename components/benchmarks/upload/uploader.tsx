"use client";

import { sum } from "d3-array";
import { type ReactNode, useMemo, useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Checkbox } from "@/components/ui/checkbox";
import { Disclosure } from "@/components/ui/disclosure";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import type { ContextText } from "@/lib/runs/context-fields";
import type { ParsedFile, Verdict } from "@/lib/runs/result";
import { applySettingsFiles } from "@/lib/importers/settings-files";
import { ContextForm } from "../context/context-form";
import { readContext } from "../context/read-context";
import { counted, tagsIn } from "../run-text";
import { VerdictField } from "../verdict-field";
import { labelsOf } from "./file-labels";
import { FilePreview } from "./file-preview";
import { FileSources } from "./file-sources";
import { LabelGrid } from "./label-grid";
import { combined, type Finished, finishedWith, Outcome } from "./outcome";
import { isSettings, type QueuedFile, type Stated, warningsOfAll } from "./queued-file";
import { useUploadQueue } from "./use-upload-queue";

interface ForAll {
  typed: ContextText;
  verdict?: Verdict;
  tags: string;
  combine: boolean;
}

const NOTHING_STATED: ForAll = { typed: {}, tags: "", combine: false };
const NO_CONTEXT = {};
const SETTINGS_SENT: QueuedFile["outcome"] = {
  name: "",
  status: "settings",
  message: "Sent with the results. Each that took settings from it says which.",
  format: null,
  warnings: [],
  runs: [],
};

const isReady = ({ parsed, outcome }: QueuedFile): boolean => !!parsed?.results.length && !outcome;

function withSettings(files: QueuedFile[]): QueuedFile[] {
  const read = files.filter((file): file is QueuedFile & { parsed: ParsedFile } => file.parsed !== undefined);
  const settled = new Map(applySettingsFiles(read).map((file) => [file.key, file]));
  return files.map((file) => settled.get(file.key) ?? file);
}

export function Uploader(): ReactNode {
  const queue = useUploadQueue();
  const { progress } = queue;
  const [forAll, setForAll] = useState(NOTHING_STATED);
  const { typed, verdict, tags, combine } = forAll;
  const state = (change: Partial<ForAll>): void => setForAll({ ...forAll, ...change });
  const [finished, setFinished] = useState<Finished>();
  const files = useMemo(() => withSettings(queue.files), [queue.files]);
  const saidOfAll = warningsOfAll(files);
  const rows = useMemo(() => files.filter(isReady).map((file) => labelsOf(file, typed)), [files, typed]);
  // What was stated holds for the files that it was stated for, and not for the next ones.
  if (forAll !== NOTHING_STATED && !files.some((file) => isReady(file) || (file.sheet && !file.outcome)))
    setForAll(NOTHING_STATED);
  const contexts = new Map(rows.map(({ file, context }) => [file.key, context]));
  const statedFor = ({ key }: QueuedFile): Stated => ({
    context: contexts.get(key) ?? NO_CONTEXT,
    verdict,
    tags: tagsIn(tags),
  });
  const runCount = sum(rows, ({ file }) => file.parsed?.results.length);
  const valid = rows.every(({ context }) => context);
  const idle = progress === null && !files.some(({ busy }) => busy);
  const newSettings = files.filter((file) => isSettings(file) && !file.outcome);

  async function storeAll(): Promise<void> {
    // Results on this list that were stored before their settings came are sent again, which applies them.
    const earlier = newSettings.length > 0 ? files.filter(({ outcome }) => outcome?.runs.length) : [];
    const alone = rows.length + earlier.length === 0 ? newSettings : [];
    const sent = await queue.storeAll([
      ...rows.map(({ file }): [QueuedFile, Stated] => [file, statedFor(file)]),
      ...[...earlier, ...alone].map((file): [QueuedFile, Stated] => [
        file,
        { context: {}, verdict: undefined, tags: [] },
      ]),
    ]);
    const whole = sent.every((file) => file.outcome?.runs.length);
    if (whole) for (const { key } of newSettings) queue.change(key, { outcome: SETTINGS_SENT });
    const stored = rows.length > 0 ? sent.slice(0, rows.length) : sent;
    const outcome = finishedWith(stored, files.filter(({ error }) => error).length);
    // With a client missing, the sum would understate the test.
    setFinished(combine && runCount > 1 && whole ? await combined(outcome) : outcome);
  }

  return (
    <div className="grid grid-cols-1 gap-4">
      <FileSources
        onPick={(picked) => {
          setFinished(undefined);
          queue.add(picked);
        }}
      />
      {runCount > 0 && (
        <Card
          title={runCount === 1 ? "What it ran on" : `What these ${runCount} runs ran on`}
          description="Tinted labels are suggested by each file's name, folder and first lines: correct any, or fill one down. Grey ones are the file's own. A run counts only if it names its machine."
        >
          <LabelGrid rows={rows} onChange={queue.change} />
          <Disclosure
            summary="For all files: own hardware, brokers, Kafka settings, verdict and tags"
            className="border-t pt-1"
          >
            <ContextForm
              value={typed}
              errors={readContext(typed).errors}
              empty="as above"
              onChange={(changed) => state({ typed: changed })}
            />
            <div className="mt-2 grid gap-3 sm:grid-cols-2">
              <VerdictField
                label="Verdict"
                none="as read from each file"
                value={verdict}
                onChange={(chosen) => state({ verdict: chosen })}
              />
              <Field label="Tags" hint="Separated by commas">
                <Input value={tags} onChange={({ target }) => state({ tags: target.value })} />
              </Field>
            </div>
          </Disclosure>
          <div className="mt-1 flex flex-wrap items-center justify-end gap-3">
            {runCount > 1 && (
              <Checkbox
                className="mr-auto"
                label="These are the clients of one test: add them up into one run"
                checked={combine}
                onChange={({ target }) => state({ combine: target.checked })}
              />
            )}
            {!valid && <span className="text-bad">Correct the marked fields first.</span>}
            <Button variant="primary" disabled={!valid || !idle} onClick={storeAll}>
              Store {counted(runCount, "run")}
            </Button>
          </div>
        </Card>
      )}
      {runCount === 0 && newSettings.length > 0 && (
        <Notice
          title="These settings have not been applied yet"
          className="items-center"
          actions={
            <Button variant="primary" disabled={!idle} onClick={storeAll}>
              Apply them to the stored runs
            </Button>
          }
        />
      )}
      {files.length > 0 && (
        <Card
          flush
          title="What was read"
          actions={
            <Button
              variant="ghost"
              size="sm"
              disabled={progress !== null}
              onClick={() => queue.remove(files.map(({ key }) => key))}
            >
              Clear the list
            </Button>
          }
        >
          {saidOfAll.map((message) => (
            <Notice key={message} tone="warn" className="mx-4 mb-3">
              All {counted(files.length, "file")}: {message}
            </Notice>
          ))}
          <ul>
            {files.map((file) => (
              <FilePreview
                key={file.key}
                file={file}
                stated={statedFor(file)}
                saidOfAll={saidOfAll}
                onChange={(change) => queue.change(file.key, change)}
                onReread={queue.reread}
                onRemove={() => queue.remove([file.key])}
              />
            ))}
          </ul>
        </Card>
      )}
      <div role="status" className="sticky bottom-4 z-20">
        {progress ? (
          <label className="floating flex items-center gap-3 px-3.5 py-2.5 tabular-nums">
            {progress.verb} file {Math.min(progress.done + 1, progress.total)} of {progress.total}
            <progress
              className="h-1.5 grow accent-accent"
              max={progress.total}
              value={progress.total > 1 ? progress.done : undefined}
            />
          </label>
        ) : (
          finished && <Outcome {...finished} />
        )}
      </div>
    </div>
  );
}
