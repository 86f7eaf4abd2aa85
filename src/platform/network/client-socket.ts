import { type ClientOptions, WebSocket } from 'ws';
import { SECOND } from '../clock.ts';

/**
 * A socket with a handshake timeout, since graphql-ws's client would wait for ever on a server that accepts and stays
 * silent.
 */
export class ClientSocket extends WebSocket {
  constructor(address: string, protocol?: string, options?: ClientOptions) {
    super(address, protocol, { handshakeTimeout: 10 * SECOND, ...options });
    // The client drops its own listener before it closes a socket, and an error that nobody hears ends the process.
    this.on('error', () => {});
  }
}
