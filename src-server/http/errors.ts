import type { FastifyReply, FastifyRequest } from 'fastify';
import { LIMITS } from '../../src-shared/contract/limits.ts';
import { refusal, Refusal, somethingWentWrong } from '../../src-shared/contract/problem.ts';
import { formatBytes } from '../../src-shared/text/count.ts';
import { explain } from '../storage/faults.ts';

/** Answers every failure as `{code, message, fields}`. A bug is logged with the request's id. */
export function answerError(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
  const expected = explain(error) ?? explainFramework(error);
  if (!expected) request.log.error({ err: error }, 'Request failed');
  const { status, problem } = expected ?? somethingWentWrong(request.id);
  void reply.code(status).send(problem);
}

function explainFramework(error: unknown): Refusal | null {
  if (!(error instanceof Error && 'statusCode' in error)) return null;
  const status = Number(error.statusCode);
  if (status === 413) {
    const limit = formatBytes(LIMITS.jsonRequestBytes);
    return refusal('too_large', `A JSON request holds at most ${limit}.`);
  }
  const wrongType = 'Send application/json, or application/octet-stream for a file.';
  const message = status === 415 ? wrongType : error.message;
  return status < 500 ? new Refusal({ code: 'invalid', message, fields: {} }, status) : null;
}
