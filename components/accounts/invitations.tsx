"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Table, Td, Th, Thead, Tr } from "@/components/ui/table";
import { call } from "@/lib/contracts/client";
import type { Page } from "@/lib/contracts/paging";
import { type Invitation, revokeInvitation } from "@/lib/contracts/workspaces";
import { Expiry, nextPageLink } from "./list-parts";
import { TOAST_FAILURE, useChange } from "./use-change";

export function Invitations({ invitations }: { invitations: Page<Invitation> }): ReactNode {
  const revocation = useChange(
    (id: string) => call(revokeInvitation, { params: { id } }),
    "Invitation revoked",
  );
  if (invitations.items.length === 0) return null;
  return (
    <Card
      flush
      title="Open invitations"
      description="If a link is lost, invite the same address again."
      footer={nextPageLink(invitations.nextCursor, "invitations")}
    >
      <Table label="Open invitations">
        <Thead>
          <Th>Email address</Th>
          <Th>Role</Th>
          <Th>Expires</Th>
          <Th>
            <span className="sr-only">Actions</span>
          </Th>
        </Thead>
        <tbody>
          {invitations.items.map(({ id, email, role, ...expiry }) => (
            <Tr key={id}>
              <Th scope="row" className="wrap-anywhere">
                {email}
              </Th>
              <Td className="capitalize">{role}</Td>
              <Td muted>
                <Expiry {...expiry} />
              </Td>
              <Td numeric>
                <Button variant="ghost" size="sm" onClick={() => revocation.mutate(id, TOAST_FAILURE)}>
                  Revoke
                </Button>
              </Td>
            </Tr>
          ))}
        </tbody>
      </Table>
    </Card>
  );
}
