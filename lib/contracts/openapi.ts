/** The OpenAPI document, made from the same declarations that the routes enforce. */
import * as z from "zod";
import {
  createDocument,
  type ZodOpenApiOperationObject,
  type ZodOpenApiPathsObject,
  type ZodOpenApiResponsesObject,
} from "zod-openapi";
import manifest from "@/package.json";
import { MAX_JSON_BYTES } from "./limits";
import type { Access, Operation } from "./operation";
import { OPERATIONS } from "./operations";
import { type ProblemCode, PROBLEMS, problemSchema } from "./problem";

export type OpenApiDocument = ReturnType<typeof createDocument>;

export const WHO_MAY: Record<Access, string> = {
  public: "Anyone",
  viewer: "Viewers, editors and owners",
  editor: "Editors and owners",
  owner: "Owners",
  user: "Anyone signed in; not with an API token",
  administrator: "Administrators; not with an API token",
};

const BYTES = z.string().meta({ format: "binary" });

function problemsOf({
  access,
  body,
  method,
  needsAccounts,
  params,
  query,
  rateLimit,
}: Operation): ProblemCode[] {
  const writes = method !== "GET";
  const applies: Record<ProblemCode, unknown> = {
    "invalid-input": true,
    unauthenticated: access !== "public" || needsAccounts,
    forbidden: true,
    "not-found": params ?? needsAccounts ?? query ?? writes,
    conflict: writes,
    gone: access === "public" && (params ?? needsAccounts),
    "too-large": body,
    "rate-limited": rateLimit,
    "address-too-long": true,
    internal: true,
    unavailable: true,
    "disk-full": writes,
  };
  return (Object.keys(applies) as ProblemCode[]).filter((code) => applies[code]);
}

function responsesOf(operation: Operation): ZodOpenApiResponsesObject {
  const { response, status = 200 } = operation;
  const content =
    response instanceof z.ZodType
      ? { "application/json": { schema: response } }
      : response && Object.fromEntries(response.map((type) => [type, {}]));
  const problems = problemsOf(operation).map((code) => [
    PROBLEMS[code].status,
    { description: PROBLEMS[code].title, content: { "application/problem+json": { schema: problemSchema } } },
  ]);
  return {
    [content ? status : 204]: { description: status === 201 ? "Created" : "Done", content },
    ...Object.fromEntries(problems),
  };
}

function describe(operation: Operation): ZodOpenApiOperationObject {
  const {
    id,
    tag,
    summary,
    description,
    access,
    params,
    query,
    body,
    example,
    maxBodyBytes = MAX_JSON_BYTES,
  } = operation;
  const bySessionOnly = access === "user" || access === "administrator";
  return {
    operationId: id,
    tags: [tag],
    summary,
    description: [description, `Access: ${WHO_MAY[access]}.`].filter(Boolean).join("\n\n"),
    // The empty requirement is a server without accounts.
    security:
      access === "public" ? [] : bySessionOnly ? [{ session: [] }] : [{ token: [] }, { session: [] }, {}],
    requestParams: { ...(params && { path: params }), ...(query && { query }) },
    requestBody: body && {
      required: true,
      description: `At most ${maxBodyBytes.toLocaleString("en-US")} bytes.`,
      content:
        body === "file"
          ? { "application/octet-stream": { schema: BYTES, example } }
          : { "application/json": { schema: body, example } },
    },
    responses: responsesOf(operation),
  };
}

let document: OpenApiDocument | undefined;

export function openApiDocument(): OpenApiDocument {
  if (document) return document;
  const paths: ZodOpenApiPathsObject = {};
  for (const operation of OPERATIONS) {
    paths[operation.path] = {
      ...paths[operation.path],
      [operation.method.toLowerCase()]: describe(operation),
    };
  }
  return (document = createDocument({
    openapi: "3.1.0",
    info: { title: "Brokerplan", version: manifest.version, description: manifest.description },
    servers: [{ url: "/" }],
    tags: [...new Set(OPERATIONS.map(({ tag }) => tag))].map((name) => ({ name })),
    paths,
    components: {
      securitySchemes: {
        token: { type: "http", scheme: "bearer", description: "An API token from Settings" },
        session: {
          type: "apiKey",
          in: "cookie",
          name: "brokerplan.session_token",
          description: "Set by signing in. Over HTTPS its name starts with `__Secure-`.",
        },
      },
    },
  }));
}
