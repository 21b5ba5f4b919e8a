"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { addDays } from "date-fns";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { useForm } from "react-hook-form";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input, Select } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { call } from "@/lib/contracts/client";
import type { SavedScenario, Share } from "@/lib/contracts/scenarios-shapes";
import { createShare, listShares, revokeShare } from "@/lib/contracts/shares";
import { downloadExport } from "./download-export";
import { Failure } from "./failure";
import { Time } from "./time";

const LIFETIMES_DAYS = [1, 7, 30, 90, 365];
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

async function allShares(id: string, signal: AbortSignal, cursor?: string): Promise<Share[]> {
  const { items, nextCursor } = await call(listShares, { params: { id }, query: { cursor } }, { signal });
  return nextCursor ? [...items, ...(await allShares(id, signal, nextCursor))] : items;
}

function ShareRow({ share, onRevoke }: { share: Share; onRevoke: () => void }): ReactNode {
  const url = location.origin + share.path;
  return (
    <li className="border-t py-3">
      <div className="flex gap-2">
        <Input
          readOnly
          aria-label="Share link"
          value={url}
          className="font-mono text-xs"
          onFocus={({ target }) => target.select()}
        />
        <CopyButton text={url} disabled={share.expired} />
        <Button variant="danger" onClick={onRevoke}>
          Revoke
        </Button>
      </div>
      <p className="mt-1.5 flex flex-wrap items-center gap-x-1 text-xs text-muted">
        {share.expired && <Badge tone="warn">Expired</Badge>}
        {share.revision === null ? "Follows the latest revision" : `Shows revision ${share.revision}`} · made{" "}
        <Time iso={share.createdAt} /> ·{" "}
        {share.expiresAt ? (
          <>
            until <Time iso={share.expiresAt} />
          </>
        ) : (
          "never expires"
        )}
      </p>
    </li>
  );
}

export default function ShareDialog({
  saved,
  onClose,
}: {
  saved: SavedScenario;
  onClose: () => void;
}): ReactNode {
  const { id, revision } = saved;
  const { register, getValues } = useForm({ defaultValues: { shows: "revision", days: 0 } });
  const shares = useQuery({ queryKey: ["shares", id], queryFn: ({ signal }) => allShares(id, signal) });
  const {
    mutate: change,
    isPending,
    error,
  } = useMutation({
    mutationFn: (work: () => Promise<unknown>) => work(),
    // Also after a failure: a link may have been made though its answer was lost.
    onSettled: () => shares.refetch(),
  });
  function create(): Promise<Share> {
    const { shows, days } = getValues();
    return call(createShare, {
      params: { id },
      body: {
        revision: shows === "revision" ? revision : undefined,
        expiresAt: days > 0 ? addDays(new Date(), days).toISOString() : undefined,
      },
    });
  }

  return (
    <Dialog
      title="Share"
      description="Anyone with a link can read this scenario and the figures of its evidence, and nothing else. They need no account."
      size="md"
      open
      onOpenChange={onClose}
    >
      <Failure error={error ?? shares.error} />
      {LOOPBACK.test(location.hostname) && (
        <Notice tone="warn" title="A link works only on this machine" className="mb-4">
          <p>
            Brokerplan is running on loopback, which nobody else can reach. Send a file instead, which opens
            anywhere.
          </p>
          <div className="mt-2 flex flex-wrap gap-2">
            <Button onClick={() => change(() => downloadExport("brief", saved))}>
              <Download /> Download the brief
            </Button>
            <Button onClick={() => change(() => downloadExport("html", saved))}>
              <Download /> Download the HTML report
            </Button>
          </div>
        </Notice>
      )}
      <div className="flex flex-wrap items-end gap-2">
        <Field label="The link shows" className="grow basis-44">
          <Select {...register("shows")}>
            <option value="revision">Revision {revision}, for ever</option>
            <option value="latest">Always the latest revision</option>
          </Select>
        </Field>
        <Field label="Expires" className="grow basis-32">
          <Select {...register("days", { valueAsNumber: true })}>
            <option value={0}>Never</option>
            {LIFETIMES_DAYS.map((count) => (
              <option key={count} value={count}>
                In {count} {count === 1 ? "day" : "days"}
              </option>
            ))}
          </Select>
        </Field>
        <Button variant="primary" disabled={isPending} onClick={() => change(create)}>
          Create link
        </Button>
      </div>
      <ul aria-label="Links" className="mt-4 -mb-3 empty:hidden">
        {shares.data?.map((share) => (
          <ShareRow
            key={share.id}
            share={share}
            onRevoke={() => change(() => call(revokeShare, { params: { id, shareId: share.id } }))}
          />
        ))}
      </ul>
    </Dialog>
  );
}
