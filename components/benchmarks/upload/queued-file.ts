/** A file on its way from the user's disk to the database. */
import { ApiError, call } from "@/lib/contracts/client";
import { inspectColumns, previewImport } from "@/lib/contracts/imports";
import { retryRateLimited } from "@/lib/contracts/retry";
import { uploadRuns } from "@/lib/contracts/runs";
import type { FileOutcome } from "@/lib/contracts/runs-shapes";
import { isSettingsFile } from "@/lib/importers/settings-files";
import type { Labels } from "@/lib/runs/labels";
import type { ParsedFile, StatedContext, Verdict } from "@/lib/runs/result";
import type { SheetLayout, SheetMapping } from "@/lib/runs/sheet-mapping";
import { messageOf } from "../run-text";

export interface QueuedFile {
  key: number;
  name: string;
  content: Blob;
  /** Waiting for the server. */
  busy: boolean;
  parsed?: ParsedFile;
  /** What its name and first lines suggest. */
  named?: Labels;
  /** What was typed in its row of the grid. */
  labels?: Labels;
  /** Why it cannot be read. */
  error?: string;
  sheet?: SheetLayout;
  mapping?: SheetMapping;
  /** By a run's place in the file. */
  verdicts?: Record<string, Verdict | undefined>;
  /** Why the last attempt to store it failed; it can be tried again. */
  storeError?: string;
  outcome?: FileOutcome;
}

/** What a file is stored with. */
export interface Stated {
  context: StatedContext;
  verdict: Verdict | undefined;
  tags: string[];
}

const json = (value: object | undefined): string | undefined => value && JSON.stringify(value);

export const isSettings = ({ parsed }: QueuedFile): boolean => parsed !== undefined && isSettingsFile(parsed);

/** A spreadsheet that cannot be read comes back with its columns, so that the user can say what they hold. */
export async function previewOf({ name, content: body, mapping }: QueuedFile): Promise<Partial<QueuedFile>> {
  const query = { name, mapping: json(mapping) };
  try {
    const parsed = await retryRateLimited(() =>
      call(previewImport, { query: { ...query, thin: true }, body }),
    );
    return { parsed, sheet: parsed.sheet, error: undefined };
  } catch (error) {
    const misread = error instanceof ApiError && error.problem?.code === "invalid-input";
    const found = misread ? await call(inspectColumns, { query, body }).catch(() => null) : null;
    return { parsed: undefined, error: messageOf(error), ...(found?.sheet && { sheet: found.sheet }) };
  }
}

/** Settings files go along with each result, since the server pairs only what arrives together. */
export async function store(
  file: QueuedFile,
  settings: QueuedFile[],
  stated: Stated,
): Promise<Partial<QueuedFile>> {
  const form = new FormData();
  for (const { content, name } of [file, ...settings]) form.append("file", content, name);
  const query = {
    name: file.name,
    context: json(stated.context),
    verdict: stated.verdict,
    tag: stated.tags,
    mapping: json(file.mapping),
    verdicts: json(file.verdicts),
  };
  try {
    const { files } = await retryRateLimited(() =>
      call(uploadRuns, { query, body: settings.length > 0 ? form : file.content }),
    );
    return { outcome: files[0], storeError: undefined };
  } catch (error) {
    return { storeError: messageOf(error) };
  }
}

export const warningsOf = ({ outcome, parsed }: QueuedFile): string[] =>
  (outcome ?? parsed)?.warnings.map(({ message }) => message) ?? [];

/** Those that every one of several files has, which are shown once. */
export const warningsOfAll = ([first, ...others]: QueuedFile[]): string[] =>
  first && others.length > 0
    ? warningsOf(first).filter((message) => others.every((file) => warningsOf(file).includes(message)))
    : [];
