/** Turns a contract and a service call into a Next.js route handler. */
import type { Answer, Body, Download, Operation, Parsed } from "@/lib/contracts/operation";
import { MASKED_HEADER } from "@/lib/contracts/masked";
import type { Role } from "@/lib/contracts/roles";
import type { Me } from "@/lib/contracts/sessions";
import type { Actor } from "../auth/actor";
import { JsonBytes } from "../json-bytes";
import { maskData } from "../secrets/text";
import { accountsEnabled } from "../settings";
import { onBehalfOf } from "../workers/fair-queue";
import { authorize } from "./authorize";
import { readBody, readParams, readQuery } from "./input";
import { checkHost, checkOrigin } from "./origin";
import { problemResponse } from "./problem";

interface Call<Op extends Operation> {
  actor: Op["access"] extends Role ? Actor : undefined;
  user: Op["access"] extends "user" | "administrator" ? Me : undefined;
  params: Parsed<Op["params"]>;
  query: Parsed<Op["query"]>;
  body: Body<Op>;
  request: Request;
  /** Added to a successful answer. */
  responseHeaders: Headers;
}

type RouteHandler = (request: Request, context: { params: Promise<unknown> }) => Promise<Response>;

function download({ content, mediaType, fileName }: Download, headers: Headers): Response {
  const encoded = encodeURIComponent(Buffer.from(fileName).toString()).replace(/['()*]/g, escape);
  headers.set("content-type", mediaType);
  headers.set(
    "content-disposition",
    `attachment; filename="${fileName.replace(/[^\w. -]/g, "_")}"; filename*=UTF-8''${encoded}`,
  );
  headers.set("content-security-policy", "sandbox");
  return new Response(content as BodyInit, { headers });
}

function respond({ response, status }: Operation, answer: unknown, headers: Headers): Response {
  if (!response) return new Response(null, { status: 204, headers });
  if (Array.isArray(response)) return download(answer as Download, headers);
  if (!(answer instanceof JsonBytes)) return Response.json(answer, { status, headers });
  headers.set("content-type", "application/json");
  return new Response(answer.bytes as BodyInit, { status, headers });
}

export function bind<Op extends Operation>(
  operation: Op,
  serve: (call: Call<Op>) => Answer<Op> | Promise<Answer<Op> | JsonBytes<Answer<Op>>>,
): RouteHandler {
  const handle: RouteHandler = async (request, context) => {
    // Probes address an instance by its IP, and these two routes reveal nothing stored.
    if (operation.path.startsWith("/api/v1/") || !accountsEnabled()) checkHost(request.headers);
    checkOrigin(request);
    const caller = await authorize(operation, request);
    const params = readParams(operation, await context.params);
    const sent = { query: readQuery(operation, request), body: await readBody(operation, request) };
    // What an editor sends is stored for others to read. A file is masked where it is unpacked.
    const input = operation.access === "editor" ? maskData(sent) : sent;
    const call = {
      ...caller,
      ...input,
      params,
      request,
      responseHeaders: new Headers(input === sent ? {} : { [MASKED_HEADER]: "true" }),
    } as Call<Op>;
    const answer = await onBehalfOf(caller.actor?.userId ?? undefined, () => serve(call));
    return respond(operation, answer, call.responseHeaders);
  };
  return async (request, context) => {
    const response = await handle(request, context).catch((error: unknown) =>
      problemResponse(error, operation.path),
    );
    response.headers.set("cache-control", "no-store");
    response.headers.set("x-content-type-options", "nosniff");
    response.headers.set("x-robots-tag", "noindex");
    return response;
  };
}
