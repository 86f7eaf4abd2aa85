import type { FastifyInstance } from 'fastify';

export const dashboardFace = async (_server: FastifyInstance) => {};
