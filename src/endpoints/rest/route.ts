import type { FastifyReply, FastifyRequest } from 'fastify';
import type * as z from 'zod';
import type { Run } from '../../gateway/graph.ts';

export interface RouteCall<Body, Query> {
  body: Body;
  query: Query;
  run: Run;
  request: FastifyRequest;
  reply: FastifyReply;
}

/** A REST route: schemas at its edges, and a mapping onto GraphQL operations between them. */
export interface Route<Body = unknown, Query = unknown, Reply = unknown> {
  method: 'GET' | 'POST';
  path: string;
  summary: string;
  /** Served without a key. `run` then fails, so look at `request.identity` first. */
  public?: boolean;
  body?: z.ZodType<Body>;
  query?: z.ZodType<Query>;
  reply: z.ZodType<Reply>;
  /** The reply's media type, where it is not JSON. */
  sends?: string;
  handle(call: RouteCall<Body, Query>): Promise<NoInfer<Reply>>;
}

export const defineRoute = <Body, Query, Reply>(route: Route<Body, Query, Reply>): Route => route;
