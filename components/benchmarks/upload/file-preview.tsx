"use client";

import { X } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useMemo, useState } from "react";
import { formatValue } from "@/components/charts/axis";
import { Badge, type Tone, VerdictBadge } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { Notice } from "@/components/ui/notice";
import { builtInCatalog } from "@/lib/catalog";
import { formatSize } from "@/lib/runs/context-fields";
import { diagnoseRun } from "@/lib/calibration/diagnose";
import type { RunResult, Verdict } from "@/lib/runs/result";
import { completeResult, contextAtUpload, nominalBytes, verdictAtUpload } from "@/lib/runs/run-facts";
import { asEvidence } from "@/lib/runs/stored-evidence";
import { formatBytes, formatNumber } from "@/lib/units/format";
import { counted, runHref } from "../run-text";
import { VerdictField } from "../verdict-field";
import { ColumnMapping } from "./column-mapping";
import { isSettings, type QueuedFile, type Stated, warningsOf } from "./queued-file";

const FIRST_RUNS = 5;
const MORE_RUNS = 100;
const MOST_MEASUREMENTS = 4;

function statusOf(file: QueuedFile): [Tone, string] {
  if (file.outcome?.status === "stored") return ["good", "stored"];
  if (file.outcome?.status === "duplicate") return ["warn", "stored before"];
  if (file.outcome?.status === "settings") return ["neutral", "settings"];
  if (file.outcome ?? file.storeError) return ["bad", "not stored"];
  if (file.busy) return ["neutral", "reading"];
  if (!file.parsed) return file.sheet ? ["warn", "needs your answer"] : ["bad", "cannot be read"];
  return isSettings(file) ? ["neutral", "settings"] : ["accent", counted(file.parsed.results.length, "run")];
}

function figuresOf({
  bytesPerSecond,
  recordsPerSecond,
  messageBytes,
  p50Ms,
  p99Ms,
  measurements = [],
}: RunResult): string {
  const kafka = [
    bytesPerSecond !== null && formatValue(bytesPerSecond, "rate"),
    recordsPerSecond !== null && `${formatNumber(recordsPerSecond)} messages/s`,
    messageBytes !== null && `${formatSize(nominalBytes(messageBytes))} each`,
    p50Ms !== null && `p50 ${formatValue(p50Ms, "ms")}`,
    p99Ms !== null && `p99 ${formatValue(p99Ms, "ms")}`,
  ].filter(Boolean);
  const others = measurements
    .slice(0, MOST_MEASUREMENTS)
    .map(({ name, value, unit }) => `${name} ${formatNumber(value)} ${unit}`);
  return (kafka.length > 0 ? kafka : others).join(" · ") || "No figures";
}

interface RunProps {
  file: QueuedFile;
  result: RunResult;
  position: number;
  stated: Stated;
  onVerdict: (verdict: Verdict | undefined) => void;
}

function RunPreview({ file, result, position, stated, onVerdict }: RunProps): ReactNode {
  const label = file.parsed?.results.length === 1 ? file.name : (result.label ?? `Run ${position + 1}`);
  const context = useMemo(() => contextAtUpload(result, stated.context), [result, stated.context]);
  const verdict = file.verdicts?.[position] ?? verdictAtUpload(result, stated.verdict);
  const finding = useMemo(
    () => diagnoseRun(asEvidence({ name: "This run", result, context, verdict }), builtInCatalog),
    [result, context, verdict],
  );
  return (
    <li className="flex flex-wrap items-start justify-between gap-x-6 gap-y-2 rounded-md bg-canvas px-3 py-2">
      <div className="min-w-0 grow basis-80 wrap-anywhere">
        {label !== file.name && <p className="text-xs text-muted">{label}</p>}
        <p className="font-medium tabular-nums">{figuresOf(completeResult(result, context))}</p>
        <p className="mt-1 text-muted">
          <VerdictBadge verdict={verdict} />{" "}
          {verdict !== result.verdict &&
            `Set by you. The file reads as ${result.verdict.replace("-", " ")}: `}
          {result.verdictReason}
        </p>
        <p className="mt-1 text-muted">
          <span className="text-fg">In a plan:</span>{" "}
          {verdict === "invalid" || verdict === "unsustainable" ? "It is not used." : finding.reason}
        </p>
      </div>
      <VerdictField
        hideLabel
        label={`Overrule the verdict of ${label}`}
        none="Overrule the verdict…"
        className="w-52"
        value={file.verdicts?.[position]}
        onChange={onVerdict}
      />
    </li>
  );
}

interface Props {
  file: QueuedFile;
  stated: Stated;
  saidOfAll: string[];
  onChange: (change: Partial<QueuedFile>) => void;
  onReread: (file: QueuedFile) => void;
  onRemove: () => void;
}

export function FilePreview({ file, stated, saidOfAll, onChange, onReread, onRemove }: Props): ReactNode {
  const [shown, setShown] = useState(FIRST_RUNS);
  const [asked, setAsked] = useState(false);
  const { name, parsed, sheet, outcome } = file;
  if (sheet && !parsed && !asked) setAsked(true);
  const [tone, status] = statusOf(file);
  const runCount = (outcome?.runs ?? parsed?.results ?? []).length;
  const problem = file.storeError ?? file.error;
  return (
    <li aria-label={name} aria-busy={file.busy} className="grid grid-cols-1 gap-2 border-t px-4 py-3">
      <div className="flex items-center gap-2">
        <div className="flex min-w-0 grow flex-wrap items-center gap-x-2">
          <h3 className="min-w-0 font-medium wrap-anywhere">{name}</h3>
          <Badge tone={tone}>{status}</Badge>
          {parsed && (
            <span className="text-xs text-muted">
              {parsed.format}, {formatBytes(file.content.size)}
            </span>
          )}
        </div>
        <IconButton label={`Take ${name} off this list`} onClick={onRemove}>
          <X />
        </IconButton>
      </div>
      {problem && (
        <Notice
          tone="bad"
          actions={
            !sheet &&
            !parsed &&
            file.content.size > 0 && (
              <Button size="sm" onClick={() => onReread(file)}>
                Try again
              </Button>
            )
          }
        >
          <p className="whitespace-pre-line">{problem}</p>
        </Notice>
      )}
      {warningsOf(file)
        .filter((message) => !saidOfAll.includes(message))
        .map((message, index) => (
          <Notice key={index} tone="warn">
            {message}
          </Notice>
        ))}
      {isSettings(file) && !outcome && (
        <p className="text-muted">It holds settings. Each result that takes any from it says which.</p>
      )}
      {outcome && outcome.status !== "stored" && (
        <p className="text-muted wrap-anywhere">{outcome.message}</p>
      )}
      <ul className="grid grid-cols-1 gap-1.5 empty:hidden">
        {outcome
          ? outcome.runs.slice(0, shown).map((run) => (
              <li key={run.id} className="flex flex-wrap items-center gap-x-2">
                <Link href={runHref(run.id)} prefetch={false} className="link py-0.5 wrap-anywhere">
                  {run.name}
                </Link>
                <VerdictBadge verdict={run.verdict} />
              </li>
            ))
          : parsed?.results
              .slice(0, shown)
              .map((result, position) => (
                <RunPreview
                  key={position}
                  {...{ file, result, position, stated }}
                  onVerdict={(verdict) => onChange({ verdicts: { ...file.verdicts, [position]: verdict } })}
                />
              ))}
      </ul>
      {runCount > shown && (
        <Button
          variant="ghost"
          size="sm"
          className="justify-self-start"
          onClick={() => setShown(shown + MORE_RUNS)}
        >
          Show more of its {counted(runCount, "run")}
        </Button>
      )}
      {sheet && !outcome && (
        <Disclosure summary="How the columns were read" defaultOpen={asked} className="-mb-2">
          <ColumnMapping
            fileName={name}
            sheet={sheet}
            mapping={file.mapping ?? {}}
            onChange={(mapping) => onReread({ ...file, mapping })}
          />
        </Disclosure>
      )}
    </li>
  );
}
